// Random full grids. docs/generating.md describes their bias.
#pragma once

#include <span>

#include "board/grid.h"
#include "board/random.h"
#include "solve/solver.h"

namespace ninefold::generate {

Grid RandomGrid(Random& random);

// Fills each of `grids` with a completion of `partial`, drawn from the matching one of `randoms`.
// `partial` must have several.
void RandomCompletions(const Grid& partial, std::span<Random> randoms, std::span<Grid> grids,
                       solve::Solver& solver, const std::stop_token& stop);

// `grid` with every other cell blank.
Grid KeepCells(const Grid& grid, CellSet cells);

// The digits that no clue among the peers of `cell` holds.
DigitSet UnseenDigits(const Grid& grid, int cell);

int RandomMember(DigitSet digits, Random& random);
int RandomMember(CellSet cells, Random& random);

}  // namespace ninefold::generate
