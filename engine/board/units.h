// The geometry of the board. Cells and boxes are numbered from 0, row by row. A unit is a row
// (0 to 8), a column (9 to 17) or a box (18 to 26).
#pragma once

#include <array>
#include <cstdint>

#include "board/cell_set.h"

namespace ninefold {

inline constexpr int kCells = 81;
inline constexpr int kUnits = 27;

constexpr int CellAt(int row, int column) { return 9 * row + column; }
constexpr int RowOf(int cell) { return cell / 9; }
constexpr int ColumnOf(int cell) { return cell % 9; }
constexpr int BoxOf(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

constexpr int RowUnit(int row) { return row; }
constexpr int ColumnUnit(int column) { return 9 + column; }
constexpr int BoxUnit(int box) { return 18 + box; }

// A cell's row, column and box.
inline constexpr auto kUnitsOf = [] {
  std::array<std::array<uint8_t, 3>, kCells> units{};
  for (int cell = 0; cell < kCells; ++cell) {
    units[cell][0] = RowUnit(RowOf(cell));
    units[cell][1] = ColumnUnit(ColumnOf(cell));
    units[cell][2] = BoxUnit(BoxOf(cell));
  }
  return units;
}();

// A unit's cells in ascending order.
inline constexpr auto kUnitCells = [] {
  std::array<std::array<uint8_t, 9>, kUnits> cells{};
  std::array<int, kUnits> filled{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int unit : kUnitsOf[cell]) cells[unit][filled[unit]++] = cell;
  }
  return cells;
}();

inline constexpr auto kUnitSets = [] {
  std::array<CellSet, kUnits> sets{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int unit : kUnitsOf[cell]) sets[unit].insert(cell);
  }
  return sets;
}();

// The 20 other cells that share a unit with a cell.
inline constexpr auto kPeers = [] {
  std::array<CellSet, kCells> peers{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int unit : kUnitsOf[cell]) peers[cell] |= kUnitSets[unit];
    peers[cell].erase(cell);
  }
  return peers;
}();

}  // namespace ninefold
