#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "board/random.h"
#include "inputs/puzzles.h"
#include "solve/solver.h"

namespace ninefold::solve {
namespace {

// The arguments are the rank of the vector target on this machine, and the batch size.
void SolveBatch(benchmark::State& state, const char* dataset, Goal goal) {
  const simd::Target target = simd::AvailableTargets()[state.range(0)];
  const size_t batch = state.range(1);
  const std::vector<Grid> puzzles = inputs::Puzzles(dataset, 4096);
  std::vector<Outcome> outcomes(batch);
  std::vector<Grid> solutions(batch);
  Solver solver(target);
  for ([[maybe_unused]] auto _ : state) {
    for (size_t first = 0; first < puzzles.size(); first += batch) {
      solver.Solve(std::span(puzzles).subspan(first, batch), goal, outcomes, solutions);
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(puzzles));
  state.SetLabel(std::string(Name(target)));
}

std::vector<std::vector<int64_t>> TargetsAndBatches() {
  const int targets = static_cast<int>(simd::AvailableTargets().size());
  return {benchmark::CreateDenseRange(0, targets - 1, 1), {1, 64, 4096}};
}

BENCHMARK_CAPTURE(SolveBatch, unique, "sample.txt", Goal::kProveUnique)
    ->ArgsProduct(TargetsAndBatches());
BENCHMARK_CAPTURE(SolveBatch, first, "sample.txt", Goal::kFirstSolution)
    ->ArgsProduct(TargetsAndBatches());

// Random clues with no visible clash: solvable or not, and now and then a trap for a branching
// rule.
Grid SparseGrid(int clues, Random& random) {
  Grid grid{};
  while (clues > 0) {
    const int cell = random.Below(kCells);
    const int digit = 1 + random.Below(9);
    bool free = grid[cell] == 0;
    for (const int peer : kPeers[cell]) free = free && grid[peer] != digit;
    if (!free) continue;
    grid[cell] = digit;
    --clues;
  }
  return grid;
}

void SlowestSparseGrid(benchmark::State& state) {
  Solver solver;
  const auto milliseconds = [&](const Grid& grid) {
    Outcome outcome;
    const auto start = std::chrono::steady_clock::now();
    solver.Solve({&grid, 1}, Goal::kProveUnique, {&outcome, 1});
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  };
  Random random(2027);
  double slowest = 0;
  for ([[maybe_unused]] auto _ : state) {
    const Grid grid = SparseGrid(8 + random.Below(17), random);
    // A new record is timed again, in case the machine was busy.
    if (milliseconds(grid) > slowest) slowest = std::max(slowest, milliseconds(grid));
  }
  state.counters["slowest_ms"] = slowest;
}
BENCHMARK(SlowestSparseGrid)->Iterations(1'000'000);

// The argument is the number of clues.
void CountSparseGrids(benchmark::State& state) {
  Random random(1);
  std::vector<Grid> grids(32);
  for (Grid& grid : grids) grid = SparseGrid(static_cast<int>(state.range(0)), random);
  std::vector<uint64_t> counts(grids.size());
  Solver solver;
  int64_t solutions = 0;
  for ([[maybe_unused]] auto _ : state) {
    solver.Count(grids, 1'000'000, counts);
    for (const uint64_t count : counts) solutions += static_cast<int64_t>(count);
  }
  state.SetItemsProcessed(solutions);
}
BENCHMARK(CountSparseGrids)->Arg(10)->Arg(17)->Arg(21);

void ListEmptyGrid(benchmark::State& state) {
  const Candidates empty = ToCandidates(Grid{});
  Solver solver;
  int64_t solutions = 0;
  for ([[maybe_unused]] auto _ : state) {
    solver.List({&empty, 1}, 100'000, [&](size_t, const Grid&) { ++solutions; });
  }
  state.SetItemsProcessed(solutions);
}
BENCHMARK(ListEmptyGrid);

}  // namespace
}  // namespace ninefold::solve
