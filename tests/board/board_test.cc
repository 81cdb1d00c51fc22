#include <gmock/gmock.h>

#include <vector>

#include "board/grid.h"
#include "board/random.h"
#include "support/reference_solver.h"

namespace ninefold {
namespace {

using ::testing::ElementsAre;

template <typename Set>
std::vector<int> Members(Set set) {
  std::vector<int> members;
  for (const int member : set) members.push_back(member);
  return members;
}

TEST(DigitSet, BehavesAsASet) {
  const DigitSet set = DigitSet::Of(9) | DigitSet::Of(2);
  EXPECT_THAT(Members(set), ElementsAre(2, 9));
  EXPECT_EQ((~set).size(), 7);
  EXPECT_FALSE(set.single());
  EXPECT_TRUE((set - DigitSet::Of(2)).single());
}

TEST(CellSet, SpansBothWords) {
  const CellSet set = CellSet::Of(80) | CellSet::Of(64) | CellSet::Of(63);
  EXPECT_THAT(Members(set), ElementsAre(63, 64, 80));
  EXPECT_EQ((~set).size(), 78);
}

TEST(Units, HoldTheRightCells) {
  EXPECT_THAT(kUnitCells[BoxUnit(5)], ElementsAre(33, 34, 35, 42, 43, 44, 51, 52, 53));
  for (const CellSet peers : kPeers) EXPECT_EQ(peers.size(), 20);
}

TEST(Grid, ClashesExactlyBetweenPeers) {
  for (int cell = 0; cell < kCells; ++cell) {
    for (int other = 0; other < cell; ++other) {
      Grid grid{};
      grid[cell] = grid[other] = 1;
      EXPECT_EQ(HasClash(grid), kPeers[cell].contains(other));
    }
  }
}

TEST(Grid, AnAnswerMustBeFullLegalAndKeepTheClues) {
  Random random(1);
  const Grid solution = support::RandomSolution(random);
  const Grid puzzle = support::KeepClues(solution, 30, random);
  EXPECT_EQ(CountClues(puzzle), 30);
  EXPECT_TRUE(Solves(solution, puzzle));
  EXPECT_TRUE(Solves(solution, ToCandidates(puzzle)));
  Grid ones;
  ones.fill(1);
  EXPECT_FALSE(Solves(ones, Grid{}));
  for (const Grid& wrong : {puzzle, support::RandomSolution(random)}) {
    EXPECT_FALSE(Solves(wrong, puzzle));
    EXPECT_FALSE(Solves(wrong, ToCandidates(puzzle)));
  }
}

TEST(Grid, SurvivesText) {
  Random random(2);
  const Grid puzzle = support::RandomMinimalPuzzle(random);
  EXPECT_EQ(ParseGrid(ToString(puzzle)), puzzle);
  EXPECT_EQ(ParseGrid(ToString(puzzle) + "."), std::nullopt);
}

TEST(Random, ShufflesEvenlyAcrossStreams) {
  std::array<int, 9> first{};
  for (int index = 0; index < 9000; ++index) {
    std::array<int, 9> items = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    Random(7, index).Shuffle(items);
    ++first[items[0]];
  }
  for (const int count : first) EXPECT_NEAR(count, 1000, 120);
}

}  // namespace
}  // namespace ninefold
