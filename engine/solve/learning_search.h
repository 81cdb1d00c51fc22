#pragma once

#include <cstdint>
#include <stop_token>

#include "board/grid.h"
#include "solve/outcome.h"

namespace ninefold::solve {

struct LearnedResult : Findings {
  bool finished = false;  // false if it ran out of guesses
};

// The way out for the rare grid on which the lane kernel's fixed rule keeps guessing far from the
// contradiction. Each unit has a weight that grows with every failure found in it, and the search
// branches on the cell, or the digit in a unit, with the fewest options per weight (the dom/wdeg
// rule of Boussemart, Hemery, Lecoutre and Sais). Stops at the `wanted`th solution.
LearnedResult SearchWithLearning(const Candidates& puzzle, int wanted, uint64_t most_guesses,
                                 const std::stop_token& stop);

}  // namespace ninefold::solve
