// The shared library on one thread. The argument is the number of puzzles in each call.
#include <benchmark/benchmark.h>

#include "inputs/puzzles.h"
#include "ninefold/ninefold.h"
#include "ninefold/ninefold.hpp"

namespace ninefold {
namespace {

constexpr size_t kPuzzles = 16'384;

// `call` takes some puzzles and room for as many grids, and returns whether it failed.
template <typename Call>
void Calls(benchmark::State& state, const Call& call) {
  const std::vector<Grid> puzzles = inputs::Puzzles("sample.txt", kPuzzles);
  const size_t size = state.range(0);
  std::vector<Grid> grids(size);
  for (size_t first = 0; state.KeepRunningBatch(size); first = (first + size) % kPuzzles) {
    if (call(std::span(puzzles).subspan(first, size), std::span(grids))) {
      state.SkipWithError("the call failed");
    }
  }
  state.SetItemsProcessed(state.iterations());
}

void SolveFromC(benchmark::State& state) {
  std::vector<ninefold_solve_result> results(state.range(0));
  const ninefold_solve_options options = {.threads = 1, .first = false};
  Calls(state, [&](auto puzzles, auto grids) {
    return ninefold_solve(reinterpret_cast<const ninefold_grid*>(puzzles.data()), puzzles.size(),
                          reinterpret_cast<ninefold_grid*>(grids.data()), results.data(), &options,
                          nullptr);
  });
}
BENCHMARK(SolveFromC)->Arg(1)->Arg(64)->Arg(kPuzzles);

void Solving(benchmark::State& state) {
  Calls(state, [](auto puzzles, auto grids) { return Solve(puzzles, grids, {}, {}, {1}); });
}
BENCHMARK(Solving)->Arg(1)->Arg(kPuzzles);

void Counting(benchmark::State& state) {
  std::vector<CountResult> results(state.range(0));
  Calls(state, [&](auto puzzles, auto) { return Count(puzzles, results, {}, {1}); });
}
BENCHMARK(Counting)->Arg(1)->Arg(kPuzzles);

void RatingUpToHard(benchmark::State& state) {
  std::vector<Rating> ratings(state.range(0));
  Calls(state, [&](auto puzzles, auto) { return Rate(puzzles, ratings, {4.9}, {1}); });
}
BENCHMARK(RatingUpToHard)->Arg(1)->Arg(1024);

void Generating(benchmark::State& state) {
  uint64_t seed = 0;
  size_t made = 0;
  Calls(state, [&](auto, auto grids) { return Generate(grids, {}, {}, made, {++seed}, {1}); });
}
BENCHMARK(Generating)->Arg(1)->Arg(4096);

void Minimizing(benchmark::State& state) {
  Calls(state, [](auto puzzles, auto grids) { return Minimize(puzzles, grids, {}, {}, {1}); });
}
BENCHMARK(Minimizing)->Arg(1)->Arg(4096);

void Canonicalizing(benchmark::State& state) {
  Calls(state, [](auto puzzles, auto grids) { return Canon(puzzles, grids, {}, {1}); });
}
BENCHMARK(Canonicalizing)->Arg(1)->Arg(kPuzzles);

}  // namespace
}  // namespace ninefold
