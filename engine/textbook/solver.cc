#include "textbook/solver.h"

#include <algorithm>
#include <limits>

namespace ninefold::textbook {

void Solver::Solve(std::span<const Grid> puzzles, solve::Goal goal,
                   std::span<solve::Outcome> outcomes, std::span<Grid> solutions) const {
  for (size_t i = 0; i < puzzles.size() && !stop_.stop_requested(); ++i) {
    outcomes[i] = SolveOne(i, ToCandidates(puzzles[i]), goal, solutions);
  }
}

void Solver::Solve(std::span<const Candidates> puzzles, solve::Goal goal,
                   std::span<solve::Outcome> outcomes, std::span<Grid> solutions) const {
  for (size_t i = 0; i < puzzles.size() && !stop_.stop_requested(); ++i) {
    outcomes[i] = SolveOne(i, puzzles[i], goal, solutions);
  }
}

solve::Outcome Solver::SolveOne(size_t index, const Candidates& puzzle, solve::Goal goal,
                                std::span<Grid> solutions) const {
  if (!solutions.empty()) solutions[index] = Grid{};
  solve::Outcome outcome;
  Search search(puzzle, method_);
  while (outcome.status == Status::kUnsolvable || outcome.status == Status::kUnique) {
    const std::optional<Event> event = search.Step();
    if (!event || stop_.stop_requested()) break;
    if (observer_) observer_(index, *event, search);

    if (event->kind == Event::kPlace) {
      const bool guessed = !search.untried().back().empty();
      if (guessed && outcome.guesses < std::numeric_limits<uint32_t>::max()) ++outcome.guesses;
      outcome.depth = std::max<size_t>(outcome.depth, search.cells().size());
    } else if (event->kind == Event::kSolution && outcome.status == Status::kUnique) {
      outcome.status = Status::kMultiple;
    } else if (event->kind == Event::kSolution) {
      outcome.status = goal == solve::Goal::kFirstSolution ? Status::kSolved : Status::kUnique;
      if (!solutions.empty()) solutions[index] = search.grid();
    }
  }
  return outcome;
}

}  // namespace ninefold::textbook
