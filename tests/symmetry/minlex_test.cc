#include "symmetry/minlex.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "support/reference_solver.h"
#include "support/test_data.h"
#include "symmetry/line_orders.h"
#include "symmetry/transformation.h"

namespace ninefold::symmetry {
namespace {

// A form, and its automorphisms.
using Canon = std::pair<std::string, uint32_t>;

std::vector<Canon> CanonsOf(std::span<const Grid> grids, simd::Target target = simd::BestTarget()) {
  std::vector<Grid> forms(grids.size());
  std::vector<uint32_t> automorphisms(grids.size());
  Minlex(grids, forms, automorphisms, target);
  std::vector<Canon> canons(grids.size());
  for (size_t i = 0; i < grids.size(); ++i) canons[i] = {ToString(forms[i]), automorphisms[i]};
  return canons;
}

Grid GridOf(const std::function<int(int row, int column)>& digit) {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) grid[cell] = digit(RowOf(cell), ColumnOf(cell));
  return grid;
}

// Relabels one image, and counts it if it is no larger than `best`.
void Consider(const Grid& grid, const LineOrder& rows, const LineOrder& columns, Grid& best,
              uint32_t& count) {
  std::array<uint8_t, 10> labels{};
  int labelled = 0;
  bool smaller = false;
  for (int cell = 0; cell < kCells; ++cell) {
    const int digit = grid[CellAt(rows[RowOf(cell)], columns[ColumnOf(cell)])];
    if (digit != 0 && labels[digit] == 0) labels[digit] = ++labelled;
    if (!smaller && labels[digit] > best[cell]) return;
    smaller = smaller || labels[digit] < best[cell];
    best[cell] = labels[digit];
  }
  count = smaller ? 1 : count + 1;
}

Canon ExhaustiveCanon(const Grid& grid) {
  Grid best;
  best.fill(9);
  uint32_t count = 0;
  for (const Grid& side : {grid, GridOf([&](int r, int c) { return grid[CellAt(c, r)]; })}) {
    for (const LineOrder& rows : kLineOrders) {
      for (const LineOrder& columns : kLineOrders) Consider(side, rows, columns, best, count);
    }
  }
  return {ToString(best), count};
}

// Parts of solved grids, digits thrown down at random, and grids with repeated lines.
Grid AnyGrid(Random& random) {
  const int kind = random.Below(4);
  if (kind == 0) return support::RandomSolution(random);
  const int clues = 1 + random.Below(kCells);
  if (kind == 1) return support::KeepClues(support::RandomSolution(random), clues, random);
  const int digits = 1 + random.Below(9);
  const Grid thrown =
      support::KeepClues(GridOf([&](int, int) { return 1 + random.Below(digits); }), clues, random);
  if (kind == 2) return thrown;
  std::array<int, 18> lines;
  for (int& line : lines) line = random.Below(4);
  return GridOf([&](int r, int c) { return thrown[CellAt(lines[r], lines[9 + c])]; });
}

TEST(Minlex, MatchesTheExhaustiveTableOnEveryTarget) {
  const std::vector<support::Row> rows = support::ReadTable("minlex.tsv");
  std::vector<Grid> grids;
  grids.reserve(rows.size());
  for (const support::Row& row : rows)
    grids.push_back(ParseGrid(row.at("puzzle")).value_or(Grid{}));
  for (const simd::Target target : simd::AvailableTargets()) {
    const std::vector<Canon> canons = CanonsOf(grids, target);
    for (size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(canons[i].first, rows[i].at("minlex"));
  }
}

TEST(Minlex, MatchesExhaustiveSearch) {
  Random random(1);
  std::vector<Grid> grids(6);
  for (Grid& grid : grids) grid = AnyGrid(random);
  grids.push_back(GridOf([](int r, int c) { return 1 + (r + c) % 9; }));  // only the boxes clash
  grids.push_back(GridOf([](int r, int c) { return c < 8 ? 1 + (r + c) % 9 : 1 + r; }));
  std::vector<Canon> expected(grids.size());
  std::ranges::transform(grids, expected.begin(), ExhaustiveCanon);
  for (const simd::Target target : simd::AvailableTargets()) {
    EXPECT_EQ(CanonsOf(grids, target), expected) << Name(target);
  }
}

TEST(Minlex, CountsTheAutomorphismsOfRegularGrids) {
  const std::vector<std::pair<Grid, uint32_t>> cases = {
      {Grid{}, kCellPermutations},
      {Grid{5}, kCellPermutations / 81},
      {GridOf([](int, int) { return 7; }), kCellPermutations},
      {GridOf([](int r, int c) { return 1 + BoxOf(CellAt(r, c)); }), kCellPermutations},
      {GridOf([](int r, int) { return 1 + r; }), kCellPermutations / 2},
      {GridOf([](int r, int c) { return r == c ? 1 + r : 0; }), 2 * 1296},
      // The most symmetric solved grid.
      {GridOf([](int r, int c) { return 1 + (r + c / 3) % 3 * 3 + (r / 3 + c) % 3; }), 648},
  };
  for (const auto& [grid, automorphisms] : cases) {
    EXPECT_EQ(CanonsOf({&grid, 1})[0].second, automorphisms) << ToString(grid);
  }
}

TEST(Minlex, IsTheSameForEveryIsomorphTargetAndBatch) {
  Random random(2);
  std::vector<Grid> grids(1000);
  for (Grid& grid : grids) grid = AnyGrid(random);
  std::vector<Canon> alone;
  alone.reserve(grids.size());
  for (const Grid& grid : grids) alone.push_back(CanonsOf({&grid, 1})[0]);
  for (const simd::Target target : simd::AvailableTargets()) {
    for (Grid& grid : grids) grid = Transformation::Draw(random)(grid);
    EXPECT_EQ(CanonsOf(grids, target), alone) << Name(target);
  }
}

}  // namespace
}  // namespace ninefold::symmetry
