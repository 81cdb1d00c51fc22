#pragma once

#include <span>
#include <stop_token>

#include "solve/kernel.h"
#include "solve/outcome.h"

namespace ninefold::solve {

// Takes over a depth-first search of `puzzle` that has gone on for long, and finishes it. `stack`
// holds the frames that are left, bottom first, and `findings` what is known so far.
//
// Such a search is either honest, as on hard pencilmarks, or lost in a sparse grid. The wide search
// suits the first and the learning rule the second, so they take turns with a growing budget.
void FinishLongSearch(const Frame& puzzle, std::span<const Frame* const> stack, int wanted,
                      Findings& findings, const Kernel& kernel, const std::stop_token& stop);

}  // namespace ninefold::solve
