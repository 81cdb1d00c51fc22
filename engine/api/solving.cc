#include "api/call.h"
#include "board/score.h"
#include "solve/solver.h"

namespace ninefold {
namespace {

// So few take less time to solve than other threads take to wake.
constexpr size_t kFewToSolve = 256;

solve::Solver MakeSolver(const std::stop_token& stop) {
  return solve::Solver(simd::BestTarget(), stop);
}

}  // namespace

Error Solve(std::span<const Grid> puzzles, std::span<Grid> solutions,
            std::span<SolveResult> results, const SolveOptions& options,
            const Execution& execution) {
  const auto goal = options.first ? solve::Goal::kFirstSolution : solve::Goal::kProveUnique;
  const auto make_work = [&](const std::stop_token& stop) {
    return [&, solver = MakeSolver(stop)](api::Range range, std::span<const Grid> part) mutable {
      std::vector<solve::Outcome> outcomes(range.size);
      solver.Solve(part, goal, outcomes, range.Of(solutions));
      for (size_t i = 0; SolveResult & result : range.Of(results)) {
        const auto clues = static_cast<uint8_t>(CountClues(part[i]));
        const solve::Outcome& outcome = outcomes[i++];
        result = {outcome.status, clues, outcome.depth, outcome.guesses};
      }
    };
  };
  return api::ForPuzzles(puzzles, solutions,
                         {{"solutions", solutions.size(), api::kOptional},
                          {"results", results.size(), api::kOptional}},
                         kFewToSolve, execution, make_work);
}

Error Count(std::span<const Grid> puzzles, std::span<CountResult> results,
            const CountOptions& options, const Execution& execution) {
  const uint64_t limit = options.limit;
  if (limit == 0 || limit > INT64_MAX) return api::Invalid("limit must be from 1 to 2^63 - 1");
  const auto make_work = [&](const std::stop_token& stop) {
    return [&, solver = MakeSolver(stop)](api::Range range, std::span<const Grid> part) mutable {
      std::vector<uint64_t> counts(range.size);
      solver.Count(part, limit + 1, counts);
      std::ranges::transform(counts, range.Of(results).begin(), [&](uint64_t count) {
        return CountResult{std::min(count, limit), count > limit};
      });
    };
  };
  return api::ForPuzzles(puzzles, {}, {{"results", results.size()}}, 1, execution, make_work);
}

Error Verify(std::span<const Grid> puzzles, std::span<const Grid> answers,
             std::span<VerifyResult> results, const Execution& execution) {
  if (Error error = api::CheckCells("answers", answers)) return error;
  const auto make_work = [&](const std::stop_token& stop) {
    return [&, solver = MakeSolver(stop)](api::Range range, std::span<const Grid> part) mutable {
      std::vector<solve::Outcome> outcomes(range.size);
      std::vector<Grid> solutions(range.size);
      solver.Solve(part, solve::Goal::kProveUnique, outcomes, solutions);
      for (size_t i = 0; i < range.size; ++i) {
        const Grid& answer = answers[range.begin + i];
        VerifyResult& result = results[range.begin + i];
        if (outcomes[i].status == Status::kUnique) {
          const int right = BlanksRight(answer, part[i], solutions[i]);
          result = {answer == solutions[i], static_cast<int8_t>(right)};
        } else {
          result = {.correct = Solves(answer, part[i])};
        }
      }
    };
  };
  return api::ForPuzzles(puzzles, {}, {{"answers", answers.size()}, {"results", results.size()}},
                         kFewToSolve, execution, make_work);
}

}  // namespace ninefold
