#include <benchmark/benchmark.h>

#include "inputs/puzzles.h"
#include "solve/solver.h"
#include "symmetry/class_set.h"
#include "symmetry/minlex.h"
#include "symmetry/transformation.h"

namespace ninefold::symmetry {
namespace {

// Different isomorphs, so that the branch predictor cannot learn them.
std::vector<Grid> Isomorphs(size_t count, bool solved) {
  std::vector<Grid> grids = inputs::Puzzles("sample.txt", count);
  if (solved) {
    std::vector<solve::Outcome> outcomes(count);
    solve::Solver().Solve(std::vector(grids), solve::Goal::kFirstSolution, outcomes, grids);
  }
  Random random(1);
  for (Grid& grid : grids) grid = Transformation::Draw(random)(grid);
  return grids;
}

void Canon(benchmark::State& state, bool solved) {
  const std::vector<Grid> grids = Isomorphs(20'000, solved);
  std::vector<Grid> forms(grids.size());
  while (state.KeepRunningBatch(grids.size())) Minlex(grids, forms);
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Canon, puzzles, false);
BENCHMARK_CAPTURE(Canon, solved_grids, true);

void Augment(benchmark::State& state) {
  const Grid puzzle = inputs::Puzzles("sample.txt", 1)[0];
  for (uint64_t copy = 0; state.KeepRunning(); ++copy) {
    Grid isomorph = Transformation::ForCopy(1, 0, copy)(puzzle);
    benchmark::DoNotOptimize(isomorph);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(Augment);

// The isomorphs stand in for as many different forms.
void AddClasses(benchmark::State& state) {
  const std::vector<Grid> forms = Isomorphs(500'000, false);
  // About a chunk at a time, as in dedupe: a call's scratch space grows with its forms.
  std::vector<int64_t> classes(1000);
  while (state.KeepRunningBatch(forms.size())) {
    ClassSet set;
    for (size_t first = 0; first < forms.size(); first += classes.size())
      set.Add({&forms[first], classes.size()}, first, classes);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(AddClasses);

}  // namespace
}  // namespace ninefold::symmetry
