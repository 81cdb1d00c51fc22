#include "research/depth.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <vector>

#include "solve/solver.h"
#include "support/reference_solver.h"
#include "support/test_data.h"
#include "symmetry/transformation.h"

namespace ninefold::research {
namespace {

struct Sample {
  std::vector<Candidates> puzzles;
  std::vector<Grid> solutions;

  void Add(const Candidates& puzzle) {
    puzzles.push_back(puzzle);
    solutions.emplace_back();
    solve::Outcome outcome;
    solve::Solver().Solve({&puzzle, 1}, solve::Goal::kProveUnique, {&outcome, 1},
                          {&solutions.back(), 1});
    ASSERT_EQ(outcome.status, Status::kUnique);
  }

  std::vector<uint8_t> Measure(decltype(TrialDepths) measure,
                               simd::Target target = simd::BestTarget()) const {
    std::vector<uint8_t> results(puzzles.size());
    measure(puzzles, solutions, results, target, {});
    return results;
  }
};

// The definitions, followed to the letter. The first two return false on a contradiction.
bool ApplySinglesIn(const std::array<uint8_t, 9>& unit, Candidates& grid) {
  DigitSet placed;
  DigitSet once;
  DigitSet twice;
  for (const int cell : unit) {
    if (grid[cell].empty() || (grid[cell].single() && !(placed & grid[cell]).empty())) return false;
    if (grid[cell].single()) placed |= grid[cell];
    twice |= once & grid[cell];
    once |= grid[cell];
  }
  for (const int cell : unit) {
    if (!grid[cell].single()) grid[cell] -= placed;
    const DigitSet hidden = grid[cell] - twice;
    if (!hidden.empty()) grid[cell] = DigitSet::Of(hidden.lowest());
  }
  return once == DigitSet::All();
}

bool ApplyTrials(Candidates& grid, int depth) {
  for (Candidates before{}; before != grid;) {
    before = grid;
    for (const auto& unit : kUnitCells) {
      if (!ApplySinglesIn(unit, grid)) return false;
    }
    for (int cell = 0; cell < kCells && depth > 0 && before == grid; ++cell) {
      if (grid[cell].single()) continue;
      for (const int digit : grid[cell]) {
        Candidates trial = grid;
        trial[cell] = DigitSet::Of(digit);
        if (!ApplyTrials(trial, depth - 1)) grid[cell].erase(digit);
      }
    }
  }
  return true;
}

bool SolvedAtDepth(Candidates grid, int depth) {
  return ApplyTrials(grid, depth) && std::ranges::all_of(grid, &DigitSet::single);
}

bool SolvedByRevealing(const Candidates& puzzle, const Grid& solution, int count, int first = 0) {
  if (count == 0) return SolvedAtDepth(puzzle, 0);
  for (int cell = first; cell < kCells; ++cell) {
    if (puzzle[cell].single()) continue;
    Candidates more = puzzle;
    more[cell] = DigitSet::Of(solution[cell]);
    if (SolvedByRevealing(more, solution, count - 1, cell + 1)) return true;
  }
  return false;
}

// A puzzle with up to `extra` false candidates put into its clues' cells.
Candidates Blurred(const Grid& grid, int extra, Random& random) {
  Candidates puzzle = ToCandidates(grid);
  solve::Solver solver;
  for (int i = 0; i < extra; ++i) {
    Candidates blurred = puzzle;
    DigitSet& cell = blurred[random.Below(kCells)];
    cell.insert(1 + random.Below(9));
    uint64_t count = 0;
    solver.Count({&blurred, 1}, 2, {&count, 1});
    if (count == 1) puzzle = blurred;
  }
  return puzzle;
}

const Sample& RandomSample() {
  static const Sample sample = [] {
    Random random(1);
    Sample made;
    made.Add(ToCandidates(support::RandomSolution(random)));
    for (int i = 0; i < 12; ++i) {
      made.Add(Blurred(support::RandomMinimalPuzzle(random), i * i * 12, random));
    }
    for (const support::Row& row : support::ReadTable("te_depth.tsv")) {
      if (row.at("te_depth") != "2" || made.puzzles.size() == 16) continue;
      made.Add(Blurred(ParseGrid(row.at("puzzle")).value_or(Grid{}), 100, random));
    }
    return made;
  }();
  return sample;
}

// Its depths are those of the Sudoku Hierarchical Classifier.
TEST(TrialDepths, MatchesTheTableOnEveryTargetAndIsomorph) {
  Random random(2);
  for (const simd::Target target : simd::AvailableTargets()) {
    Sample sample;
    std::vector<uint8_t> expected;
    for (const support::Row& row : support::ReadTable("te_depth.tsv")) {
      const Grid puzzle = ParseGrid(row.at("puzzle")).value_or(Grid{});
      sample.Add(ToCandidates(symmetry::Transformation::Draw(random)(puzzle)));
      expected.push_back(std::stoi(row.at("te_depth")));
    }
    EXPECT_EQ(sample.Measure(TrialDepths, target), expected) << Name(target);
  }
}

TEST(TrialDepths, FollowsTheDefinition) {
  const Sample& sample = RandomSample();
  const std::vector<uint8_t> depths = sample.Measure(TrialDepths);
  EXPECT_EQ(std::set(depths.begin(), depths.end()), (std::set<uint8_t>{0, 1, 2}));
  for (size_t i = 0; i < depths.size(); ++i) {
    int expected = 0;
    while (!SolvedAtDepth(sample.puzzles[i], expected)) ++expected;
    EXPECT_EQ(depths[i], expected) << i;
  }
}

TEST(BackdoorSizes, MatchesBruteForceOnEveryTarget) {
  const Sample& sample = RandomSample();
  std::vector<uint8_t> expected(sample.puzzles.size());
  for (size_t i = 0; i < expected.size(); ++i) {
    while (!SolvedByRevealing(sample.puzzles[i], sample.solutions[i], expected[i])) ++expected[i];
  }
  EXPECT_EQ(std::set(expected.begin(), expected.end()), (std::set<uint8_t>{0, 1, 2, 3}));
  for (const simd::Target target : simd::AvailableTargets()) {
    EXPECT_EQ(sample.Measure(BackdoorSizes, target), expected) << Name(target);
  }
}

}  // namespace
}  // namespace ninefold::research
