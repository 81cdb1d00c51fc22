// Pointing and claiming: where a box and a line cross, one of them has no other place for a digit.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

#include "rate/groups.h"

namespace ninefold::rate {

// A set of (digit, chute) pairs. Each digit has six bits: three bands, then three stacks.
using Chutes = uint64_t;

constexpr Chutes ChutesOf(int mark) {
  const int cell = CellOf(mark);
  return (Chutes{1} << RowOf(cell) / 3 | Chutes{8} << ColumnOf(cell) / 3) << 6 * (mark % 9);
}

// Every place of `digit` in `unit` is in `cross`, which has others.
struct LockedDigit {
  uint8_t turn;  // box to column, box to row, column to box, row to box
  uint8_t unit;
  uint8_t cross;
  uint8_t digit;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison
  auto operator<=>(const LockedDigit&) const = default;

  // The members of the digit's groups that lie outside the crossing.
  unsigned UnitOutside() const;
  unsigned CrossOutside() const;
  Deduction Describe(const Groups& groups) const;
};

// A chute has at most three of each sort.
using LockedDigitBuffer = std::array<LockedDigit, 9 * 6 * 6>;

// In the order in which they are taken. The board must have no hidden single.
std::span<const LockedDigit> ListLockedDigits(const Groups& groups, Chutes chutes,
                                              LockedDigitBuffer& buffer);

}  // namespace ninefold::rate
