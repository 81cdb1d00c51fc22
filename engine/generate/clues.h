// A puzzle seen as a subset of its known solution. Knowing the solution lets a few bit operations
// settle most questions of the form "is this clue needed?" without a search.
#pragma once

#include <array>
#include <cstdint>

#include "board/grid.h"

namespace ninefold::generate {

class Clues {
 public:
  Clues(const Grid& puzzle, const Grid& solution);

  CellSet cells() const { return cells_; }
  int count() const { return count_; }

  void Remove(int cell) {
    Toggle(cell);
    --count_;
  }
  void Restore(int cell) {
    Toggle(cell);
    ++count_;
  }

  // Whether the clues give the blank `cell` at once, as a naked or a hidden single.
  bool GiveSingle(int cell) const;
  // Whether a second solution follows from exchanging two digits around the blank `cell`.
  bool AllowExchange(int cell) const;

  // The puzzle whose solutions are those of the clues that are wrong in the blank `cell`.
  void Contradict(int cell, Candidates& test) const;
  Grid ToGrid() const;

 private:
  void Toggle(int cell);
  DigitSet Unseen(int cell) const;

  CellSet cells_;
  int count_ = 0;
  Grid solution_;
  Candidates puzzle_;
  std::array<uint32_t, 10> units_with_{};     // by digit: bit u is set if unit u has that clue
  std::array<uint16_t, kUnits> digits_in_{};  // the same by unit
  std::array<std::array<uint32_t, 9>, 10> places_;  // by digit and row: the units of its cell
};

}  // namespace ninefold::generate
