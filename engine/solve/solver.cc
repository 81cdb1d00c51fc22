#include "solve/solver.h"

#include <algorithm>
#include <vector>

#include "solve/batch_search.h"
#include "solve/counter.h"
#include "solve/wide_search.h"

namespace ninefold::solve {

struct Solver::State {
  State(simd::Target target, const std::stop_token& stop)
      : stop(stop), kernel(KernelFor(target)), batch(kernel, stop), wide(kernel, stop) {}

  // Most puzzles have no solution or one, and a batch settles those fastest.
  template <typename Puzzle>
  void Count(std::span<const Puzzle> puzzles, uint64_t limit, std::span<uint64_t> counts) {
    std::vector<Outcome> outcomes(puzzles.size());
    batch.Run(puzzles, limit > 1 ? Goal::kProveUnique : Goal::kFirstSolution, outcomes, {});
    for (size_t i = 0; i < puzzles.size(); ++i) {
      const Status status = outcomes[i].status;
      uint64_t count = status == Status::kUnsolvable ? 0 : status == Status::kMultiple ? 2 : 1;
      if (count == 2 && limit > 2) {
        Frame frame;
        LoadPuzzle(kernel, puzzles[i], frame);
        count = Counter{kernel, batch, wide, stop}.Count(frame, limit);
      }
      counts[i] = std::min(count, limit);
    }
  }

  std::stop_token stop;
  Kernel kernel;
  BatchSearch batch;
  WideSearch wide;
};

Solver::Solver(simd::Target target, const std::stop_token& stop)
    : state_(std::make_unique<State>(target, stop)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::Solve(std::span<const Grid> puzzles, Goal goal, std::span<Outcome> outcomes,
                   std::span<Grid> solutions) {
  state_->batch.Run(puzzles, goal, outcomes, solutions);
}

void Solver::Solve(std::span<const Candidates> puzzles, Goal goal, std::span<Outcome> outcomes,
                   std::span<Grid> solutions) {
  state_->batch.Run(puzzles, goal, outcomes, solutions);
}

void Solver::Count(std::span<const Grid> puzzles, uint64_t limit, std::span<uint64_t> counts) {
  state_->Count(puzzles, limit, counts);
}

void Solver::Count(std::span<const Candidates> puzzles, uint64_t limit,
                   std::span<uint64_t> counts) {
  state_->Count(puzzles, limit, counts);
}

void Solver::List(std::span<const Candidates> puzzles, uint64_t limit, const Visitor& visit) {
  if (limit == 0) return;
  std::vector<Outcome> outcomes(puzzles.size());
  std::vector<Grid> solutions(puzzles.size());
  Solve(puzzles, Goal::kProveUnique, outcomes, solutions);
  for (size_t i = 0; i < puzzles.size(); ++i) {
    if (outcomes[i].status == Status::kUnique) visit(i, solutions[i]);
    if (outcomes[i].status != Status::kMultiple) continue;
    state_->wide.Run(ToFrame(puzzles[i]), limit, [&](const Frame& solved) {
      state_->kernel.store(solved, solutions[i]);
      visit(i, solutions[i]);
    });
  }
}

}  // namespace ninefold::solve
