// Batch calls on the lane kernel. See docs/kernel.md.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>

#include "board/grid.h"
#include "simd/target.h"
#include "solve/outcome.h"

namespace ninefold::solve {

// Owns the backtracking stacks, so keep one per thread and reuse it. A puzzle's results depend on
// that puzzle alone: not on its batch, nor on the target. Batches of a few hundred puzzles or more
// keep the lanes full.
//
// Once `stop` is requested, calls return promptly and their results mean nothing.
class Solver {
 public:
  explicit Solver(simd::Target target = simd::BestTarget(), const std::stop_token& stop = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  // `outcomes` has one entry per puzzle, and so has `solutions` unless it is empty. An unsolvable
  // puzzle's solution is all blanks.
  void Solve(std::span<const Grid> puzzles, Goal goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions = {});
  void Solve(std::span<const Candidates> puzzles, Goal goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions = {});

  // Sets each count to the smaller of `limit` and the number of solutions.
  void Count(std::span<const Grid> puzzles, uint64_t limit, std::span<uint64_t> counts);
  void Count(std::span<const Candidates> puzzles, uint64_t limit, std::span<uint64_t> counts);

  // Calls `visit` with a puzzle's index for each of its first `limit` solutions. Puzzles come in
  // order, and each one's solutions in an order that does not depend on `limit`.
  using Visitor = std::function<void(size_t puzzle, const Grid& solution)>;
  void List(std::span<const Candidates> puzzles, uint64_t limit, const Visitor& visit);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ninefold::solve
