#include "rate/rater.h"

#include <gtest/gtest.h>

#include <fstream>
#include <numeric>
#include <thread>

#include "board/random.h"
#include "proof_checker.h"
#include "rate/wording.h"
#include "solve/solver.h"
#include "support/reference_solver.h"
#include "support/test_data.h"

namespace ninefold::rate {
namespace {

Grid PuzzleOf(const support::Row& row) { return ParseGrid(row.at("puzzle")).value_or(Grid{}); }

std::vector<Grid> PuzzlesOf(const std::vector<support::Row>& rows, size_t stride = 1) {
  std::vector<Grid> puzzles;
  for (size_t row = 0; row < rows.size(); row += stride) puzzles.push_back(PuzzleOf(rows[row]));
  return puzzles;
}

template <typename Puzzle>
std::vector<Rating> RatingsOf(const std::vector<Puzzle>& puzzles, Tenths max_er = kBeyondScale) {
  std::vector<Rating> ratings(puzzles.size());
  Rater().Rate(puzzles, max_er, ratings);
  return ratings;
}

// The solution with up to `extras` wrong candidates that leave it the only one.
Candidates Blurred(const Grid& solution, int extras, Random& random) {
  std::array<int, 729> order;
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);
  solve::Solver solver;
  Candidates marks = ToCandidates(solution);
  for (const int mark : order) {
    Candidates more = marks;
    more[mark / 9].insert(mark % 9 + 1);
    if (extras == 0 || more == marks) continue;
    solve::Outcome outcome;
    solver.Solve(std::span<const Candidates>(&more, 1), solve::Goal::kProveUnique, {&outcome, 1});
    if (outcome.status != Status::kUnique) continue;
    marks = more;
    --extras;
  }
  return marks;
}

Candidates PencilmarksIn(std::string_view name) {
  std::string text;
  std::ifstream(support::DataPath(name)) >> text;
  Candidates marks{};
  for (int mark = 0; mark < 729; ++mark) {
    if (text.at(mark) != '.') marks[mark / 9].insert(mark % 9 + 1);
  }
  return marks;
}

Grid SolutionOf(const Candidates& puzzle) {
  solve::Outcome outcome;
  Grid solution;
  solve::Solver().Solve({&puzzle, 1}, solve::Goal::kFirstSolution, {&outcome, 1}, {&solution, 1});
  EXPECT_TRUE(Solves(solution, puzzle));
  return solution;
}

void ExpectSound(const Step& step, const Grid& solution) {
  const Deduction& deduction = step.deduction;
  SCOPED_TRACE(ToString(step.filled) + " " + Effect(deduction));
  EXPECT_NE(deduction.placement.has_value(), !deduction.eliminations.empty());
  if (deduction.placement) {
    EXPECT_EQ(solution[deduction.placement->cell], deduction.placement->digit);
  }
  for (const auto [cell, digit] : deduction.eliminations.List()) {
    EXPECT_NE(solution[cell], digit);
    EXPECT_TRUE(step.candidates[cell].contains(digit));
  }
  EXPECT_GE(deduction.rating, Info(deduction.technique).lowest);
  EXPECT_LE(deduction.rating, Info(deduction.technique).highest);
  EXPECT_EQ(FaultIn(deduction, step.candidates), "");
}

TEST(Rater, MatchesSudokuExplainer) {
  const auto rows = support::ReadTable("ratings.tsv");
  const std::vector<Rating> ratings = RatingsOf(PuzzlesOf(rows));
  for (size_t row = 0; row < rows.size(); ++row) {
    SCOPED_TRACE(rows[row].at("puzzle"));
    EXPECT_EQ(FormatRating(ratings[row].er), rows[row].at("er"));
    EXPECT_EQ(FormatRating(ratings[row].ep), rows[row].at("ep"));
    EXPECT_EQ(FormatRating(ratings[row].ed), rows[row].at("ed"));
  }
}

// `ratings` has each step's rating, and `boards` is a checksum of the candidates before each.
TEST(Rater, TakesTheSameStepsAsSudokuExplainer) {
  const auto fold = [](int sum, int value) { return (sum * 521 + value) % 1'000'003; };
  Rater rater;
  for (const auto& row : support::ReadTable("paths.tsv")) {
    std::string ratings;
    int boards = 0;
    for (const Step& step : rater.Explain(PuzzleOf(row)).steps) {
      if (!ratings.empty()) ratings += ' ';
      ratings += std::to_string(step.deduction.rating);
      int board = 0;
      for (const DigitSet digits : step.candidates) board = fold(board, digits.bits());
      boards = fold(boards, board);
    }
    EXPECT_EQ(ratings, row.at("ratings")) << row.at("puzzle");
    EXPECT_EQ(std::to_string(boards), row.at("boards")) << row.at("puzzle");
  }
}

TEST(Rater, NeverRemovesTheSolutionsDigit) {
  Random random(4);
  std::vector<Grid> puzzles = PuzzlesOf(support::ReadTable("paths.tsv"));
  for (int count = 0; count < 20; ++count) puzzles.push_back(support::RandomMinimalPuzzle(random));
  Rater rater;
  for (const Grid& puzzle : puzzles) {
    const Grid solution = support::ReferenceSolutions(puzzle, 1).at(0);
    const Path path = rater.Explain(puzzle);
    ASSERT_FALSE(path.steps.empty());
    EXPECT_EQ(CountClues(path.steps.back().filled), kCells - 1);
    for (const Step& step : path.steps) ExpectSound(step, solution);
  }
}

TEST(Rater, IsSoundOnPencilmarks) {
  Rater rater;
  Tenths hardest = 0;
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Grid solution = support::RandomSolution(random);
    const Path path = rater.Explain(Blurred(solution, 290 + 6 * seed, random), {.max_er = 104});
    for (const Step& step : path.steps) {
      ExpectSound(step, solution);
      hardest = std::max(hardest, step.deduction.rating);
    }
  }
  EXPECT_GE(hardest, 100);
}

