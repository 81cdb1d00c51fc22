#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "board/grid.h"

namespace ninefold::inputs {

// `count` puzzles from a file in datasets/, such as "sample.txt", repeated as often as needed.
// Throws if the file holds none.
std::vector<Grid> Puzzles(std::string_view dataset, size_t count);

}  // namespace ninefold::inputs
