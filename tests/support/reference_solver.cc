#include "support/reference_solver.h"

#include <array>
#include <numeric>

namespace ninefold::support {
namespace {

// Tries each legal digit in the blank cell that has the fewest.
struct ReferenceSearch {
  const Candidates& puzzle;
  size_t limit;
  std::vector<Grid> found{};
  Grid grid{};
  std::array<DigitSet, 9> rows{}, columns{}, boxes{};

  static int Box(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

  DigitSet Legal(int cell) const {
    return puzzle[cell] - rows[cell / 9] - columns[cell % 9] - boxes[Box(cell)];
  }

  void Fill() {
    int best = -1;
    int fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; ++cell) {
      if (grid[cell] == 0 && Legal(cell).size() < fewest) {
        best = cell;
        fewest = Legal(cell).size();
      }
    }
    if (best < 0) {
      found.push_back(grid);
      return;
    }
    const std::array units = {&rows[best / 9], &columns[best % 9], &boxes[Box(best)]};
    for (const int digit : Legal(best)) {
      if (found.size() == limit) break;
      grid[best] = digit;
      for (DigitSet* used : units) used->insert(digit);
      Fill();
      for (DigitSet* used : units) used->erase(digit);
    }
    grid[best] = 0;
  }
};

std::array<int, 81> ShuffledCells(Random& random) {
  std::array<int, 81> cells;
  std::iota(cells.begin(), cells.end(), 0);
  random.Shuffle(cells);
  return cells;
}

}  // namespace

std::vector<Grid> ReferenceSolutions(const Candidates& puzzle, size_t limit) {
  ReferenceSearch search{puzzle, limit};
  search.Fill();
  return search.found;
}

std::vector<Grid> ReferenceSolutions(const Grid& puzzle, size_t limit) {
  return ReferenceSolutions(ToCandidates(puzzle), limit);
}

Grid RandomSolution(Random& random) {
  // The three diagonal boxes share no unit, and any filling of them can be completed.
  Grid grid{};
  for (const int corner : {0, 30, 60}) {
    std::array<uint8_t, 9> digits = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    random.Shuffle(digits);
    for (int i = 0; i < 9; ++i) grid[corner + i / 3 * 9 + i % 3] = digits[i];
  }
  return ReferenceSolutions(grid, 1).at(0);
}

Grid KeepClues(const Grid& grid, int clues, Random& random) {
  const std::array<int, 81> cells = ShuffledCells(random);
  Grid puzzle{};
  for (int i = 0; i < clues; ++i) puzzle[cells[i]] = grid[cells[i]];
  return puzzle;
}

Grid RandomMinimalPuzzle(Random& random) {
  Grid puzzle = RandomSolution(random);
  for (const int cell : ShuffledCells(random)) {
    Grid fewer = puzzle;
    fewer[cell] = 0;
    if (ReferenceSolutions(fewer, 2).size() == 1) puzzle = fewer;
  }
  return puzzle;
}

}  // namespace ninefold::support
