#include <benchmark/benchmark.h>

#include <vector>

#include "inputs/puzzles.h"
#include "rate/rater.h"
#include "rate/transcript.h"

namespace ninefold::rate {
namespace {

// The arguments are the limit in tenths, and whether techniques are counted.
void RateSample(benchmark::State& state) {
  const std::vector<Grid> puzzles = inputs::Puzzles("sample.txt", 2048);
  std::vector<Rating> ratings(puzzles.size());
  std::vector<TechniqueCounts> counts(state.range(1) != 0 ? puzzles.size() : 0);
  Rater rater;
  for ([[maybe_unused]] auto _ : state) rater.Rate(puzzles, state.range(0), ratings, counts);
  state.SetItemsProcessed(state.iterations() * std::ssize(puzzles));
}
BENCHMARK(RateSample)->ArgsProduct({{12, 23, 49, kBeyondScale}, {0, 1}});

// A puzzle whose path is mostly dynamic chains, with and without inner patterns.
void RateExtreme(benchmark::State& state) {
  const std::vector<Grid> puzzles = {
      ParseGrid("..4.3.26....8......3..17..8.1.6.87.54....1....6.......67.....3...1...9.7..3....5.")
          .value_or(Grid{})};
  std::vector<Rating> ratings(1);
  Rater rater;
  for ([[maybe_unused]] auto _ : state) rater.Rate(puzzles, kBeyondScale, ratings);
}
BENCHMARK(RateExtreme)->Unit(benchmark::kMillisecond);

void ExplainSample(benchmark::State& state, decltype(PathAsText)* write) {
  const std::vector<Grid> puzzles = inputs::Puzzles("sample.txt", 256);
  Rater rater;
  for ([[maybe_unused]] auto _ : state) {
    for (const Grid& puzzle : puzzles) {
      benchmark::DoNotOptimize(write(ToString(puzzle), rater.Explain(puzzle), false));
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(puzzles));
}
BENCHMARK_CAPTURE(ExplainSample, text, PathAsText);
BENCHMARK_CAPTURE(ExplainSample, json, PathAsJson);

}  // namespace
}  // namespace ninefold::rate
