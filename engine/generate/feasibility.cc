#include "generate/feasibility.h"

#include <algorithm>

#include "generate/grids.h"
#include "generate/judge.h"
#include "solve/solver.h"

namespace ninefold::generate {
namespace {

constexpr int kHighestKnownRating = 119;
constexpr int kMostCluesKnownMinimal = 40;
constexpr uint64_t kCompletionsCounted = 10'000;

// With up to five blanks, the only way to have no single in a box is a rectangle of four cells
// that can be filled either way round.
constexpr int kMostCluesBeyondBoxSingles = 75;
constexpr int kBoxSingle = 12;
constexpr int kLineSingle = 15;

// By symmetry: the clue count that one in fifty or more of its minimal puzzles reach. A request
// that starts higher gets puzzles that are not minimal.
constexpr std::array<int, kSymmetryNames.size()> kUsualMostClues = {27, 30, 33, 30, 30,
                                                                    33, 30, 30, 33, 40};

std::string NameOf(int technique) { return std::string(rate::kTechniques[technique].name); }

bool HasStepRated(int technique, int er) {
  const rate::TechniqueInfo& info = rate::kTechniques[technique];
  if (technique == static_cast<int>(rate::Technique::kHiddenSingle)) {
    return er == kBoxSingle || er == kLineSingle;
  }
  return Range{info.lowest, info.highest}.contains(er);
}

// The highest rating in the plan's range that a permitted technique can give.
std::optional<int> HighestRating(const Plan& plan) {
  for (int er = plan.er.max; er >= plan.er.min; --er) {
    for (int technique = 0; technique < rate::kTechniqueCount; ++technique) {
      if (!plan.forbid[technique] && HasStepRated(technique, er)) return er;
    }
  }
  return std::nullopt;
}

absl::Status SettleRatings(Plan& plan) {
  if (plan.er.min > kHighestKnownRating) {
    return Refusal("no puzzle is known above ER ", rate::FormatRating(kHighestKnownRating));
  }
  if (plan.forbid[static_cast<int>(rate::Technique::kFullHouse)]) {
    return Refusal("full_house cannot be forbidden: it fills the last cell of every puzzle");
  }
  const Range asked = plan.er;
  for (int technique = 0; technique < rate::kTechniqueCount; ++technique) {
    if (!plan.require[technique]) continue;
    const int lowest = rate::kTechniques[technique].lowest;
    if (plan.forbid[technique]) return Refusal(NameOf(technique), " is required and forbidden");
    if (lowest > asked.max) {
      return Refusal("a puzzle that requires ", NameOf(technique), " is rated at least ",
                     rate::FormatRating(lowest), ", but the request allows at most ",
                     rate::FormatRating(asked.max));
    }
    plan.er.min = std::max(plan.er.min, lowest);
  }
  const std::optional<int> highest = HighestRating(plan);
  if (!highest) {
    return Refusal("no ", plan.forbid.any() ? "permitted " : "", "technique is rated ",
                   Describe(plan.er));
  }
  plan.er.max = *highest;
  return absl::OkStatus();
}

// Two empty rows of a band, or columns of a stack, can be exchanged in any solution.
bool HasTwoEmptyLines(CellSet pattern) {
  for (int first = 0; first < 18; first += 3) {
    const auto empty = [&](CellSet line) { return (line & pattern).empty(); };
    if (std::count_if(&kUnitSets[first], &kUnitSets[first + 3], empty) > 1) return true;
  }
  return false;
}

absl::Status SettlePattern(Plan& plan) {
  const int clues = plan.pattern->size();
  if (!plan.clues.contains(clues) && plan.clues != kAnyClueCount) {
    return Refusal("the pattern has ", clues, " clues, which --clues does not allow");
  }
  if (!Orbits(plan.symmetry).IsSymmetric(*plan.pattern)) {
    return Refusal("the pattern does not have the symmetry ", std::string(Name(plan.symmetry)));
  }
  if (clues >= kAnyClueCount.min && HasTwoEmptyLines(*plan.pattern)) {
    return Refusal("the pattern leaves two rows of a band or two columns of a stack empty, ",
                   "so no puzzle on it has one solution");
  }
  plan.clues = {clues, clues};
  return absl::OkStatus();
}

absl::Status SettleClues(Plan& plan) {
  Range& clues = plan.clues;
  if (clues.max < kAnyClueCount.min) {
    return Refusal("no puzzle with fewer than 17 clues has one solution");
  }
  if (clues.min > kAnyClueCount.max) {
    return Refusal("a puzzle has at most 80 clues; --fields solution writes full grids");
  }
  clues = {std::max(clues.min, kAnyClueCount.min), std::min(clues.max, kAnyClueCount.max)};

  const Orbits orbits(plan.symmetry);
  while (clues.min <= clues.max && !orbits.AllowsCount(clues.min)) ++clues.min;
  if (clues.min > clues.max) {
    return Refusal("with the symmetry ", std::string(Name(plan.symmetry)),
                   ", the clue count is a multiple of 4 or one more");
  }
  if (clues.min > kMostCluesBeyondBoxSingles && plan.er.min > kBoxSingle) {
    return Refusal("a puzzle with ", clues.min, " clues or more is rated 1.2 at most");
  }
  if (plan.er.max < kBoxSingle && clues.max < kCells - 21) {
    // A full house completes a unit, and only 21 of the 27 units are independent.
    return Refusal("a puzzle that needs only full houses has at least 60 clues");
  }
  if (plan.minimal && plan.symmetry == Symmetry::kNone && clues.min > kMostCluesKnownMinimal) {
    return Refusal("no minimal puzzle is known with more than ", kMostCluesKnownMinimal, " clues");
  }
  if (plan.er.max < kBoxSingle) clues.min = std::max(clues.min, kCells - 21);
  plan.minimal |= !plan.pattern && clues.min <= kUsualMostClues[static_cast<int>(plan.symmetry)];
  return absl::OkStatus();
}

// The ways to choose a number of clues in `clues` from one grid, or `enough` if there are more.
uint64_t CountClueSets(const Orbits& orbits, Range clues, uint64_t enough) {
  std::array<uint64_t, kCells + 1> ways = {1};
  for (const int leader : orbits.leaders()) {
    const int size = orbits.Of(leader).size();
    for (int n = kCells; n >= size; --n) ways[n] = std::min(enough, ways[n] + ways[n - size]);
  }
  uint64_t total = 0;
  for (int n = clues.min; n <= clues.max; ++n) total += ways[n];
  return std::min(total, enough);
}

// A pattern on a fixed solution leaves one candidate, so it can be checked in full.
absl::Status CheckOnlyPuzzle(const Plan& plan, solve::Solver& solver) {
  const Draft draft = {KeepCells(plan.solution, *plan.pattern), plan.solution, Random(0)};
  uint64_t solutions = 0;
  solver.Count({&draft.puzzle, 1}, 2, {&solutions, 1});
  if (solutions > 1) return Refusal("that pattern on that solution has several solutions");
  Tools tools(plan, simd::BestTarget(), {});
  if (Judge({&draft, 1}, false, tools).front().distance > 0) {
    return Refusal("that pattern on that solution gives one puzzle, which fails the other options");
  }
  return absl::OkStatus();
}

absl::Status SettleSolution(Plan& plan) {
  if (HasClash(plan.solution)) return Refusal("--solution repeats a digit in a row, column or box");
  solve::Solver solver;
  uint64_t completions = 0;
  solver.Count({&plan.solution, 1}, kCompletionsCounted, {&completions, 1});
  if (completions == 0) return Refusal("--solution is unsolvable: no full grid completes it");
  if (completions == kCompletionsCounted) return absl::OkStatus();

  plan.completions = completions;
  const uint64_t per_grid =
      plan.pattern ? 1 : CountClueSets(Orbits(plan.symmetry), plan.clues, plan.count);
  if (completions * per_grid < plan.count) {
    return Refusal("--solution leaves room for only ", completions * per_grid,
                   " such puzzle(s), not ", plan.count);
  }
  if (completions > 1) return absl::OkStatus();
  const Grid partial = plan.solution;
  solve::Outcome outcome;
  solver.Solve({&partial, 1}, solve::Goal::kFirstSolution, {&outcome, 1}, {&plan.solution, 1});
  return plan.pattern ? CheckOnlyPuzzle(plan, solver) : absl::OkStatus();
}

// Whether so few essentially different puzzles may fit that two searches could end on the same.
bool IsScarce(const Plan& plan) {
  const int scarce_clues = plan.pattern ? 23 : plan.symmetry == Symmetry::kNone ? 18 : 21;
  return plan.clues.max <= scarce_clues || plan.er.min >= 105 ||
         (plan.minimal && plan.symmetry == Symmetry::kNone && plan.clues.min >= 36);
}

}  // namespace

std::string Describe(Range er) {
  const std::string min = rate::FormatRating(er.min);
  if (er.max == kAnyRating.max) return min + " or more";
  return er.min == er.max ? min : absl::StrCat(min, " to ", rate::FormatRating(er.max));
}

absl::Status Settle(Plan& plan) {
  if (plan.count > kMaxCount) return Refusal("a set has at most ", kMaxCount, " puzzles");
  const bool has_solution = CountClues(plan.solution) > 0;
  absl::Status status = SettleRatings(plan);
  if (status.ok() && plan.pattern) status = SettlePattern(plan);
  if (status.ok()) status = SettleClues(plan);
  if (status.ok() && has_solution) status = SettleSolution(plan);
  plan.independent = !has_solution && !IsScarce(plan);
  return status;
}

}  // namespace ninefold::generate
