#pragma once

#include <cstdint>

#include "ninefold/types.h"

namespace ninefold::solve {

enum class Goal : uint8_t {
  kProveUnique,    // gives kUnique, kMultiple or kUnsolvable
  kFirstSolution,  // gives kSolved or kUnsolvable
};

struct Outcome {
  uint32_t guesses = 0;  // branching decisions
  uint8_t depth = 0;     // the deepest stack reached
  Status status = Status::kUnsolvable;

  bool operator==(const Outcome&) const = default;
};

// How far a search has come.
struct Findings {
  Grid solution{};  // the first one found
  uint32_t guesses = 0;
  uint8_t depth = 0;
  uint8_t found = 0;
};

// The solutions after which a search for `goal` can stop.
constexpr int SolutionsWanted(Goal goal) { return goal == Goal::kProveUnique ? 2 : 1; }

constexpr Status StatusOf(Goal goal, int found) {
  if (found == 0) return Status::kUnsolvable;
  if (goal == Goal::kFirstSolution) return Status::kSolved;
  return found == 1 ? Status::kUnique : Status::kMultiple;
}

}  // namespace ninefold::solve
