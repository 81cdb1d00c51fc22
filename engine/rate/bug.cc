// A bivalue universal grave is a board on which every group has two candidates. It has no solution
// or several, so of the extra candidates that keep a board from being one, at least one is true.

#include <algorithm>

#include "rate/locked_sets.h"
#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

struct Grave {
  Deduction step = StepOf(Technique::kBug);
  CandidateSet extras;
  int first_cell = 0;  // the first to be given an extra
};

// `crowded` holds the cells with more than two candidates.
std::optional<Grave> FindGrave(const Position& position, CellSet crowded) {
  Grave grave;
  Groups rest = position.groups();
  for (int turn = 0; turn < kUnits; ++turn) {
    const int unit = (BoxUnit(0) + turn) % kUnits;
    for (int digit = 1; digit <= 9; ++digit) {
      if (SizeOf(position.groups()[PlaceGroup(unit, digit)]) <= 2) continue;
      const CellSet suspects = position.places(digit) & kUnitSets[unit] & crowded;
      if (suspects.empty()) return std::nullopt;
      if (suspects.several()) continue;
      if (grave.step.extra_cells.empty()) grave.first_cell = suspects.lowest();
      grave.step.extra_cells |= suspects;
      grave.step.extra_digits.insert(digit);
      grave.extras[digit] |= suspects;
      RemoveMark(rest, MarkOf(suspects.lowest(), digit));
    }
  }
  for (int group = 0; group < kGroups; ++group) {
    const bool open_cell = IsCellGroup(group) && position.open().contains(group);
    if (SizeOf(rest[group]) != 2 && (rest[group] != 0 || open_cell)) return std::nullopt;
  }
  return grave;
}

// Leaves the cells that have extras with only those, and `kept`.
Deduction KeepExtras(const Position& position, const Grave& grave, DigitSet kept) {
  Deduction step = grave.step;
  for (const int digit : ~kept) {
    step.eliminations[digit] = (position.places(digit) & step.extra_cells) - grave.extras[digit];
  }
  return step;
}

Finding Typed(Deduction step, int type, int bonus) {
  if (step.eliminations.empty()) return std::nullopt;
  step.type = type;
  step.rating += bonus;
  return step;
}

Finding GraveType2(const Position& position, const Grave& grave) {
  Deduction step = grave.step;
  const int digit = step.extra_digits.lowest();
  step.eliminations[digit] = position.places(digit) & CommonPeers(step.extra_cells);
  return Typed(step, 2, 1);
}

Finding GraveType4(const Position& position, const Grave& grave, int unit) {
  DigitSet shared = ~grave.step.extra_digits;
  for (const int cell : grave.step.extra_cells) shared &= position.digits(cell);
  if (grave.step.extra_cells.size() != 2 || !shared.single()) return std::nullopt;
  Deduction step = KeepExtras(position, grave, shared);
  step.units = UnitBit(unit);
  step.set_digits = shared;
  return Typed(step, 4, 1);
}

Finding GraveType3(const Position& position, const Grave& grave, int unit) {
  std::array<uint8_t, 9> cells = kUnitCells[unit];
  std::sort(cells.begin(), cells.end(), [&](int left, int right) {
    return PeerRank(grave.first_cell, left) < PeerRank(grave.first_cell, right);
  });
  Choices choices;
  for (int index = 0; index < 9; ++index) {
    choices.masks[index] = position.digits(cells[index]).bits();
    if (position.bivalue().contains(cells[index])) choices.usable |= 1U << index;
  }

  Finding found;
  for (int size = 2; size <= 6 && !found; ++size) {
    AnyUnion(choices.masks, choices.usable, size - 1, size, 0,
             [&](unsigned chosen, unsigned covered) {
               Deduction step = grave.step;
               step.units = UnitBit(unit);
               step.set_digits = DigitSet::FromBits(covered);
               if (!(step.extra_digits - step.set_digits).empty()) return false;
               for (const int index : BitsOf(chosen)) step.set_cells.insert(cells[index]);
               for (const int digit : step.set_digits) {
                 step.eliminations[digit] =
                     (position.places(digit) & kUnitSets[unit]) - step.set_cells - step.extra_cells;
               }
               found = Typed(step, 3, size);
               return found.has_value();
             });
  }
  return found;
}

}  // namespace

Finding FindBug(const Position& position) {
  const CellSet crowded = position.open() - position.bivalue();
  if (CommonPeers(crowded).empty()) return std::nullopt;  // no type could use them
  const std::optional<Grave> grave = FindGrave(position, crowded);
  if (!grave) return std::nullopt;

  if (crowded.single()) return Typed(KeepExtras(position, *grave, {}), 1, 0);
  const bool one_extra = grave->step.extra_digits.single();
  Finding found = one_extra ? GraveType2(position, *grave) : std::nullopt;
  for (const int unit : BoxRowColumn(grave->first_cell)) {
    if (found || !(crowded - kUnitSets[unit]).empty()) continue;
    found = GraveType4(position, *grave, unit);
    if (!found && !one_extra) found = GraveType3(position, *grave, unit);
  }
  return found;
}

}  // namespace ninefold::rate