TEST(Rater, IsSoundWithInnerDynamicChains) {
  const Candidates puzzle = PencilmarksIn("nested_dynamic.txt");
  const Step step = Rater().Explain(puzzle, {.max_steps = 1}).steps.at(0);
  ExpectSound(step, SolutionOf(puzzle));
  int inner_chains = 0;
  for (const Chain& chain : step.deduction.chains) {
    for (const Inference& inference : chain) {
      if (inference.inner && inference.inner->technique == Technique::kDynamicChain) ++inner_chains;
    }
  }
  EXPECT_GT(inner_chains, 0);
}

TEST(Rater, EveryWayOfAskingAgrees) {
  const std::vector<Grid> puzzles = PuzzlesOf(support::ReadTable("ratings.tsv"), 5);
  const std::vector<Rating> expected = RatingsOf(puzzles);

  std::vector<Candidates> marks;
  std::vector<Grid> solutions;
  for (const Grid& puzzle : puzzles) {
    marks.push_back(ToCandidates(puzzle));
    solutions.push_back(support::ReferenceSolutions(puzzle, 1).at(0));
  }
  EXPECT_EQ(RatingsOf(marks), expected);

  Rater rater;
  std::vector<Rating> ratings(puzzles.size());
  std::vector<TechniqueCounts> counts(puzzles.size());
  rater.RateUnique(puzzles, solutions, kBeyondScale, ratings, counts);
  EXPECT_EQ(ratings, expected);
  for (size_t index = 0; index < puzzles.size(); ++index) {
    const Path path = rater.Explain(puzzles[index]);
    EXPECT_EQ(path.rating, expected[index]);
    TechniqueCounts steps{};
    for (const Step& step : path.steps) ++steps[static_cast<int>(step.deduction.technique)];
    EXPECT_EQ(counts[index], steps);
  }
}

TEST(Rater, GivesUpExactlyAboveTheLimit) {
  const std::vector<Grid> puzzles = PuzzlesOf(support::ReadTable("ratings.tsv"), 3);
  const std::vector<Rating> full = RatingsOf(puzzles);
  for (const Tenths limit : {0, 10, 12, 15, 23, 26, 45, 47, 62, 66, 72, 76, 84}) {
    const std::vector<Rating> limited = RatingsOf(puzzles, limit);
    for (size_t index = 0; index < puzzles.size(); ++index) {
      const Rating expected = full[index].er > limit ? Rating{Status::kTooHard} : full[index];
      EXPECT_EQ(limited[index], expected) << ToString(puzzles[index]) << " " << int{limit};
    }
  }
}

TEST(Rater, RatesOnlyUniquePuzzles) {
  Random random(1);
  const Grid solved = support::RandomSolution(random);
  Grid clashing = solved;
  clashing[0] = clashing[1];
  EXPECT_EQ(RatingsOf(std::vector{Grid{}, clashing, solved}),
            (std::vector<Rating>{{Status::kMultiple}, {Status::kUnsolvable}, {Status::kUnique}}));
  EXPECT_TRUE(Rater().Explain(Grid{}).steps.empty());
}

// The whole path takes many seconds.
TEST(Rater, StopsWhenAsked) {
  const Candidates puzzle = PencilmarksIn("slow_to_rate.txt");
  std::stop_source stop;
  std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    stop.request_stop();
  });
  const Path path = Rater(simd::BestTarget(), stop.get_token()).Explain(puzzle);
  EXPECT_TRUE(path.steps.empty() || CountClues(path.steps.back().filled) < kCells - 1);
}

}  // namespace
}  // namespace ninefold::rate
