// Whole-board bit tricks, and the orders in which Sudoku Explainer visits units and peers.
#pragma once

#include <array>
#include <cstdint>

#include "rate/groups.h"

namespace ninefold::rate {

inline constexpr UnitMask kAllUnits = (1U << kUnits) - 1;
constexpr UnitMask UnitBit(int unit) { return 1U << unit; }
constexpr bool IsBox(int unit) { return unit >= BoxUnit(0); }

inline constexpr auto kUnitMasks = [] {
  std::array<UnitMask, kCells> masks{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int unit : kUnitsOf[cell]) masks[cell] |= UnitBit(unit);
  }
  return masks;
}();
constexpr UnitMask UnitsOf(int cell) { return kUnitMasks[cell]; }

constexpr std::array<int, 3> BoxRowColumn(int cell) {
  return {kUnitsOf[cell][2], kUnitsOf[cell][0], kUnitsOf[cell][1]};
}

// Calls `visit(unit)` for boxes, then columns, then rows, until it returns true.
template <typename Visit>
bool AnyUnit(UnitMask units, Visit visit) {
  const UnitMask reordered = units >> 18 | (units & 0x1FF << 9) | (units & 0x1FF) << 18;
  for (const int turn : BitsOf(reordered)) {
    if (visit(turn < 9 ? turn + 18 : turn < 18 ? turn : turn - 18)) return true;
  }
  return false;
}

// Sorts the peers of `cell`: those in its box, then in its row, then in its column.
constexpr int PeerRank(int cell, int peer) {
  if (BoxOf(cell) == BoxOf(peer)) return peer;
  return peer + (RowOf(cell) == RowOf(peer) ? kCells : 2 * kCells);
}

constexpr CellSet CommonPeers(CellSet cells) {
  CellSet common = CellSet::All();
  for (const int cell : cells) common &= kPeers[cell];
  return common;
}

// Each of these gives the whole rows, columns or boxes that hold any of `cells`.

constexpr CellSet RowsAround(CellSet cells) {
  constexpr CellSet::Bits kLast = kUnitSets[ColumnUnit(8)].bits();
  constexpr CellSet::Bits kRest = CellSet::All().bits() & ~kLast;
  // Adding ones to a row's first eight bits carries into its ninth unless they are all zero.
  const CellSet::Bits flags = (((cells.bits() & kRest) + kRest) | cells.bits()) & kLast;
  return CellSet::FromBits((flags << 1) - (flags >> 8));
}

constexpr CellSet ColumnsAround(CellSet cells) {
  const auto band = static_cast<uint64_t>(cells.bits() | cells.bits() >> 27 | cells.bits() >> 54);
  const uint64_t row = (band | band >> 9 | band >> 18) & 0x1FF;
  return CellSet::FromBits(kUnitSets[ColumnUnit(0)].bits() * row);
}

constexpr CellSet BoxesAround(CellSet cells) {
  constexpr CellSet::Bits kCorners = CellSet::Bits{0111} << 54 | CellSet::Bits{0111} << 27 | 0111;
  const CellSet::Bits tops = cells.bits() | cells.bits() >> 9 | cells.bits() >> 18;
  const CellSet::Bits flags = (tops | tops >> 1 | tops >> 2) & kCorners;
  return CellSet::FromBits(flags * kUnitSets[BoxUnit(0)].bits());
}

}  // namespace ninefold::rate
