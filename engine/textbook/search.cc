#include "textbook/search.h"

#include <algorithm>

namespace ninefold::textbook {

std::optional<Method> ParseMethod(std::string_view name) {
  const auto* found = std::find(kMethodNames.begin(), kMethodNames.end(), name);
  if (found == kMethodNames.end()) return std::nullopt;
  return static_cast<Method>(found - kMethodNames.begin());
}

Search::Search(const Candidates& puzzle, Method method) : puzzle_(puzzle), method_(method) {
  const Grid clues = SinglesOf(puzzle);
  for (const int cell : ClueCells(clues)) Write(cell, clues[cell]);
  // The search checks only its own digits, so it would never notice two clues that clash.
  if (HasClash(clues)) next_ = Next::kRetreat;
}

std::optional<Event> Search::Step() {
  if (next_ == Next::kAdvance) return Advance();
  if (next_ == Next::kRetry) return Place();
  if (cells_.empty()) return std::nullopt;
  return Undo();
}

Event Search::Advance() {
  const std::optional<uint8_t> cell = ChooseCell();
  if (!cell || LegalDigits(*cell).empty()) {
    next_ = Next::kRetreat;
    return cell ? Event{Event::kDeadEnd, *cell} : Event{Event::kSolution};
  }
  cells_.push_back(*cell);
  untried_.push_back(LegalDigits(*cell));
  return Place();
}

Event Search::Place() {
  const uint8_t cell = cells_.back();
  const uint8_t digit = untried_.back().lowest();
  untried_.back().erase(digit);
  Write(cell, digit);
  next_ = Next::kAdvance;
  return {Event::kPlace, cell, digit};
}

Event Search::Undo() {
  const uint8_t cell = cells_.back();
  const uint8_t digit = grid_[cell];
  Erase(cell);
  if (untried_.back().empty()) {
    cells_.pop_back();
    untried_.pop_back();
  } else {
    next_ = Next::kRetry;
  }
  return {Event::kUndo, cell, digit};
}

std::optional<uint8_t> Search::ChooseCell() const {
  std::optional<uint8_t> best;
  int fewest = 10;
  for (uint8_t cell = 0; cell < kCells; ++cell) {
    if (grid_[cell] != 0) continue;
    if (method_ == Method::kBacktrack) return cell;
    if (const int count = LegalDigits(cell).size(); count < fewest) {
      best = cell;
      fewest = count;
    }
  }
  return best;
}

DigitSet Search::LegalDigits(int cell) const {
  DigitSet legal = puzzle_[cell];
  for (const int unit : kUnitsOf[cell]) legal -= used_[unit];
  return legal;
}

void Search::Write(int cell, int digit) {
  grid_[cell] = digit;
  for (const int unit : kUnitsOf[cell]) used_[unit].insert(digit);
}

void Search::Erase(int cell) {
  for (const int unit : kUnitsOf[cell]) used_[unit].erase(grid_[cell]);
  grid_[cell] = 0;
}

}  // namespace ninefold::textbook
