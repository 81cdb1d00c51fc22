#include "play/game.h"

#include <absl/strings/str_cat.h>

#include "rate/rater.h"
#include "rate/wording.h"

namespace ninefold::play {

CellSet Game::Clashes() const {
  CellSet clashes;
  for (const int cell : ClueCells(digits())) {
    for (const int peer : kPeers[cell]) {
      if (digits()[peer] == digits()[cell]) clashes.insert(cell);
    }
  }
  return clashes;
}

CellSet Game::Mistakes() const {
  CellSet mistakes;
  for (const int cell : ClueCells(digits())) {
    if (digits()[cell] != solution_[cell]) mistakes.insert(cell);
  }
  return mistakes;
}

Grid Game::DigitsWithoutMistakes() const {
  Grid grid = digits();
  for (const int cell : Mistakes()) grid[cell] = 0;
  return grid;
}

void Game::Enter(int cell, int digit) {
  Board board = board_;
  board.digits[cell] = digit;
  for (const int peer : kPeers[cell]) board.marks[peer].erase(digit);
  Commit(board, cell);
}

void Game::ToggleMark(int cell, int digit) {
  if (digits()[cell] != 0) return;
  Board board = board_;
  DigitSet& marks = board.marks[cell];
  marks.contains(digit) ? marks.erase(digit) : marks.insert(digit);
  Commit(board, cell);
}

void Game::Erase(int cell) {
  Board board = board_;
  if (board.digits[cell] == 0) board.marks[cell] = {};
  board.digits[cell] = 0;
  Commit(board, cell);
}

void Game::Commit(const Board& board, int cell) {
  if (givens_.contains(cell) || board == board_) return;
  history_.push_back({board_, cell});
  board_ = board;
}

std::optional<int> Game::Undo() {
  if (history_.empty()) return std::nullopt;
  const Change change = history_.back();
  history_.pop_back();
  board_ = change.before;
  return change.cell;
}

Hint Game::NextHint(const std::stop_token& stop) {
  if (const CellSet mistakes = Mistakes(); !mistakes.empty()) {
    const int cell = mistakes.lowest();
    return {{absl::StrCat("The ", int{digits()[cell]}, " in ", rate::CellName(cell), " is wrong.")},
            cell};
  }
  // The player's own marks may be partial or mistaken, so no reasoning rests on them.
  Candidates open = ToCandidates(digits());
  for (int cell = 0; cell < kCells; ++cell) open[cell] -= board_.ruled_out[cell];
  const rate::Path path =
      rate::Rater(simd::BestTarget(), stop).Explain(digits(), open, {.max_steps = 1});
  if (path.steps.empty() || stop.stop_requested()) return {{"No technique finds a step here."}};

  const rate::Deduction& step = path.steps[0].deduction;
  Hint hint = {{absl::StrCat(std::string(Info(step.technique).title), " (",
                             rate::FormatRating(step.rating), ")"),
                rate::Reason(step), rate::Effect(step)}};
  for (const auto [cell, digit] : step.eliminations.List()) {
    board_.ruled_out[cell].insert(digit);
    if (!hint.cell) hint.cell = cell;
  }
  if (step.placement) hint.cell = step.placement->cell;
  for (std::string& line : rate::SpellChains(step)) hint.paragraphs.push_back(std::move(line));
  return hint;
}

}  // namespace ninefold::play
