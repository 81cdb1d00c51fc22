#include <gmock/gmock.h>

#include <set>
#include <vector>

#include "checks.h"
#include "generate/digger.h"
#include "generate/minimizer.h"

namespace ninefold::generate {
namespace {

TEST(OrbitsTest, HoldTheImagesOfACell) {
  const auto orbit = [](Symmetry symmetry) {
    std::vector<int> cells;
    for (const int cell : Orbits(symmetry).Of(CellAt(0, 1))) {
      cells.push_back(10 * (RowOf(cell) + 1) + ColumnOf(cell) + 1);
    }
    return cells;
  };
  using testing::ElementsAre;
  EXPECT_THAT(orbit(Symmetry::kNone), ElementsAre(12));
  EXPECT_THAT(orbit(Symmetry::kRotate180), ElementsAre(12, 98));
  EXPECT_THAT(orbit(Symmetry::kRotate90), ElementsAre(12, 29, 81, 98));
  EXPECT_THAT(orbit(Symmetry::kMirror), ElementsAre(12, 18));
  EXPECT_THAT(orbit(Symmetry::kFlip), ElementsAre(12, 92));
  EXPECT_THAT(orbit(Symmetry::kMirrors), ElementsAre(12, 18, 92, 98));
  EXPECT_THAT(orbit(Symmetry::kDiagonal), ElementsAre(12, 21));
  EXPECT_THAT(orbit(Symmetry::kAntidiagonal), ElementsAre(12, 89));
  EXPECT_THAT(orbit(Symmetry::kDiagonals), ElementsAre(12, 21, 89, 98));
  EXPECT_THAT(orbit(Symmetry::kFull), ElementsAre(12, 18, 21, 29, 81, 89, 92, 98));
}

TEST(GridsTest, AreValidWithEveryDigitEquallyOftenInEveryCell) {
  std::vector<int> counts(kCells * 9);
  for (int i = 0; i < 20000; ++i) {
    Random random(1, i);
    const Grid grid = RandomGrid(random);
    ASSERT_TRUE(Solves(grid, Grid{}));
    for (int cell = 0; cell < kCells; ++cell) ++counts[9 * cell + grid[cell] - 1];
  }
  // The mean is 648 and the standard deviation about 45.
  EXPECT_LT(ChiSquare(counts), 830);
}

// Random labels would hide a bias in the shape, so follow the digit of one cell.
TEST(GridsTest, TreatEquivalentCellsAlike) {
  std::array<int, kCells> same{};
  for (int i = 0; i < 40000; ++i) {
    Random random(2, i);
    const Grid grid = RandomGrid(random);
    for (int cell = 0; cell < kCells; ++cell) same[cell] += grid[cell] == grid[0] ? 1 : 0;
  }
  std::vector<int> in_band_or_stack;
  std::vector<int> elsewhere;
  for (const int cell : ~(kPeers[0] | CellSet::Of(0))) {
    (RowOf(cell) < 3 || ColumnOf(cell) < 3 ? in_band_or_stack : elsewhere).push_back(same[cell]);
  }
  EXPECT_LT(ChiSquare(in_band_or_stack), 50);  // 24 cells
  EXPECT_LT(ChiSquare(elsewhere), 70);         // 36 cells
}

TEST(GridsTest, CompletionsReachEverySolution) {
  Random random(3);
  Grid partial{};
  std::vector<Grid> all;
  while (all.size() < 4 || all.size() > 12) {
    partial = support::KeepClues(support::RandomSolution(random), 36, random);
    all = support::ReferenceSolutions(partial, 13);
  }
  std::vector<Random> randoms;
  randoms.reserve(400);
  for (int i = 0; i < 400; ++i) randoms.emplace_back(3, i);
  std::vector<Grid> grids(randoms.size());
  solve::Solver solver;
  RandomCompletions(partial, randoms, grids, solver, {});
  EXPECT_EQ(std::set(grids.begin(), grids.end()), std::set(all.begin(), all.end()));
}

Grid DigPlainly(Draft draft, const Orbits& orbits) {
  std::vector<uint8_t> order(orbits.leaders().begin(), orbits.leaders().end());
  draft.random.Shuffle(order);
  for (const int cell : order) {
    const Grid fewer = Without(draft.puzzle, orbits.Of(cell));
    if (CountClues(draft.puzzle) > draft.enough && HasOneSolution(fewer)) draft.puzzle = fewer;
  }
  return draft.puzzle;
}

TEST(DigTest, ShortcutsChangeNothing) {
  solve::Solver solver;
  for (size_t symmetry = 0; symmetry < kSymmetryNames.size(); ++symmetry) {
    const Orbits orbits(static_cast<Symmetry>(symmetry));
    std::vector<Draft> drafts;
    for (int i = 0; i < (symmetry == 0 ? 20 : 3); ++i) {
      Random random(symmetry, i);
      const Grid grid = RandomGrid(random);
      drafts.push_back({grid, grid, random, i % 3 == 2 ? 40 : 0});
    }
    std::vector<Draft> dug = drafts;
    Dig(dug, orbits, solver, {});
    for (size_t i = 0; i < drafts.size(); ++i) {
      EXPECT_EQ(dug[i].puzzle, DigPlainly(drafts[i], orbits)) << kSymmetryNames[symmetry];
    }
  }
}

TEST(MinimizerTest, AgreesWithTheReference) {
  Random random(4);
  std::vector<Grid> puzzles = {support::RandomMinimalPuzzle(random), Grid{}, Grid{1, 1}};
  for (int i = 0; i < 12; ++i) {
    puzzles.push_back(support::KeepClues(support::RandomSolution(random), 36 + 4 * i, random));
  }
  std::vector<Minimized> checked(puzzles.size());
  std::vector<Minimized> minimized(puzzles.size());
  Minimizer minimizer;
  minimizer.Check(puzzles, checked);
  minimizer.Minimize(puzzles, 1, 0, minimized);

  for (size_t i = 0; i < puzzles.size(); ++i) {
    const bool unique = HasOneSolution(puzzles[i]);
    const Grid& result = minimized[i].puzzle;
    EXPECT_EQ(checked[i].status == Status::kUnique, unique);
    EXPECT_EQ(checked[i].was_minimal, unique && IsMinimal(puzzles[i]));
    EXPECT_EQ(result, unique ? KeepCells(puzzles[i], ClueCells(result)) : puzzles[i]);
    EXPECT_TRUE(!unique || (HasOneSolution(result) && IsMinimal(result)));
  }
}

}  // namespace
}  // namespace ninefold::generate
