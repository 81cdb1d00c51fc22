#pragma once

#include <bitset>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "board/grid.h"
#include "solve/solver.h"

namespace ninefold::research {

// Finds the clues that each give a puzzle exactly one solution. Those are the candidates that lie
// in exactly one of its solutions, so most are never tested: every solution met on the way speaks
// for dozens of candidates, and two solutions rule one out.
class Completer {
 public:
  struct Task {
    Grid puzzle;
    int first_cell = 0;        // only blanks from here on are tried
    Candidates completions{};  // the result
  };

  Completer(solve::Solver& solver, std::stop_token stop)
      : solver_(solver), stop_(std::move(stop)) {}

  // A few hundred tasks keep the solver's lanes full.
  void Run(std::span<Task> tasks);

 private:
  // What is known of one task.
  struct Progress {
    Candidates puzzle;     // without the candidates found to be in no solution
    Candidates undecided;  // perhaps a completion
    Candidates seen;       // in some solution
    std::bitset<4096> solution_hashes;
    int cell;  // those before it are decided
  };
  // The question "how many solutions have one of these digits here?"
  struct Probe {
    size_t task;
    int cell;
    DigitSet digits;
  };

  void ListFirstSolutions(std::span<Task> tasks);
  bool AskProbes();
  void TakeAnswers(std::span<Task> tasks);

  solve::Solver& solver_;
  std::stop_token stop_;
  std::vector<Progress> progress_;
  std::vector<size_t> unfinished_;
  std::vector<Probe> probes_;
  std::vector<Candidates> puzzles_;
  std::vector<solve::Outcome> outcomes_;
  std::vector<Grid> solutions_;
};

// Each blank's digits that clash with no clue.
Candidates LegalAdditions(const Grid& puzzle);

}  // namespace ninefold::research
