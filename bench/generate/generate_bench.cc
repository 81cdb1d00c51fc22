#include <benchmark/benchmark.h>

#include <vector>

#include "generate/generator.h"
#include "generate/minimizer.h"

namespace ninefold::generate {
namespace {

void Generate(benchmark::State& state, const Request& request, Detail detail) {
  Generator generator(MakePlan(request).value());
  std::vector<Generated> puzzles(request.count);
  uint64_t first = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    generator.Make(first, detail, puzzles);
    first += puzzles.size();
  }
  state.SetItemsProcessed(static_cast<int64_t>(first));
}
BENCHMARK_CAPTURE(Generate, grids, {.count = 4096}, Detail::kSolution);
BENCHMARK_CAPTURE(Generate, one, {.count = 1}, Detail::kPuzzle);
BENCHMARK_CAPTURE(Generate, unrated, {.count = 4096}, Detail::kPuzzle);
BENCHMARK_CAPTURE(Generate, rated, {.count = 4096}, Detail::kRating);
BENCHMARK_CAPTURE(Generate, symmetric, (Request{.count = 4096, .symmetry = "rotate180"}),
                  Detail::kPuzzle);
BENCHMARK_CAPTURE(Generate, easy, (Request{.count = 1024, .level = "easy"}), Detail::kRating);
BENCHMARK_CAPTURE(Generate, medium, (Request{.count = 1024, .level = "medium"}), Detail::kRating);
BENCHMARK_CAPTURE(Generate, hard, (Request{.count = 1024, .level = "hard"}), Detail::kRating);
BENCHMARK_CAPTURE(Generate, diabolical, (Request{.count = 1024, .level = "diabolical"}),
                  Detail::kRating);
BENCHMARK_CAPTURE(Generate, extreme, (Request{.count = 4, .level = "extreme"}), Detail::kRating);
BENCHMARK_CAPTURE(Generate, clues20, (Request{.count = 16, .clues = "20"}), Detail::kPuzzle);

void Minimize(benchmark::State& state, const char* clues, bool check) {
  std::vector<Grid> puzzles;
  for (const Generated& made :
       GenerateSet(MakePlan({.count = 4096, .clues = clues}).value(), Detail::kPuzzle)) {
    puzzles.push_back(made.puzzle);
  }
  std::vector<Minimized> results(puzzles.size());
  Minimizer minimizer;
  for ([[maybe_unused]] const auto iteration : state) {
    check ? minimizer.Check(puzzles, results) : minimizer.Minimize(puzzles, 1, 0, results);
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(puzzles));
}
BENCHMARK_CAPTURE(Minimize, from_35_clues, "35", false);
BENCHMARK_CAPTURE(Minimize, check_minimal, "", true);

}  // namespace
}  // namespace ninefold::generate
