// Removes clues from many puzzles in step, so that their uniqueness tests fill the kernel's lanes.
#pragma once

#include <span>
#include <stop_token>

#include "board/grid.h"
#include "board/random.h"
#include "generate/clue_symmetry.h"
#include "solve/solver.h"

namespace ninefold::generate {

struct Draft {
  Grid puzzle;     // has one solution
  Grid solution;   // that solution
  Random random;   // decides the order of removal
  int enough = 0;  // digging stops at this many clues or fewer
  CellSet last{};  // orbits to try after all the others
};

// Visits each draft's orbits once, in random order, and removes those whose loss leaves the
// solution unique. Only that fact counts, so the shortcuts taken and the solver's choices never
// change the result. If digging is not stopped early, no orbit of the result can be removed.
void Dig(std::span<Draft> drafts, const Orbits& orbits, solve::Solver& solver,
         const std::stop_token& stop);

}  // namespace ninefold::generate
