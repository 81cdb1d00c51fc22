#include <benchmark/benchmark.h>

#include "inputs/puzzles.h"
#include "textbook/solver.h"

namespace ninefold::textbook {
namespace {

void ProveUnique(benchmark::State& state, Method method) {
  const std::vector<Grid> puzzles = inputs::Puzzles("sample.txt", 20);
  std::vector<solve::Outcome> outcomes(puzzles.size());
  const Solver solver(method);
  while (state.KeepRunningBatch(puzzles.size())) {
    solver.Solve(puzzles, solve::Goal::kProveUnique, outcomes);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(ProveUnique, backtrack, Method::kBacktrack);
BENCHMARK_CAPTURE(ProveUnique, fewest, Method::kFewest);

}  // namespace
}  // namespace ninefold::textbook
