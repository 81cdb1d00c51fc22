#include "rate/position.h"

#include <cassert>

namespace ninefold::rate {

Position::Position(const Grid& filled, const Grid& solution) {
  std::array<uint64_t, 10> low{};
  std::array<uint64_t, 10> high{};
  for (int cell = 0; cell < 64; ++cell) low[solution[cell]] |= uint64_t{1} << cell;
  for (int cell = 64; cell < kCells; ++cell) high[solution[cell]] |= uint64_t{1} << (cell - 64);

  open_ = ~ClueCells(filled);
  for (int digit = 1; digit <= 9; ++digit) {
    truth_[digit] = CellSet::FromBits(CellSet::Bits{high[digit]} << 64 | low[digit]);
    const CellSet clues = truth_[digit] - open_;
    places_[digit] = open_ - RowsAround(clues) - ColumnsAround(clues) - BoxesAround(clues);
  }
}

void Position::KeepOnly(const Candidates& marks) {
  for (const int cell : open_) {
    for (const int digit : ~marks[cell]) places_[digit].erase(cell);
  }
}

void Position::KeepOnly(const Position& other) {
  open_ &= other.open_;
  for (int digit = 1; digit <= 9; ++digit) places_[digit] &= other.places_[digit];
}

void Position::Apply(const Deduction& deduction) {
  for (int digit = 1; digit <= 9; ++digit) {
    assert((deduction.eliminations[digit] & truth_[digit]).empty());
    places_[digit] -= deduction.eliminations[digit];
  }
  if (const auto& placement = deduction.placement) {
    assert(truth_[placement->digit].contains(placement->cell));
    Place(CellSet::Of(placement->cell), placement->digit);
  }
}

Grid Position::Filled() const {
  Grid grid{};
  for (int digit = 1; digit <= 9; ++digit) {
    for (const int cell : truth_[digit] - open_) grid[cell] = digit;
  }
  return grid;
}

Candidates Position::Marks() const {
  Candidates marks{};
  for (int digit = 1; digit <= 9; ++digit) {
    for (const int cell : places(digit)) marks[cell].insert(digit);
  }
  return marks;
}

Changes Position::Refresh() {
  Changes changes = Changes::Everything();
  if (has_views_) {
    changes = UpdateViews();
  } else {
    BuildViews();
  }
  has_views_ = true;
  viewed_open_ = open_;

  std::array<CellSet, 4> more_than{};
  for (int digit = 1; digit <= 9; ++digit) {
    viewed_[digit] = places(digit);
    for (int count = 3; count > 0; --count) {
      more_than[count] |= more_than[count - 1] & viewed_[digit];
    }
    more_than[0] |= viewed_[digit];
  }
  bivalue_ = more_than[1] - more_than[2];
  trivalue_ = more_than[2] - more_than[3];
  return changes;
}

void Position::BuildViews() {
  groups_ = {};
  for (int digit = 1; digit <= 9; ++digit) {
    for (const int cell : places(digit)) AddMark(groups_, MarkOf(cell, digit));
  }
  open_counts_ = {};
  units_with_open_ = {kAllUnits};
  for (const int cell : open_) {
    for (const int unit : kUnitsOf[cell]) units_with_open_[++open_counts_[unit]] |= UnitBit(unit);
  }
}

Changes Position::UpdateViews() {
  Changes changes;
  for (int digit = 1; digit <= 9; ++digit) {
    const CellSet gone = viewed_[digit] - places(digit);
    if (gone.empty()) continue;
    changes.cells |= gone;
    changes.digits.insert(digit);
    for (const int cell : gone) {
      RemoveMark(groups_, MarkOf(cell, digit));
      changes.units |= UnitsOf(cell);
    }
  }
  for (const int cell : viewed_open_ - open_) {
    for (const int unit : kUnitsOf[cell]) units_with_open_[open_counts_[unit]--] &= ~UnitBit(unit);
  }
  return changes;
}

}  // namespace ninefold::rate
