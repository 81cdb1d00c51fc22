// A puzzle being solved by hand.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "board/grid.h"

namespace ninefold::play {

struct Hint {
  std::vector<std::string> paragraphs;
  std::optional<int> cell{};  // the one to look at
};

class Game {
 public:
  // `solution` must be the puzzle's only one.
  Game(const Grid& puzzle, const Grid& solution)
      : givens_(ClueCells(puzzle)), solution_(solution), board_{puzzle} {}

  const Grid& digits() const { return board_.digits; }
  const Candidates& marks() const { return board_.marks; }
  CellSet givens() const { return givens_; }
  bool solved() const { return board_.digits == solution_; }

  // Cells whose digit is repeated in their row, column or box.
  CellSet Clashes() const;
  // Entries that differ from the solution.
  CellSet Mistakes() const;
  Grid DigitsWithoutMistakes() const;

  // These three do nothing to a given. Entering a digit rubs it out of the marks that it sees.
  void Enter(int cell, int digit);
  void ToggleMark(int cell, int digit);
  // Clears the digit, or if there is none, the marks.
  void Erase(int cell);
  // Takes back the last change and returns its cell.
  std::optional<int> Undo();

  // A mistake if there is one, or else the rater's next step. A step that only rules digits out is
  // remembered, so asking again moves on.
  Hint NextHint(const std::stop_token& stop = {});

 private:
  struct Board {
    Grid digits;
    Candidates marks{};
    Candidates ruled_out{};  // by hints

    bool operator==(const Board&) const = default;
  };
  struct Change {
    Board before;
    int cell;
  };

  void Commit(const Board& board, int cell);

  CellSet givens_;
  Grid solution_;
  Board board_;
  std::vector<Change> history_;
};

}  // namespace ninefold::play
