#pragma once

#include <span>
#include <vector>

#include "generate/digger.h"
#include "generate/tools.h"

namespace ninefold::generate {

// The distance of a puzzle with several solutions is at least this, and of any other, less.
inline constexpr int kAmbiguous = 1 << 20;

struct Candidate {
  Grid puzzle{};
  Grid solution{};
  rate::Rating rating{};
  // How far the puzzle is from what the plan asks: 0 if it meets it.
  int distance = kAmbiguous;
};

// Measures unique puzzles against the plan. A hit is rated if the plan needs that or `rated` asks.
std::vector<Candidate> Judge(std::span<const Draft> drafts, bool rated, Tools& tools);

}  // namespace ninefold::generate
