#include "solve/long_search.h"

#include <algorithm>

#include "solve/learning_search.h"
#include "solve/wide_search.h"

namespace ninefold::solve {
namespace {

constexpr uint64_t kFirstBudget = 12'000'000;
constexpr uint64_t kBudgetGrowth = 4;
constexpr uint64_t kEffortPerLearningGuess = 60'000;

}  // namespace

void FinishLongSearch(const Frame& puzzle, std::span<const Frame* const> stack, int wanted,
                      Findings& findings, const Kernel& kernel, const std::stop_token& stop) {
  const auto charge = [&](uint64_t guesses, int depth) {
    findings.guesses += guesses;
    findings.depth = std::max<int>(findings.depth, depth);
  };
  const auto take_solution = [&](const Frame& solved) {
    if (findings.found++ == 0) kernel.store(solved, findings.solution);
  };
  WideSearch wide(kernel, stop);
  wide.Start(stack);
  for (uint64_t budget = kFirstBudget; !stop.stop_requested(); budget *= kBudgetGrowth) {
    wide.Continue(wanted - findings.found, budget, take_solution);
    if (findings.found == wanted || wide.exhausted()) break;
    const LearnedResult learned =
        SearchWithLearning(CandidatesOf(puzzle), wanted, budget / kEffortPerLearningGuess, stop);
    charge(learned.guesses, learned.depth);
    if (!learned.finished) continue;
    findings.found = learned.found;
    findings.solution = learned.solution;
    break;
  }
  charge(wide.progress().guesses, wide.progress().deepest);
}

}  // namespace ninefold::solve
