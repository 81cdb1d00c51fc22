// The textbook search behind the same batch calls as the kernel.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>
#include <utility>

#include "solve/solver.h"
#include "textbook/search.h"

namespace ninefold::textbook {

// Sees each event of the puzzle at index `puzzle`, with the search as the event left it.
using Observer = std::function<void(size_t puzzle, const Event& event, const Search& search)>;

// As solve::Solver. A guess is a digit placed while its cell has others untried, and the depth
// counts every cell on the stack, forced ones too.
class Solver {
 public:
  explicit Solver(Method method, std::stop_token stop = {}, Observer observer = {})
      : method_(method), stop_(std::move(stop)), observer_(std::move(observer)) {}

  void Solve(std::span<const Grid> puzzles, solve::Goal goal, std::span<solve::Outcome> outcomes,
             std::span<Grid> solutions = {}) const;
  void Solve(std::span<const Candidates> puzzles, solve::Goal goal,
             std::span<solve::Outcome> outcomes, std::span<Grid> solutions = {}) const;

 private:
  solve::Outcome SolveOne(size_t index, const Candidates& puzzle, solve::Goal goal,
                          std::span<Grid> solutions) const;

  Method method_;
  std::stop_token stop_;
  Observer observer_;
};

}  // namespace ninefold::textbook
