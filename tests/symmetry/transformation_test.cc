#include "symmetry/transformation.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "support/reference_solver.h"
#include "symmetry/line_orders.h"

namespace ninefold::symmetry {
namespace {

TEST(Transformation, LineOrdersAreAllDifferent) {
  EXPECT_EQ(std::set(kLineOrders.begin(), kLineOrders.end()).size(), 1296U);
}

TEST(Transformation, KeepsAPuzzleAndItsSolutionTogether) {
  Random random(1);
  const Grid solution = support::RandomSolution(random);
  const Grid puzzle = support::KeepClues(solution, 30, random);
  for (int i = 0; i < 200; ++i) {
    const Transformation transform = Transformation::Draw(random);
    EXPECT_EQ(CountClues(transform(puzzle)), 30);
    EXPECT_TRUE(Solves(transform(solution), transform(puzzle)));
  }
}

// A lone clue has 81 x 9 images. Two alike in one row of a box have 162 x 9, half of them upright.
TEST(Transformation, DrawsAreUniform) {
  constexpr int kDraws = 50'000;
  for (const auto& [grid, kinds] : {std::pair(Grid{1}, 729U), std::pair(Grid{1, 1}, 1458U)}) {
    std::map<Grid, int> counts;
    for (int i = 0; i < kDraws; ++i) ++counts[Transformation::ForCopy(7, i / 100, i % 100)(grid)];
    ASSERT_EQ(counts.size(), kinds);
    const double expected = static_cast<double>(kDraws) / kinds;
    double chi_squared = 0;
    for (const auto& [image, count] : counts)
      chi_squared += std::pow(count - expected, 2) / expected;
    EXPECT_LT(chi_squared, kinds + 5 * std::sqrt(2.0 * kinds));
  }
}

}  // namespace
}  // namespace ninefold::symmetry
