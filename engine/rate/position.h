// A board part of the way along its solving path.
#pragma once

#include <array>

#include "rate/deduction.h"
#include "rate/geometry.h"
#include "rate/groups.h"

namespace ninefold::rate {

// Where candidates have gone. A finder that came up empty need look only there next time.
struct Changes {
  CellSet cells;
  UnitMask units = 0;
  DigitSet digits;

  static constexpr Changes Everything() { return {CellSet::All(), kAllUnits, DigitSet::All()}; }
  constexpr Changes& operator|=(const Changes& other) {
    cells |= other.cells;
    units |= other.units;
    digits |= other.digits;
    return *this;
  }
};

// Singles, which settle most puzzles, need only a bitboard per digit. The views that the other
// techniques need lag behind until Refresh() is called.
class Position {
 public:
  // Every candidate that the filled cells allow.
  Position(const Grid& filled, const Grid& solution);
  void KeepOnly(const Candidates& marks);
  // Takes over the progress of another position of the same puzzle.
  void KeepOnly(const Position& other);

  CellSet open() const { return open_; }
  CellSet places(int digit) const { return places_[digit] & open_; }
  // The cells that hold the digit in the solution. This is a quick way to tell that a candidate is
  // alone in a group: the group has no wrong one.
  CellSet truth(int digit) const { return truth_[digit]; }

  void Place(CellSet cells, int digit) {
    for (const int cell : cells) places_[digit] -= kPeers[cell];
    open_ -= cells;
  }
  void Apply(const Deduction& deduction);

  Grid Filled() const;
  Candidates Marks() const;

  // Brings the views below up to date, and tells what has changed in them.
  Changes Refresh();

  const Groups& groups() const { return groups_; }
  DigitSet digits(int cell) const { return DigitSet::FromBits(groups_[CellGroup(cell)]); }
  CellSet bivalue() const { return bivalue_; }
  CellSet trivalue() const { return trivalue_; }
  // The units with at least `count` open cells.
  UnitMask UnitsWithOpen(int count) const { return units_with_open_[count]; }

 private:
  void BuildViews();
  Changes UpdateViews();

  CellSet open_;
  CandidateSet places_;  // may still include solved cells
  CandidateSet truth_;

  bool has_views_ = false;
  CellSet viewed_open_;
  CandidateSet viewed_;
  Groups groups_;
  CellSet bivalue_;
  CellSet trivalue_;
  std::array<UnitMask, 10> units_with_open_;
  std::array<uint8_t, kUnits> open_counts_;
};

}  // namespace ninefold::rate
