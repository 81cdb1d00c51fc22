#include "board/grid.h"

#include <algorithm>

#include "board/plain_grid.h"

namespace ninefold {

Candidates ToCandidates(const Grid& grid) {
  Candidates candidates;
  for (int cell = 0; cell < kCells; ++cell) {
    candidates[cell] = grid[cell] == 0 ? DigitSet::All() : DigitSet::Of(grid[cell]);
  }
  return candidates;
}

Grid SinglesOf(const Candidates& candidates) {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) {
    grid[cell] = candidates[cell].single() ? candidates[cell].lowest() : 0;
  }
  return grid;
}

int CountClues(const Grid& grid) {
  uint8_t clues = 0;  // a byte, so that the loop vectorises without widening
  for (const uint8_t digit : grid) clues += digit != 0 ? 1 : 0;
  return clues;
}

CellSet ClueCells(const Grid& grid) {
  CellSet cells;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid[cell] != 0) cells.insert(cell);
  }
  return cells;
}

bool HasClash(const Grid& grid) {
  unsigned repeated = 0;
  for (const auto& cells : kUnitCells) {
    unsigned seen = 0;
    for (const int cell : cells) {
      repeated |= seen & (1U << grid[cell]);
      seen |= 1U << grid[cell];
    }
  }
  return repeated > 1;  // bit 0 stands for the blanks
}

bool Solves(const Grid& answer, const Grid& puzzle) {
  uint8_t wrong = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    const uint8_t wanted = puzzle[cell] == 0 ? answer[cell] : puzzle[cell];
    wrong |= static_cast<uint8_t>(answer[cell] == 0) | (wanted ^ answer[cell]);
  }
  return wrong == 0 && !HasClash(answer);
}

bool Solves(const Grid& answer, const Candidates& puzzle) {
  const auto allowed = [](int digit, DigitSet set) { return digit != 0 && set.contains(digit); };
  return std::equal(answer.begin(), answer.end(), puzzle.begin(), allowed) && !HasClash(answer);
}

std::string ToString(const Grid& grid) {
  std::string text(kCells, '.');
  WritePlainGrid(grid, text.data());
  return text;
}

std::optional<Grid> ParseGrid(std::string_view text) {
  Grid grid;
  if (text.size() != kCells || !ReadPlainGrid(text.data(), grid)) return std::nullopt;
  return grid;
}

}  // namespace ninefold
