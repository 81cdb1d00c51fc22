// A whole solving path as text for people, or as JSON Lines for programs. See docs/rating.md.
#pragma once

#include <string>
#include <string_view>

#include "rate/rater.h"

namespace ninefold::rate {

// `puzzle` is the puzzle's text. With `grids`, each step shows the candidates before it.
std::string PathAsText(std::string_view puzzle, const Path& path, bool grids);
// One line: an object with the puzzle, its rating and its steps.
std::string PathAsJson(std::string_view puzzle, const Path& path, bool grids);
// The array of its steps alone.
std::string StepsAsJson(const Path& path, bool grids);

}  // namespace ninefold::rate
