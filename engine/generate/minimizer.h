// Removes redundant clues, or tests for them.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "generate/clue_symmetry.h"
#include "solve/solver.h"

namespace ninefold::generate {

struct Minimized {
  Status status = Status::kUnsolvable;  // kUnique, kMultiple or kUnsolvable
  bool was_minimal = false;             // false unless the puzzle is unique
  Grid puzzle{};                        // unchanged unless the puzzle is unique
};

// With a symmetry, the clues of an orbit go together or not at all, and a puzzle is minimal when
// no orbit's clues can go. Keep one per thread. Once `stop` is requested, calls return promptly and
// their results mean nothing.
class Minimizer {
 public:
  explicit Minimizer(Symmetry symmetry = Symmetry::kNone, simd::Target target = simd::BestTarget(),
                     const std::stop_token& stop = {})
      : orbits_(symmetry), solver_(target, stop), stop_(stop) {}

  // The order of removal for puzzles[i] depends only on `seed` and `first_index` + i.
  void Minimize(std::span<const Grid> puzzles, uint64_t seed, uint64_t first_index,
                std::span<Minimized> results);
  // Sets only `status` and `was_minimal`, and so can stop at the first redundant clue.
  void Check(std::span<const Grid> puzzles, std::span<Minimized> results);

 private:
  void Run(std::span<const Grid> puzzles, uint64_t seed, uint64_t first_index, bool to_the_end,
           std::span<Minimized> results);

  Orbits orbits_;
  solve::Solver solver_;
  std::stop_token stop_;
};

}  // namespace ninefold::generate
