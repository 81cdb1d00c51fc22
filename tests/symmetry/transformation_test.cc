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
    EXPECT_EQ(transform(ToCandidates(puzzle)), ToCandidates(transform(puzzle)));
  }
}

// Two clues in one row of a box have 81 x 4 images, half of them in a column, and 72 labellings.
TEST(Transformation, DrawsAreUniform) {
  constexpr int kDraws = 100'000;
  std::map<std::pair<int, int>, int> places;
  std::map<std::pair<int, int>, int> labels;
  for (int i = 0; i < kDraws; ++i) {
    const Transformation transform = Transformation::ForCopy(7, i / 100, i % 100);
    ++places[{transform.SourceOf(0), transform.SourceOf(1)}];
    ++labels[{transform.Relabel(1), transform.Relabel(2)}];
  }
  for (const auto& [counts, kinds] : {std::pair(places, 324U), std::pair(labels, 72U)}) {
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
