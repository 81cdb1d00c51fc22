#include "rate/locked_sets.h"

#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

UnitMask UnitsOfGroups(const std::array<uint16_t, 9>& groups, unsigned chosen) {
  UnitMask units = 0;
  for (const int index : BitsOf(chosen)) {
    if (!IsCellGroup(groups[index])) units |= UnitBit(UnitOfGroup(groups[index]));
  }
  return units;
}

Technique TechniqueOf(const LockedSet& set) {
  using enum Technique;
  const int size = SizeOf(set.bases) - 2;
  if (IsCellGroup(set.table->bases[0]))
    return std::array{kNakedPair, kNakedTriple, kNakedQuad}[size];
  if (IsCellGroup(set.table->covers[0])) {
    return std::array{kHiddenPair, kHiddenTriple, kHiddenQuad}[size];
  }
  return std::array{kXWing, kSwordfish, kJellyfish}[size];
}

}  // namespace

Deduction Describe(const Groups& groups, const LockedSet& set) {
  Deduction deduction = StepOf(TechniqueOf(set));
  for (const int base : BitsOf(set.bases)) {
    const int group = set.table->bases[base];
    for (const int index : BitsOf(groups[group])) {
      deduction.cells.insert(CellOf(kMembers[group][index]));
      deduction.digits.insert(DigitOf(kMembers[group][index]));
    }
  }
  deduction.units = UnitsOfGroups(set.table->bases, set.bases);
  (deduction.units == 0 ? deduction.units : deduction.cross_units) =
      UnitsOfGroups(set.table->covers, set.covers);
  set.ForEachVictim(groups,
                    [&](int mark) { deduction.eliminations[DigitOf(mark)].insert(CellOf(mark)); });
  return deduction;
}

}  // namespace ninefold::rate
