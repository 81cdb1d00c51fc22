// The finders of every technique but the chains. Each gives the step that Sudoku Explainer would
// take, provided that all the finders before it have found nothing. `changes` is where the position
// differs from the last one in which this finder found nothing.
//
// The comments say what the fields of the Deduction hold.
#pragma once

#include <optional>

#include "rate/deduction.h"
#include "rate/position.h"

namespace ninefold::rate {

using Finding = std::optional<Deduction>;

// A step with its technique's lowest rating, and nothing else yet.
inline Deduction StepOf(Technique technique) {
  Deduction deduction;
  deduction.technique = technique;
  deduction.rating = Info(technique).lowest;
  return deduction;
}

// A direct technique places the hidden single that a pattern uncovers, and removes nothing.
inline void MakeDirect(Deduction& pattern, Technique technique, int mark) {
  pattern.technique = technique;
  pattern.rating = Info(technique).lowest;
  pattern.placement = CandidateOf(mark);
  pattern.eliminations = {};
}

// singles.cc. These need no Position::Refresh().

// `units`: where the digit is alone.
Finding FindFullHouse(const Position& position);
Finding FindHiddenSingle(const Position& position);
Finding FindNakedSingle(const Position& position);
// Places singles rated up to `limit`, many at a time, until none is left (but for full houses,
// when `limit` is below 1.5). Any order ends in the same position, and no direct technique would
// have changed it, so a path that has already needed `limit` may take this short cut.
void PlaceSingles(Position& position, Tenths limit);

// locked_digits.cc. In `units`, `digits` is confined to `cells`, which lie in `cross_units`.

Finding FindDirectPointing(const Position& position, const Changes& changes);
Finding FindPointingOrClaiming(const Position& position, const Changes& changes);

// subsets.cc. In `units`, `digits` fill `cells`.

Finding FindNakedSet(const Position& position, const Changes& changes, int size);
Finding FindHiddenSet(const Position& position, const Changes& changes, int size);
Finding FindDirectHiddenSet(const Position& position, const Changes& changes, int size);

// fish.cc. In `units`, `digits` is confined to `cells`, which lie in `cross_units`.
Finding FindFish(const Position& position, const Changes& changes, int size);

// wings.cc. `extra_cells` is the pivot, with `digits`. `cells` are the pincers, which share
// `extra_digits`.

Finding FindXyWing(const Position& position, const Changes& changes);
Finding FindXyzWing(const Position& position, const Changes& changes);

// unique_loops.cc. `cells` all hold `digits`, and `extra_cells` hold `extra_digits` too. Types 3
// and 4 work in `units`. In type 4, `set_digits` has no other place there.
Finding FindUniqueLoop(const Position& position, const Changes& changes);

// bug.cc. Without `extra_digits` in `extra_cells`, the board would be a grave. The other fields are
// those of a unique loop.
Finding FindBug(const Position& position);

// aligned_exclusion.cc. `cells` are aligned, and `extra_cells` are the peers that they can empty.

Finding FindAlignedPair(const Position& position);
Finding FindAlignedTriple(const Position& position, const Changes& changes);

}  // namespace ninefold::rate
