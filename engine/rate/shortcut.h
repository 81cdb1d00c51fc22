// Shows that the rest of a path cannot raise its rating, without walking it.
//
// Removing candidates never spoils a locked set, a wing or a static chain: either it survives, or
// an easier step does its work. So if such steps, taken in any order and many at a time, finish the
// puzzle within some rating, then every board on the true path has a step within that rating too.
// Uniqueness patterns and cycles can be spoilt, so they are left out, and a failure shows nothing.
#pragma once

#include <optional>

#include "rate/ladder.h"
#include "rate/sweep.h"

namespace ninefold::rate {

class Shortcut {
 public:
  // The finders up to this rating are those that cannot be spoilt and are cheap.
  static constexpr Tenths kPatterns = Info(Technique::kXyzWing).highest;
  // From here up, no finder before the static chains can raise a rating.
  static constexpr Tenths kLowest = Info(Technique::kXChain).lowest;

  // Call this before each puzzle.
  void Begin() { ahead_.reset(); }

  // Whether `position` can be finished within `rating`, which is kLowest or more and never falls.
  bool Finishes(const Position& position, Tenths rating);

 private:
  template <Links kLinks>
  bool RemoveByChains(Tenths rating);

  std::optional<Position> ahead_;  // where the last attempt stopped
  Ladder patterns_{{}};
  LinkGraph graph_;
  ByWidth<Sweep> sweeps_;
};

}  // namespace ninefold::rate
