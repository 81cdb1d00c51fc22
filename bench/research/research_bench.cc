#include <benchmark/benchmark.h>

#include <algorithm>

#include "inputs/puzzles.h"
#include "research/depth.h"
#include "research/neighbors.h"
#include "solve/solver.h"

namespace ninefold::research {
namespace {

void Measure(benchmark::State& state, decltype(TrialDepths) measure) {
  const std::vector<Grid> grids = inputs::Puzzles("sample.txt", 1000);
  std::vector<Candidates> puzzles(grids.size());
  std::ranges::transform(grids, puzzles.begin(), ToCandidates);
  std::vector<solve::Outcome> outcomes(grids.size());
  std::vector<Grid> solutions(grids.size());
  solve::Solver().Solve(grids, solve::Goal::kProveUnique, outcomes, solutions);
  std::vector<uint8_t> results(grids.size());
  while (state.KeepRunningBatch(grids.size())) {
    measure(puzzles, solutions, results, simd::BestTarget(), {});
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Measure, te_depth, TrialDepths);
BENCHMARK_CAPTURE(Measure, backdoor, BackdoorSizes);

void Neighbors(benchmark::State& state, Neighborhood neighborhood) {
  const std::vector<Grid> parents = inputs::Puzzles("sample.txt", 10);
  int64_t found = 0;
  while (state.KeepRunningBatch(parents.size())) {
    FindNeighbors(parents, neighborhood, [&](size_t, const Grid&) { ++found; });
  }
  state.SetItemsProcessed(state.iterations());
  state.counters["neighbors"] = {static_cast<double>(found), benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(Neighbors, remove_1_add_1, {1, 1, false});
BENCHMARK_CAPTURE(Neighbors, remove_1_add_1_minimal, {1, 1, true});
BENCHMARK_CAPTURE(Neighbors, remove_2_add_1, {2, 1, false});

}  // namespace
}  // namespace ninefold::research
