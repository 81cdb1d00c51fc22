#include "rate/locked_sets.h"
#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

Finding FindSubset(const Groups& groups, const std::array<Table, kUnits>& tables, UnitMask units,
                   int size) {
  Finding found;
  AnyUnit(units, [&](int unit) {
    return AnyLockedSet(groups, tables[unit], size, [&](const LockedSet& set) {
      found = Describe(groups, set);
      return true;
    });
  });
  return found;
}

// The hidden single, of the lowest digit, that a hidden set leaves in its unit.
int SingleLeftBy(const Groups& groups, const LockedSet& set) {
  for (const int group : set.table->bases) {
    const unsigned left = groups[group] & ~set.covers;
    if (SizeOf(left) == 1) return kMembers[group][std::countr_zero(left)];
  }
  return kNoMark;
}

}  // namespace

// In a unit with fewer open cells than these finders ask for, the set's complement is an easier
// set of the other sort.

Finding FindNakedSet(const Position& position, const Changes& changes, int size) {
  return FindSubset(position.groups(), kNakedTables,
                    changes.units & position.UnitsWithOpen(2 * size), size);
}

Finding FindHiddenSet(const Position& position, const Changes& changes, int size) {
  return FindSubset(position.groups(), kHiddenTables,
                    changes.units & position.UnitsWithOpen(2 * size + 1), size);
}

Finding FindDirectHiddenSet(const Position& position, const Changes& changes, int size) {
  const Groups& groups = position.groups();
  Finding found;
  // With one open cell to spare, a triple would only uncover a naked single, which comes first.
  AnyUnit(changes.units & position.UnitsWithOpen(size == 2 ? 3 : 5), [&](int unit) {
    return AnyLockedSet(groups, kHiddenTables[unit], size, [&](const LockedSet& set) {
      const int single = SingleLeftBy(groups, set);
      if (single == kNoMark) return false;
      found = Describe(groups, set);
      MakeDirect(*found, size == 2 ? Technique::kDirectHiddenPair : Technique::kDirectHiddenTriple,
                 single);
      return true;
    });
  });
  return found;
}

}  // namespace ninefold::rate
