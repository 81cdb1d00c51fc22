#include "research/neighbors.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <vector>

#include "solve/solver.h"
#include "support/reference_solver.h"
#include "symmetry/minlex.h"

namespace ninefold::research {
namespace {

Grid FormOf(const Grid& grid) {
  Grid form;
  symmetry::Minlex({&grid, 1}, {&form, 1});
  return form;
}

// Every way to blank one clue, or to fill one blank without a clash.
std::set<Grid> OneMove(const std::set<Grid>& grids, bool adds) {
  std::set<Grid> moved;
  for (const Grid& grid : grids) {
    for (const int cell : adds ? ~ClueCells(grid) : ClueCells(grid)) {
      Grid next = grid;
      for (int digit = adds ? 1 : 0; digit <= (adds ? 9 : 0); ++digit) {
        next[cell] = digit;
        if (!adds || !HasClash(next)) moved.insert(next);
      }
    }
  }
  return moved;
}

std::vector<Grid> UniqueAmong(const std::set<Grid>& grids, solve::Solver& solver) {
  const std::vector<Grid> all(grids.begin(), grids.end());
  std::vector<uint64_t> counts(all.size());
  solver.Count(all, 2, counts);
  std::vector<Grid> unique;
  for (size_t i = 0; i < all.size(); ++i) {
    if (counts[i] == 1) unique.push_back(all[i]);
  }
  return unique;
}

// Checks the neighbours against a test of every grid within reach, and returns their number.
size_t CheckNeighbors(const std::vector<Grid>& parents, const Neighborhood& moves) {
  std::vector<std::vector<Grid>> found(parents.size());
  FindNeighbors(parents, moves, [&](size_t i, const Grid& grid) { found[i].push_back(grid); });
  solve::Solver solver;
  size_t total = 0;
  for (size_t i = 0; i < parents.size(); ++i) {
    std::set<Grid> reached = {parents[i]};
    for (int move = 0; move < moves.remove + moves.add; ++move) {
      reached = OneMove(reached, move >= moves.remove);
    }
    std::set<Grid> expected;
    for (const Grid& grid : UniqueAmong(reached, solver)) {
      if (moves.minimal_only && !UniqueAmong(OneMove({grid}, false), solver).empty()) continue;
      expected.insert(FormOf(grid));
    }
    expected.erase(FormOf(parents[i]));
    std::vector<Grid> forms;
    for (const Grid& grid : found[i]) {
      EXPECT_TRUE(reached.contains(grid));
      forms.push_back(FormOf(grid));
    }
    std::ranges::sort(forms);
    EXPECT_TRUE(std::ranges::equal(forms, expected))
        << ToString(parents[i]) << " -" << moves.remove << " +" << moves.add;
    total += forms.size();
  }
  return total;
}

TEST(Neighbors, MatchBruteForceAroundMinimalPuzzles) {
  Random random(1);
  const std::vector<Grid> parents = {support::RandomMinimalPuzzle(random),
                                     support::RandomMinimalPuzzle(random)};
  EXPECT_GT(CheckNeighbors(parents, {1, 1}), CheckNeighbors(parents, {1, 1, true}));
  EXPECT_GT(CheckNeighbors({parents[0]}, {2, 1}), 0U);
  EXPECT_EQ(CheckNeighbors(parents, {1, 0}), 0U);
}

TEST(Neighbors, MatchBruteForceForEveryMove) {
  Random random(2);
  const Grid parent = support::KeepClues(support::RandomSolution(random), 74, random);
  for (int remove = 0; remove <= kMaxCluesMoved; ++remove) {
    for (int add = remove == 0 ? 1 : 0; add <= (remove == 2 ? 1 : 2); ++add) {
      EXPECT_GT(CheckNeighbors({parent}, {remove, add}), 0U);
    }
  }
  const Grid fuller = support::KeepClues(support::RandomSolution(random), 80, random);
  EXPECT_GT(CheckNeighbors({fuller}, {2, 2}), 0U);
}

TEST(Neighbors, AParentNeedNotBeAProperPuzzle) {
  Random random(3);
  const Grid puzzle = support::RandomMinimalPuzzle(random);
  Grid loose = puzzle;
  *std::ranges::find(loose, 1) = 0;
  Grid clashing = puzzle;
  *std::ranges::find(clashing, 0) = *std::max_element(puzzle.begin(), puzzle.begin() + 9);
  ASSERT_TRUE(HasClash(clashing));
  EXPECT_GT(CheckNeighbors({loose, clashing}, {0, 2}), 0U);
  EXPECT_GT(CheckNeighbors({Grid{}, Grid{1}, clashing}, {1, 1}), 0U);
}

TEST(Neighbors, AreNoLongerVisitedAfterAStop) {
  Random random(4);
  const Grid parent = support::RandomMinimalPuzzle(random);
  std::stop_source source;
  int visits = 0;
  const auto visit = [&](size_t, const Grid&) {
    ++visits;
    source.request_stop();
  };
  FindNeighbors({&parent, 1}, {2, 2}, visit, simd::BestTarget(), source.get_token());
  EXPECT_EQ(visits, 1);
}

}  // namespace
}  // namespace ninefold::research
