// A small, slow and plainly right solver that shares no logic with the engine, and seeded grids
// made with it.
#pragma once

#include <cstddef>
#include <vector>

#include "board/grid.h"
#include "board/random.h"

namespace ninefold::support {

// Up to `limit` solutions.
std::vector<Grid> ReferenceSolutions(const Candidates& puzzle, size_t limit);
std::vector<Grid> ReferenceSolutions(const Grid& puzzle, size_t limit);

Grid RandomSolution(Random& random);
// `clues` of the cells of `grid`, chosen at random.
Grid KeepClues(const Grid& grid, int clues, Random& random);
// A puzzle with one solution and no redundant clue.
Grid RandomMinimalPuzzle(Random& random);

}  // namespace ninefold::support
