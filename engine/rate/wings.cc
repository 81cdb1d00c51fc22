#include <algorithm>
#include <utility>

#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

// The wing on `pivot` whose pincers come first among its peers.
Finding FindWingOn(const Position& position, int pivot, Technique technique) {
  const DigitSet digits = position.digits(pivot);
  const bool xyz = technique == Technique::kXyzWing;
  Finding found;
  std::pair<int, int> found_ranks;
  CellSet sharing_one;
  CellSet sharing_two;
  for (const int digit : digits) {
    sharing_two |= sharing_one & position.places(digit);
    sharing_one |= position.places(digit);
  }
  CellSet others =
      position.bivalue() & kPeers[pivot] & (xyz ? sharing_two : sharing_one - sharing_two);
  if (!others.several()) return found;
  for (const int first : CellSet(others)) {
    others.erase(first);
    for (const int second : others) {
      const DigitSet shared = position.digits(first) & position.digits(second);
      const DigitSet all = position.digits(first) | position.digits(second);
      if ((xyz ? all : all - shared) != digits || !shared.single()) continue;

      CellSet victims = position.places(shared.lowest()) & kPeers[first] & kPeers[second];
      if (xyz) victims &= kPeers[pivot];
      if (victims.empty()) continue;
      const std::pair<int, int> ranks =
          std::minmax({PeerRank(pivot, first), PeerRank(pivot, second)});
      if (found && found_ranks < ranks) continue;
      found_ranks = ranks;
      found = StepOf(technique);
      found->extra_cells = CellSet::Of(pivot);
      found->digits = digits;
      found->cells = CellSet::Of(first) | CellSet::Of(second);
      found->extra_digits = shared;
      found->eliminations[shared.lowest()] = victims;
    }
  }
  return found;
}

Finding FindWing(const Position& position, const Changes& changes, CellSet pivots,
                 Technique technique) {
  CellSet touched = changes.cells;
  for (const int pincer : position.bivalue() & changes.cells) touched |= kPeers[pincer];
  for (const int pivot : pivots& touched) {
    if (Finding found = FindWingOn(position, pivot, technique)) return found;
  }
  return std::nullopt;
}

}  // namespace

Finding FindXyWing(const Position& position, const Changes& changes) {
  return FindWing(position, changes, position.bivalue(), Technique::kXyWing);
}

Finding FindXyzWing(const Position& position, const Changes& changes) {
  return FindWing(position, changes, position.trivalue(), Technique::kXyzWing);
}

}  // namespace ninefold::rate
