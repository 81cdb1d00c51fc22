#include "solve/learning_search.h"

#include <algorithm>
#include <array>
#include <optional>

namespace ninefold::solve {
namespace {

struct Placement {
  int cell;
  int digit;
};

class LearningRule {
 public:
  LearningRule() { weights_.fill(1); }

  // Applies singles until nothing changes. A failure adds to the weight of its unit.
  bool Propagate(Candidates& board) {
    for (bool changed = true; changed;) {
      changed = false;
      for (int unit = 0; unit < kUnits; ++unit) {
        if (!NarrowUnit(board, unit, changed)) {
          ++weights_[unit];
          return false;
        }
      }
    }
    return true;
  }

  // The next guess, or nothing on a solved board.
  std::optional<Placement> Choose(const Candidates& board) const {
    std::optional<Placement> best;
    uint64_t best_options = 1;
    uint64_t best_weight = 0;
    const auto consider = [&](uint64_t options, uint64_t weight, Placement placement) {
      if (options < 2 || options * best_weight >= best_options * weight) return;
      best = placement;
      best_options = options;
      best_weight = weight;
    };
    for (int cell = 0; cell < kCells; ++cell) {
      uint64_t weight = 0;
      for (const int unit : kUnitsOf[cell]) weight += weights_[unit];
      consider(board[cell].size(), weight, {cell, board[cell].lowest()});
    }
    for (int unit = 0; unit < kUnits; ++unit) {
      std::array<uint8_t, 10> places{};
      std::array<uint8_t, 10> last_place{};
      for (const int cell : kUnitCells[unit]) {
        for (const int digit : board[cell]) {
          ++places[digit];
          last_place[digit] = cell;
        }
      }
      for (int digit = 1; digit <= 9; ++digit) {
        // Tripled, because a cell's weight is that of three units.
        consider(places[digit], 3 * weights_[unit], {last_place[digit], digit});
      }
    }
    return best;
  }

 private:
  static bool NarrowUnit(Candidates& board, int unit, bool& changed) {
    DigitSet once;
    DigitSet twice;
    DigitSet fixed;
    for (const int cell : kUnitCells[unit]) {
      twice |= once & board[cell];
      once |= board[cell];
      if (!board[cell].single()) continue;
      if (!(fixed & board[cell]).empty()) return false;
      fixed |= board[cell];
    }
    if (once != DigitSet::All()) return false;
    for (const int cell : kUnitCells[unit]) {
      if (board[cell].single()) continue;
      const DigitSet hidden = board[cell] - twice;
      const DigitSet left = hidden.empty() ? board[cell] - fixed : hidden;
      if (left.empty() || hidden.size() > 1) return false;
      changed |= left != board[cell];
      board[cell] = left;
    }
    return true;
  }

  std::array<uint64_t, kUnits> weights_;
};

}  // namespace

LearnedResult SearchWithLearning(const Candidates& puzzle, int wanted, uint64_t most_guesses,
                                 const std::stop_token& stop) {
  LearnedResult result;
  LearningRule rule;
  std::array<Candidates, kCells + 1> stack;  // each push fixes a cell
  stack[0] = puzzle;
  for (int top = 0; top >= 0 && result.found < wanted;) {
    if (result.guesses >= most_guesses || stop.stop_requested()) return result;
    if (!rule.Propagate(stack[top])) {
      --top;
    } else if (const std::optional<Placement> guess = rule.Choose(stack[top])) {
      stack[top + 1] = stack[top];
      stack[top][guess->cell].erase(guess->digit);
      stack[++top][guess->cell] = DigitSet::Of(guess->digit);
      ++result.guesses;
      result.depth = std::max<int>(result.depth, top);
    } else {
      if (result.found++ == 0) result.solution = SinglesOf(stack[top]);
      --top;
    }
  }
  result.finished = true;
  return result;
}

}  // namespace ninefold::solve
