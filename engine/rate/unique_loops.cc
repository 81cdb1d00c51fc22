// A loop of cells that hold only the same two digits, two cells to a unit, could be filled in two
// ways. The puzzle has one solution, so some cell of the loop takes an extra digit.

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "rate/locked_sets.h"
#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

// Ratings are compared as Sudoku Explainer compares them: 4.6 + 0.1 is below 4.5 + 0.2.
double LoopRating(int cells, int bonus) {
  const double base = 4.5 + std::array{0.0, 0.1, 0.2, 0.5}[std::min(cells / 2 - 2, 3)];
  return base + std::array{0.0, 0.1, 2 * 0.1, 3 * 0.1}[bonus];
}

bool HasThree(CellSet cells) {
  return CellSet::FromBits(cells.bits() & (cells.bits() - 1)).several();
}

// The units that hold at least one of some cells, and those that hold at least two.
struct UnitCounts {
  explicit UnitCounts(CellSet cells) {
    for (const int cell : cells) {
      twice |= once & UnitsOf(cell);
      once |= UnitsOf(cell);
    }
  }

  UnitMask once = 0;
  UnitMask twice = 0;
};

// Those of `cells` that can be in a loop, because each of their units has another such cell.
CellSet LoopCore(CellSet cells) {
  while (HasThree(cells)) {
    const auto [once, twice] = UnitCounts(cells);
    if (once == twice) return cells;
    for (const int unit : BitsOf(once - twice)) cells -= kUnitSets[unit];
  }
  return {};
}

class LoopSearch {
 public:
  explicit LoopSearch(const Position& position) : position_(position) {}

  Finding Run(const Changes& changes) {
    for (CellSet rest = position_.bivalue(); !rest.empty(); rest -= holders_) {
      pair_ = position_.digits(rest.lowest());
      holders_ = CellSet::All();
      for (const int digit : pair_) holders_ &= position_.places(digit);
      SearchPair(changes);
    }
    return std::move(best_);
  }

 private:
  // A loop has two bare cells or more, or else all of its cells with extras have the same one.
  void SearchPair(const Changes& changes) {
    const CellSet bare = holders_ & position_.bivalue();
    const CellSet alike = AlikeCells();
    core_ = bare | alike;
    if (bare.several()) {
      // Fewer than four bare cells can only make a rectangle.
      core_ |= holders_ & (bare.size() >= 4 ? holders_ : RowsAround(bare) | ColumnsAround(bare));
    }
    core_ = LoopCore(core_);
    if (core_.empty() || !MayHaveChanged(changes)) return;

    for (const int start : bare) {
      // Only a loop of alike cells can be hidden from one start and seen from the next.
      const bool may_hide = HasThree(core_ & alike);
      if (!may_hide && !(core_ & bare).several()) return;
      if (!core_.contains(start)) continue;
      start_ = start;
      Extend({.cells = CellSet::Of(start), .last = start, .units = {UnitsOf(start), 0}});
      if (!may_hide) core_ = LoopCore(core_ - CellSet::Of(start));
    }
  }

  // The holders with one extra digit, where three or more have the same.
  CellSet AlikeCells() const {
    const CellSet trivalue = holders_ & position_.trivalue();
    CellSet alike;
    if (!HasThree(trivalue)) return alike;
    for (const int digit : ~pair_) {
      const CellSet cells = trivalue & position_.places(digit);
      if (HasThree(cells)) alike |= cells;
    }
    return alike;
  }

  // Beyond the cells that hold the pair, only a unit with two that have extras matters.
  bool MayHaveChanged(const Changes& changes) const {
    if (!(pair_ & changes.digits).empty() || !(holders_ & changes.cells).empty()) return true;
    return (UnitCounts(core_ - position_.bivalue()).twice & changes.units) != 0;
  }

  struct Walk {
    CellSet cells;
    int length = 1;
    int last = 0;
    int last_move = -1;  // 0, 1 or 2: along a box, row or column
    int extra_cell_count = 0;
    DigitSet extras{};
    std::array<UnitMask, 2> units;  // of the odd-numbered cells, and of the even-numbered
  };

  // `walk.extras` also gathers the extras of neighbours that were tried and left, which hides some
  // type 2 loops. That is part of the scale.
  void Extend(Walk walk) {
    CellSet ahead = holders_ - walk.cells;
    if (walk.length >= 4 && walk.units[0] == walk.units[1]) ahead.insert(start_);
    for (int move = 0; move < 3; ++move) {
      if (move == walk.last_move) continue;
      for (const int next : ahead& kUnitSets[BoxRowColumn(walk.last)[move]]) {
        if (next == start_) {
          Use(walk.cells);
          continue;
        }

        const DigitSet extras = position_.digits(next) - pair_;
        walk.extras |= extras;
        if (!extras.empty() && !walk.extras.single() && walk.extra_cell_count >= 2) continue;
        const int parity = walk.length % 2;
        if (!core_.contains(next) || (walk.units[parity] & UnitsOf(next)) != 0) continue;

        Walk longer = walk;
        longer.cells.insert(next);
        ++longer.length;
        longer.last = next;
        longer.last_move = move;
        longer.extra_cell_count += extras.empty() ? 0 : 1;
        longer.units[parity] |= UnitsOf(next);
        Extend(longer);
      }
    }
  }

