// What the generator promises, checked with the reference solver.
#pragma once

#include <algorithm>

#include "generate/clue_symmetry.h"
#include "generate/grids.h"
#include "support/reference_solver.h"

namespace ninefold::generate {

inline bool HasOneSolution(const Grid& puzzle) {
  return support::ReferenceSolutions(puzzle, 2).size() == 1;
}

inline Grid Without(const Grid& puzzle, CellSet cells) { return KeepCells(puzzle, ~cells); }

inline bool IsMinimal(const Grid& puzzle, Symmetry symmetry = Symmetry::kNone) {
  const Orbits orbits(symmetry);
  return std::ranges::none_of(orbits.leaders(), [&](int cell) {
    return puzzle[cell] != 0 && HasOneSolution(Without(puzzle, orbits.Of(cell)));
  });
}

// Pearson's statistic against an even spread.
template <typename Counts>
double ChiSquare(const Counts& counts) {
  double mean = 0;
  for (const int count : counts) mean += static_cast<double>(count) / counts.size();
  double sum = 0;
  for (const int count : counts) sum += (count - mean) * (count - mean) / mean;
  return sum;
}

}  // namespace ninefold::generate
