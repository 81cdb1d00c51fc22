#include "research/measures.h"

#include <algorithm>
#include <vector>

#include "solve/solver.h"

namespace ninefold::research {

void MeasureDepths(std::span<const Candidates> puzzles, const Measures& measures,
                   simd::Target target, const std::stop_token& stop) {
  std::vector<solve::Outcome> outcomes(puzzles.size());
  std::vector<Grid> solutions(puzzles.size());
  solve::Solver(target, stop).Solve(puzzles, solve::Goal::kProveUnique, outcomes, solutions);
  for (size_t i = 0; i < measures.statuses.size(); ++i) measures.statuses[i] = outcomes[i].status;

  std::vector<size_t> positions;
  std::vector<Candidates> unique;
  for (size_t i = 0; i < puzzles.size(); ++i) {
    if (outcomes[i].status != Status::kUnique) continue;
    solutions[unique.size()] = solutions[i];
    unique.push_back(puzzles[i]);
    positions.push_back(i);
  }
  solutions.resize(unique.size());

  const auto fill = [&](std::span<int8_t> column, auto measure) {
    if (column.empty() || stop.stop_requested()) return;
    std::vector<uint8_t> values(unique.size());
    measure(unique, solutions, values, target, stop);
    std::ranges::fill(column, -1);
    for (size_t i = 0; i < values.size(); ++i)
      column[positions[i]] = static_cast<int8_t>(values[i]);
  };
  fill(measures.te_depths, TrialDepths);
  fill(measures.backdoors, BackdoorSizes);
}

}  // namespace ninefold::research
