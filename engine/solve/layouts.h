#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solve/frame.h"

namespace ninefold::solve {

// A band's layout says which three digits go in each triad, by [box][line], but not in what order.
// Every line and every box gets all nine.
using Layout = std::array<std::array<DigitSet, 3>, 3>;

// The layouts that `band` (0 to 5) of `frame` allows, or nothing if there are more than `most`.
std::optional<std::vector<Layout>> ListLayouts(const Frame& frame, int band, size_t most);

}  // namespace ninefold::solve
