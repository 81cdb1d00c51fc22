// Naked sets, hidden sets and fish are one argument. Take a 9x9 table of marks whose rows (bases)
// and columns (covers) are all groups. If N bases have members in only N covers, they use those
// covers up, and the covers' other members go.
#pragma once

#include <array>
#include <cstdint>

#include "rate/groups.h"

namespace ninefold::rate {

struct Table {
  std::array<uint16_t, 9> bases;
  std::array<uint16_t, 9> covers;
};

// By unit: cells against digits, and digits against cells.
inline constexpr auto kNakedTables = [] {
  std::array<Table, kUnits> tables{};
  for (int unit = 0; unit < kUnits; ++unit) {
    for (int index = 0; index < 9; ++index) {
      tables[unit].bases[index] = CellGroup(kUnitCells[unit][index]);
      tables[unit].covers[index] = PlaceGroup(unit, index + 1);
    }
  }
  return tables;
}();

inline constexpr auto kHiddenTables = [] {
  std::array<Table, kUnits> tables{};
  for (int unit = 0; unit < kUnits; ++unit) {
    tables[unit] = {kNakedTables[unit].covers, kNakedTables[unit].bases};
  }
  return tables;
}();

// By digit - 1: columns against rows. Nine places on: rows against columns.
inline constexpr auto kFishTables = [] {
  std::array<Table, 18> tables{};
  for (int digit = 1; digit <= 9; ++digit) {
    for (int line = 0; line < 9; ++line) {
      tables[digit - 1].bases[line] = PlaceGroup(ColumnUnit(line), digit);
      tables[digit - 1].covers[line] = PlaceGroup(RowUnit(line), digit);
    }
    tables[digit + 8] = {tables[digit - 1].covers, tables[digit - 1].bases};
  }
  return tables;
}();

// Nine masks, of which `usable` may be chosen.
struct Choices {
  std::array<uint16_t, 9> masks;
  unsigned usable = 0;
};

// The bases of a table that have from 2 to `size` members.
inline Choices ChoicesOf(const Groups& groups, const Table& table, int size) {
  Choices choices;
  for (int index = 0; index < 9; ++index) {
    choices.masks[index] = groups[table.bases[index]];
    const bool fits = static_cast<unsigned>(SizeOf(choices.masks[index]) - 2) <= size - 2U;
    choices.usable |= static_cast<unsigned>(fits) << index;
  }
  return choices;
}

// Calls `visit(chosen, covered)` for each way to choose `count` masks that, with `covered`, have
// `size` bits in all, until it returns true. `chosen` ascends.
template <typename Visit>
bool AnyUnion(const std::array<uint16_t, 9>& masks, unsigned usable, int count, int size,
              unsigned covered, const Visit& visit, unsigned chosen = 0) {
  if (count == 0) return SizeOf(covered) == size && visit(chosen, covered);
  unsigned fitting = 0;
  for (const int index : BitsOf(usable)) {
    const unsigned wider = covered | masks[index];
    if (SizeOf(wider) > size) continue;
    if (SizeOf(fitting) >= count - 1 &&
        AnyUnion(masks, fitting, count - 1, size, wider, visit, chosen | 1U << index)) {
      return true;
    }
    fitting |= 1U << index;
  }
  return false;
}

struct LockedSet {
  const Table* table;
  unsigned bases;
  unsigned covers;

  template <typename Visit>
  void ForEachVictim(const Groups& groups, Visit visit) const {
    for (const int cover : BitsOf(covers)) {
      const int group = table->covers[cover];
      for (const int index : BitsOf(groups[group] & ~bases)) visit(kMembers[group][index]);
    }
  }
};

// Calls `visit(set)` for each set of `size` that has a victim, until it returns true.
template <typename Visit>
bool AnyLockedSet(const Groups& groups, const Table& table, int size, Visit visit) {
  const Choices choices = ChoicesOf(groups, table, size);
  if (SizeOf(choices.usable) < size) return false;
  return AnyUnion(choices.masks, choices.usable, size, size, 0,
                  [&](unsigned bases, unsigned covers) {
                    unsigned reached = 0;
                    for (const int cover : BitsOf(covers)) reached |= groups[table.covers[cover]];
                    return reached != bases && visit(LockedSet{&table, bases, covers});
                  });
}

// The step that a set from any of the tables above stands for.
Deduction Describe(const Groups& groups, const LockedSet& set);

// Fish are taken column bases first, then by their bases, and only then by digit.
inline unsigned FishOrder(const LockedSet& fish) {
  const auto table = static_cast<unsigned>(fish.table - kFishTables.data());
  return table / 9 << 16 | fish.bases << 4 | table % 9;
}

}  // namespace ninefold::rate