  void Use(CellSet cells) {
    // A loop is walked in both directions and from each of its bivalue cells.
    if (std::find(used_.begin(), used_.end(), cells) != used_.end()) return;
    used_[uses_++ % used_.size()] = cells;

    Deduction loop =
        StepOf(cells.size() == 4 ? Technique::kUniqueRectangle : Technique::kUniqueLoop);
    loop.cells = cells;
    loop.digits = pair_;
    loop.extra_cells = cells - position_.bivalue();
    for (const int cell : loop.extra_cells) loop.extra_digits |= position_.digits(cell) - pair_;

    if (loop.extra_cells.single()) {
      for (const int digit : pair_) loop.eliminations[digit] = loop.extra_cells;
      Offer(loop, 1, 0);
      return;
    }
    if (loop.extra_digits.single()) TryType2(loop);
    if (loop.extra_cells.size() != 2) return;
    const int first = loop.extra_cells.lowest();
    for (int size = loop.extra_digits.size(); size >= 2 && size <= 4; ++size) {
      for (const int unit : BoxRowColumn(first)) {
        if (!(loop.extra_cells - kUnitSets[unit]).empty()) continue;
        if ((position_.UnitsWithOpen(2 * size) & UnitBit(unit)) != 0) TryNaked(loop, unit, size);
        if ((position_.UnitsWithOpen(2 * size + 1) & UnitBit(unit)) != 0)
          TryHidden(loop, unit, size);
      }
    }
    TryType4(loop);
  }

  void TryType2(Deduction loop) {
    const int digit = loop.extra_digits.lowest();
    loop.eliminations[digit] = position_.places(digit) & CommonPeers(loop.extra_cells);
    Offer(loop, 2, 0);
  }

  // The positions of `unit` that are not the loop's.
  static unsigned OutsideLoop(const Deduction& loop, int unit) {
    unsigned positions = kWholeGroup;
    for (int index = 0; index < 9; ++index) {
      if (loop.cells.contains(kUnitCells[unit][index])) positions &= ~(1U << index);
    }
    return positions;
  }

  // Type 3: the two cells with extras act as one cell in a naked set.
  void TryNaked(const Deduction& loop, int unit, int size) {
    const Choices cells = ChoicesOf(position_.groups(), kNakedTables[unit], size);
    DigitSet in_both = loop.extra_digits;
    for (const int cell : loop.extra_cells) in_both &= position_.digits(cell);
    AnyUnion(cells.masks, cells.usable & OutsideLoop(loop, unit), size - 1, size, in_both.bits(),
             [&](unsigned chosen, unsigned covered) {
               if ((loop.extra_digits.bits() & ~covered) != 0) return false;
               Deduction step = WithSet(loop, unit, covered, chosen);
               for (const int digit : step.set_digits) {
                 step.eliminations[digit] =
                     (position_.places(digit) & kUnitSets[unit]) - step.set_cells - loop.cells;
               }
               return Offer(step, 3, size - 1);
             });
  }

  // Type 3 again: they act as one cell in a hidden set that includes the loop's digits.
  void TryHidden(const Deduction& loop, int unit, int size) {
    Choices digits = ChoicesOf(position_.groups(), kHiddenTables[unit], 9);
    const unsigned outside = OutsideLoop(loop, unit);
    unsigned pair_places = 0;
    for (const int digit : pair_) pair_places |= digits.masks[digit - 1] & outside;
    const unsigned usable = digits.usable & ~(pair_ | loop.extra_digits).bits();
    AnyUnion(digits.masks, usable, size - 2, size - 1, pair_places,
             [&](unsigned chosen, unsigned covered) {
               Deduction step = WithSet(loop, unit, chosen | pair_.bits(), covered);
               for (const int digit : ~step.set_digits) {
                 step.eliminations[digit] = position_.places(digit) & step.set_cells;
               }
               return Offer(step, 3, size - 2);
             });
  }

  static Deduction WithSet(Deduction loop, int unit, unsigned digits, unsigned positions) {
    loop.units = UnitBit(unit);
    loop.set_digits = DigitSet::FromBits(digits);
    loop.set_cells = CellsAt(unit, positions);
    return loop;
  }

  void TryType4(const Deduction& loop) {
    for (const int digit : pair_) {
      for (const int unit : BoxRowColumn(loop.extra_cells.lowest())) {
        if ((position_.places(digit) & kUnitSets[unit]) != loop.extra_cells) continue;
        Deduction step = WithSet(loop, unit, DigitSet::Of(digit).bits(), 0);
        step.eliminations[(pair_ - step.set_digits).lowest()] = loop.extra_cells;
        Offer(step, 4, 0);
        return;
      }
    }
  }

  // Keeps the step if it is the best so far. Returns whether it removes anything.
  bool Offer(const Deduction& step, int type, int bonus) {
    if (step.eliminations.empty()) return false;
    const double rating = LoopRating(step.cells.size(), bonus);
    const std::tuple rank(rating, type, start_);
    if (!best_ || rank < best_rank_) {
      best_rank_ = rank;
      best_ = step;
      best_->type = type;
      best_->rating = std::lround(10 * rating);
    }
    return true;
  }

  const Position& position_;
  int start_ = 0;
  DigitSet pair_;
  CellSet holders_;  // the cells with both digits
  CellSet core_;
  std::array<CellSet, 4> used_;  // the latest loops
  size_t uses_ = 0;
  Finding best_;
  std::tuple<double, int, int> best_rank_;
};

}  // namespace

Finding FindUniqueLoop(const Position& position, const Changes& changes) {
  return LoopSearch(position).Run(changes);
}

}  // namespace ninefold::rate
