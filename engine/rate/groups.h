// The candidates of a board, seen as 324 groups in each of which exactly one candidate is true: the
// digits of a cell, and the places of a digit in a unit. A group is a mask of nine bits.
//
// A *mark* is a candidate's number, 9 * cell + digit - 1.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "rate/deduction.h"

namespace ninefold::rate {

// The positions of a mask's set bits, ascending.
struct BitsOf {
  struct Iterator {
    uint64_t rest;
    constexpr int operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr explicit BitsOf(uint64_t mask) : mask(mask) {}
  constexpr Iterator begin() const { return {mask}; }
  static constexpr Iterator end() { return {0}; }

  uint64_t mask;
};

inline constexpr unsigned kWholeGroup = 0x1FF;
constexpr int SizeOf(unsigned members) { return DigitSet::FromBits(members).size(); }

inline constexpr int kMarks = 729;
inline constexpr int kNoMark = kMarks;

constexpr int MarkOf(int cell, int digit) { return 9 * cell + digit - 1; }
constexpr int CellOf(int mark) { return mark / 9; }
constexpr int DigitOf(int mark) { return mark % 9 + 1; }
constexpr Candidate CandidateOf(int mark) {
  return {static_cast<uint8_t>(CellOf(mark)), static_cast<uint8_t>(DigitOf(mark))};
}

// A statement that a mark is true (on) or false (off).
struct Literal {
  uint16_t mark = kNoMark;
  bool on = false;

  static constexpr Literal On(int mark) { return {static_cast<uint16_t>(mark), true}; }
  static constexpr Literal Off(int mark) { return {static_cast<uint16_t>(mark), false}; }
  constexpr Literal operator!() const { return {mark, !on}; }
  constexpr int index() const { return 2 * mark + (on ? 1 : 0); }
};

inline constexpr int kGroups = kCells + 9 * kUnits;
// A solved cell or digit leaves its groups empty.
using Groups = std::array<uint16_t, kGroups>;

constexpr int CellGroup(int cell) { return cell; }
constexpr int PlaceGroup(int unit, int digit) { return kCells + 9 * unit + digit - 1; }
constexpr bool IsCellGroup(int group) { return group < kCells; }
constexpr int UnitOfGroup(int group) { return (group - kCells) / 9; }

// The mark behind each bit of a group.
inline constexpr auto kMembers = [] {
  std::array<std::array<uint16_t, 9>, kGroups> members{};
  for (int index = 0; index < 9; ++index) {
    for (int cell = 0; cell < kCells; ++cell) members[cell][index] = MarkOf(cell, index + 1);
    for (int unit = 0; unit < kUnits; ++unit) {
      for (int digit = 1; digit <= 9; ++digit) {
        members[PlaceGroup(unit, digit)][index] = MarkOf(kUnitCells[unit][index], digit);
      }
    }
  }
  return members;
}();

// A mark's four groups, in the order in which chains follow them: cell, box, row, column.
inline constexpr int kKinds = 4;
inline constexpr int kCellKind = 0;

inline constexpr auto kKindOfGroup = [] {
  std::array<uint8_t, kGroups> kinds{};
  for (int group = kCells; group < kGroups; ++group) {
    kinds[group] = std::array{2, 3, 1}[UnitOfGroup(group) / 9];
  }
  return kinds;
}();

struct Membership {
  std::array<uint16_t, kKinds> group;
  std::array<uint16_t, kKinds> bit;
};

inline constexpr auto kMemberships = [] {
  std::array<Membership, kMarks> all{};
  for (int group = 0; group < kGroups; ++group) {
    const int kind = kKindOfGroup[group];
    for (int index = 0; index < 9; ++index) {
      all[kMembers[group][index]].group[kind] = group;
      all[kMembers[group][index]].bit[kind] = 1U << index;
    }
  }
  return all;
}();

constexpr void RemoveMark(Groups& groups, int mark) {
  const Membership& of = kMemberships[mark];
  for (int kind = 0; kind < kKinds; ++kind) groups[of.group[kind]] &= ~of.bit[kind];
}

constexpr void AddMark(Groups& groups, int mark) {
  const Membership& of = kMemberships[mark];
  for (int kind = 0; kind < kKinds; ++kind) groups[of.group[kind]] |= of.bit[kind];
}

// Calls `visit(mark)` in ascending order. Seven cells share a word, so that there are few loops
// whose end the processor must guess.
template <typename Visit>
void ForEachMark(const Groups& groups, Visit visit) {
  for (int first = 0; first < kCells; first += 7) {
    uint64_t marks = 0;
    for (int cell = first; cell < first + 7 && cell < kCells; ++cell) {
      marks |= uint64_t{groups[cell]} << (9 * (cell - first));
    }
    for (const int bit : BitsOf(marks)) visit(9 * first + bit);
  }
}

// The other members of a mark's groups from `first_kind` on, 16 bits to a group. A rival that
// shares two groups with the mark is there twice.
constexpr uint64_t RivalBits(const Groups& groups, int mark, int first_kind) {
  const Membership& of = kMemberships[mark];
  uint64_t rivals = 0;
  for (int kind = 0; kind < kKinds; ++kind) {
    rivals |= static_cast<uint64_t>(groups[of.group[kind]] & ~of.bit[kind]) << (16 * kind);
  }
  return rivals & ~uint64_t{0} << (16 * first_kind);
}

constexpr uint16_t RivalAt(int mark, int bit) {
  return kMembers[kMemberships[mark].group[bit / 16]][bit % 16];
}

// The kind of the first group that two marks share, or kKinds if there is none.
constexpr int SharedKind(int first, int second) {
  int kind = 0;
  while (kind < kKinds && kMemberships[first].group[kind] != kMemberships[second].group[kind]) {
    ++kind;
  }
  return kind;
}

constexpr CellSet PlacesOf(const Groups& groups, int digit) {
  CellSet::Bits bits = 0;
  for (int row = 8; row >= 0; --row) bits = bits << 9 | groups[PlaceGroup(RowUnit(row), digit)];
  return CellSet::FromBits(bits);
}

// The cells of `unit` behind a mask of its nine positions.
constexpr CellSet CellsAt(int unit, unsigned positions) {
  CellSet cells;
  for (const int index : BitsOf(positions)) cells.insert(kUnitCells[unit][index]);
  return cells;
}

}  // namespace ninefold::rate
