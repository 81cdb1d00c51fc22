#include "solve/solver.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "support/reference_solver.h"
#include "support/test_data.h"

namespace ninefold::solve {
namespace {

Grid Parsed(const std::string& text) { return ParseGrid(text).value(); }

struct Answers {
  std::vector<Outcome> outcomes;
  std::vector<Grid> solutions;

  bool operator==(const Answers&) const = default;
};

template <typename Puzzle>
Answers SolveInBatches(simd::Target target, const std::vector<Puzzle>& puzzles, Goal goal,
                       size_t batch = 1000) {
  Grid stale;
  stale.fill(7);
  Answers answers{std::vector<Outcome>(puzzles.size()), std::vector<Grid>(puzzles.size(), stale)};
  Solver solver(target);
  for (size_t first = 0; first < puzzles.size(); first += batch) {
    const size_t size = std::min(batch, puzzles.size() - first);
    solver.Solve(std::span(puzzles).subspan(first, size), goal, {&answers.outcomes[first], size},
                 {&answers.solutions[first], size});
  }
  return answers;
}

// Unique, multiple and unsolvable grids, then pencilmarks of every density.
const std::vector<Candidates>& RandomPuzzles() {
  static const std::vector<Candidates> puzzles = [] {
    std::vector<Candidates> made;
    for (int index = 0; index < 600; ++index) {
      Random random(1, index);
      const Grid solution = support::RandomSolution(random);
      Grid grid = index % 10 == 0 ? support::RandomMinimalPuzzle(random)
                                  : support::KeepClues(solution, 28 + random.Below(54), random);
      if (index % 3 == 0) grid[random.Below(kCells)] = random.Below(10);
      made.push_back(ToCandidates(grid));

      Candidates marks = ToCandidates(solution);
      for (int extras = random.Below(330); extras > 0; --extras) {
        marks[random.Below(kCells)].insert(1 + random.Below(9));
      }
      if (index % 2 == 0) marks[random.Below(kCells)] = DigitSet::FromBits(random.Below(512));
      made.push_back(marks);
    }
    return made;
  }();
  return puzzles;
}

constexpr size_t kReferenceLimit = 300;

const std::vector<std::vector<Grid>>& ReferenceAnswers() {
  static const auto answers = [] {
    std::vector<std::vector<Grid>> found;
    for (const Candidates& puzzle : RandomPuzzles()) {
      found.push_back(support::ReferenceSolutions(puzzle, kReferenceLimit));
    }
    return found;
  }();
  return answers;
}

class EveryTarget : public ::testing::TestWithParam<simd::Target> {};

INSTANTIATE_TEST_SUITE_P(Solver, EveryTarget, ::testing::ValuesIn(simd::AvailableTargets()),
                         [](const auto& test) { return std::string(Name(test.param)); });

TEST_P(EveryTarget, GivesTheKnownStatusesWithinAFewThousandGuesses) {
  const std::vector<support::Row> rows = support::ReadTable("status.tsv");
  std::vector<Grid> puzzles(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) puzzles[i] = Parsed(rows[i].at("puzzle"));
  const Answers answers = SolveInBatches(GetParam(), puzzles, Goal::kProveUnique);
  for (size_t i = 0; i < rows.size(); ++i) {
    SCOPED_TRACE(rows[i].at("puzzle"));
    const Status status = answers.outcomes[i].status;
    EXPECT_EQ(Name(status), rows[i].at("status"));
    EXPECT_EQ(Solves(answers.solutions[i], puzzles[i]), status != Status::kUnsolvable);
    EXPECT_LT(answers.outcomes[i].guesses, 3000U);
    if (status == Status::kUnique) {
      EXPECT_EQ(ToString(answers.solutions[i]), rows[i].at("solution"));
    }
  }
}

TEST_P(EveryTarget, GivesTheKnownCounts) {
  Solver solver(GetParam());
  for (const support::Row& row : support::ReadTable("counts.tsv")) {
    const uint64_t expected = std::stoull(row.at("solutions"));
    if (expected > 2000 && GetParam() != simd::BestTarget()) continue;
    const Grid puzzle = Parsed(row.at("puzzle"));
    uint64_t count = 0;
    solver.Count({&puzzle, 1}, 1'000'000, {&count, 1});
    EXPECT_EQ(count, expected) << row.at("puzzle");
  }
}

TEST_P(EveryTarget, SolvesAsTheReferenceDoes) {
  for (const Goal goal : {Goal::kProveUnique, Goal::kFirstSolution}) {
    const Answers answers = SolveInBatches(GetParam(), RandomPuzzles(), goal);
    for (size_t i = 0; i < RandomPuzzles().size(); ++i) {
      const size_t count = ReferenceAnswers()[i].size();
      if (count == 0) {
        EXPECT_EQ(answers.outcomes[i].status, Status::kUnsolvable) << i;
        EXPECT_EQ(answers.solutions[i], Grid{}) << i;
        continue;
      }
      const Status proven = count == 1 ? Status::kUnique : Status::kMultiple;
      EXPECT_EQ(answers.outcomes[i].status, goal == Goal::kProveUnique ? proven : Status::kSolved);
      EXPECT_TRUE(Solves(answers.solutions[i], RandomPuzzles()[i])) << i;
    }
  }
}

TEST_P(EveryTarget, CountsAsTheReferenceDoes) {
  std::vector<uint64_t> counts(RandomPuzzles().size());
  for (const size_t limit : {size_t{0}, size_t{1}, size_t{2}, size_t{3}, kReferenceLimit}) {
    Solver(GetParam()).Count(RandomPuzzles(), limit, counts);
    for (size_t i = 0; i < counts.size(); ++i) {
      EXPECT_EQ(counts[i], std::min(limit, ReferenceAnswers()[i].size())) << i;
    }
  }
}

std::vector<std::vector<Grid>> ListAll(simd::Target target, uint64_t limit) {
  std::vector<std::vector<Grid>> lists(RandomPuzzles().size());
  Solver(target).List(RandomPuzzles(), limit,
                      [&](size_t puzzle, const Grid& grid) { lists[puzzle].push_back(grid); });
  return lists;
}

TEST_P(EveryTarget, ListsAsTheReferenceDoesInAFixedOrder) {
  std::vector<std::vector<Grid>> lists = ListAll(GetParam(), kReferenceLimit);
  EXPECT_EQ(lists, ListAll(simd::BestTarget(), kReferenceLimit));
  for (size_t i = 0; i < lists.size(); ++i) {
    std::vector<Grid> expected = ReferenceAnswers()[i];
    ASSERT_EQ(lists[i].size(), expected.size()) << i;
    if (expected.size() == kReferenceLimit) continue;
    std::sort(expected.begin(), expected.end());
    std::sort(lists[i].begin(), lists[i].end());
    EXPECT_EQ(lists[i], expected) << i;
  }
}

TEST_P(EveryTarget, ResultsDependOnThePuzzleAlone) {
  std::vector<Candidates> puzzles(RandomPuzzles().begin(), RandomPuzzles().begin() + 200);
  for (const support::Row& row : support::ReadTable("status.tsv")) {
    puzzles.push_back(ToCandidates(Parsed(row.at("puzzle"))));
  }
  const Answers expected = SolveInBatches(simd::BestTarget(), puzzles, Goal::kProveUnique);
  for (const size_t batch : {1, 33, 1000}) {
    EXPECT_TRUE(SolveInBatches(GetParam(), puzzles, Goal::kProveUnique, batch) == expected)
        << batch;
  }
}

// The output is promised to be the same on every machine. A change to the rules moves this number.
TEST_P(EveryTarget, KeepsItsSearchSignature) {
  uint64_t guesses = 0;
  for (const support::Row& row : support::ReadTable("status.tsv")) {
    const std::vector puzzle = {Parsed(row.at("puzzle"))};
    guesses += SolveInBatches(GetParam(), puzzle, Goal::kProveUnique).outcomes[0].guesses;
  }
  EXPECT_EQ(guesses, 12517U);
}

// In these a slowing frame is split with no digit left to confine. Searching it in both branches
// would find its solution twice.
TEST_P(EveryTarget, FindsASolutionOnceWhenASplitHasNoChoice) {
  const std::vector puzzles = {
      Parsed("9.......8..2........8..6.474.5..7.6.7...1...4.6..2..5....17.......34...1..1..9..."),
      Parsed(".7.8..91.......6..5..3....7..5.8..2...24.938..437.....9.46....8......16.....7....")};
  for (const size_t batch : {1, 2}) {
    const Answers answers = SolveInBatches(GetParam(), puzzles, Goal::kProveUnique, batch);
    for (size_t i = 0; i < puzzles.size(); ++i) {
      EXPECT_EQ(answers.outcomes[i].status, Status::kUnique);
      EXPECT_EQ(std::vector{answers.solutions[i]},
                support::ReferenceSolutions(ToCandidates(puzzles[i]), 2));
    }
  }
}

TEST(Solver, RandomPuzzlesCoverEveryStatus) {
  std::array<int, 3> kinds{};
  for (const auto& solutions : ReferenceAnswers()) ++kinds[std::min<size_t>(solutions.size(), 2)];
  EXPECT_THAT(kinds, ::testing::Each(::testing::Gt(100)));
}

// The statuses are tdoku's. These outlast the batch search, some with a solution already in hand,
// and the first two outlast the learning rule's first tries as well.
TEST_P(EveryTarget, FinishesHardPencilmarks) {
  const std::vector<support::Row> rows = support::ReadTable("hard_pencilmarks.tsv");
  std::vector<Candidates> puzzles(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    for (int mark = 0; mark < 9 * kCells; ++mark) {
      if (rows[i].at("puzzle")[mark] != '.') puzzles[i][mark / 9].insert(mark % 9 + 1);
    }
  }
  const Answers answers = SolveInBatches(GetParam(), puzzles, Goal::kProveUnique);
  EXPECT_TRUE(answers == SolveInBatches(simd::BestTarget(), puzzles, Goal::kProveUnique, 1));
  for (size_t i = 0; i < rows.size(); ++i) {
    const Status status = answers.outcomes[i].status;
    EXPECT_EQ(Name(status), rows[i].at("status")) << i;
    EXPECT_EQ(Solves(answers.solutions[i], puzzles[i]), status != Status::kUnsolvable) << i;
    EXPECT_GT(answers.outcomes[i].guesses, i < 2 ? 5000U : 1000U) << i;
  }
}

uint64_t CountOne(const Candidates& puzzle, uint64_t limit) {
  uint64_t count = 0;
  Solver().Count({&puzzle, 1}, limit, {&count, 1});
  return count;
}

TEST(Solver, CountsPencilmarksWithoutVisitingThem) {
  for (size_t i = 0; i < RandomPuzzles().size(); ++i) {
    const uint64_t count = CountOne(RandomPuzzles()[i], 100'000);
    EXPECT_EQ(std::min<uint64_t>(count, kReferenceLimit), ReferenceAnswers()[i].size()) << i;
  }
}

// A full band and a nearly empty one: too many layouts for one sum, yet few enough solutions to
// list.
TEST(Solver, CountsWhatItListsWhenABandIsOpen) {
  for (int index = 0; index < 6; ++index) {
    Random random(2, index);
    Grid grid = support::RandomSolution(random);
    std::fill_n(grid.begin(), 27, 0);
    for (int blanks = 0; blanks < 40; ++blanks) grid[27 + random.Below(54)] = 0;
    const Candidates puzzle = ToCandidates(grid);
    uint64_t listed = 0;
    Solver().List({&puzzle, 1}, UINT64_MAX, [&](size_t, const Grid&) { ++listed; });
    EXPECT_EQ(CountOne(puzzle, UINT64_MAX), listed) << index;
  }
}

// Felgenhauer and Jarvis, "Enumerating possible Sudoku grids" (2005), count 108,374,976 completions
// of this band with the first column in order. That leaves ten ways to fill the column.
TEST(Solver, CountsMillionsOfSolutions) {
  Grid grid = Parsed("123456789456789123789123456" + std::string(54, '.'));
  uint64_t total = 0;
  constexpr std::array<uint8_t, 5> kBelowTwo = {3, 5, 6, 8, 9};
  for (unsigned middle = 0; middle < 32; ++middle) {
    if (std::popcount(middle) != 2) continue;
    grid[CellAt(3, 0)] = 2;
    std::array<int, 2> next_row = {6, 4};
    for (int i = 0; i < 5; ++i) grid[CellAt(next_row[middle >> i & 1]++, 0)] = kBelowTwo[i];
    total += CountOne(ToCandidates(grid), UINT64_MAX);
  }
  EXPECT_EQ(total, 108'374'976U);
}

TEST(Solver, CountsTheEmptyGridToItsLimit) {
  for (const uint64_t limit : {5U, 4001U, 1'000'000U}) {
    EXPECT_EQ(CountOne(ToCandidates(Grid{}), limit), limit);
  }
}

TEST(Solver, StopsAnEndlessList) {
  std::stop_source source;
  const Candidates empty = ToCandidates(Grid{});
  int seen = 0;
  Solver(simd::BestTarget(), source.get_token())
      .List({&empty, 1}, UINT64_MAX, [&](size_t, const Grid&) {
        if (++seen == 1000) source.request_stop();
      });
  EXPECT_THAT(seen, ::testing::AllOf(::testing::Ge(1000), ::testing::Lt(1100)));
}

}  // namespace
}  // namespace ninefold::solve
