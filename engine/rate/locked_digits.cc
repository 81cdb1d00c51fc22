#include "rate/locked_digits.h"

#include <algorithm>

#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

// The thirds of a line in which a mask has members.
constexpr auto kThirds = [] {
  std::array<uint8_t, 512> thirds{};
  for (int mask = 0; mask < 512; ++mask) {
    for (int third = 0; third < 3; ++third) {
      if ((mask >> 3 * third & 7) != 0) thirds[mask] |= 1 << third;
    }
  }
  return thirds;
}();

// A chute has nine crossings, bit 3 * line + box. From those that hold a digit, this gives those
// that point, and nine bits higher those that claim.
constexpr auto kLockedCrossings = [] {
  std::array<uint32_t, 512> locked{};
  for (unsigned held = 0; held < 512; ++held) {
    for (const int crossing : BitsOf(held)) {
      const unsigned others = held & ~(1U << crossing);
      const bool more_in_line = (others & 7U << crossing / 3 * 3) != 0;
      const bool more_in_box = (others & 0111U << crossing % 3) != 0;
      if (more_in_line != more_in_box) locked[held] |= 1U << (crossing + (more_in_box ? 9 : 0));
    }
  }
  return locked;
}();

// The positions of `unit` that are not in `other`, which crosses it.
unsigned PositionsOutside(int unit, int other) {
  if (!IsBox(unit)) {
    const int box = other - BoxUnit(0);
    return kWholeGroup & ~(7U << 3 * (unit < ColumnUnit(0) ? box % 3 : box / 3));
  }
  return kWholeGroup & ~(other < ColumnUnit(0) ? 7U << 3 * (other % 3) : 0111U << other % 3);
}

Chutes ChutesOfDigits(DigitSet digits) {
  Chutes chutes = 0;
  for (const int digit : digits) chutes |= Chutes{077} << 6 * (digit - 1);
  return chutes;
}

}  // namespace

unsigned LockedDigit::UnitOutside() const { return PositionsOutside(unit, cross); }
unsigned LockedDigit::CrossOutside() const { return PositionsOutside(cross, unit); }

Deduction LockedDigit::Describe(const Groups& groups) const {
  Deduction deduction = StepOf(IsBox(unit) ? Technique::kPointing : Technique::kClaiming);
  deduction.digits = DigitSet::Of(digit);
  deduction.units = UnitBit(unit);
  deduction.cross_units = UnitBit(cross);
  const CellSet places = PlacesOf(groups, digit) & kUnitSets[cross];
  deduction.cells = places & kUnitSets[unit];
  deduction.eliminations[digit] = places - kUnitSets[unit];
  return deduction;
}

std::span<const LockedDigit> ListLockedDigits(const Groups& groups, Chutes chutes,
                                              LockedDigitBuffer& buffer) {
  size_t count = 0;
  for (const int index : BitsOf(chutes)) {
    const auto digit = static_cast<uint8_t>(index / 6 + 1);
    const int chute = index % 6;
    unsigned held = 0;
    for (int line = 0; line < 3; ++line) {
      held |= kThirds[groups[PlaceGroup(3 * chute + line, digit)]] << 3 * line;
    }
    for (const int bit : BitsOf(kLockedCrossings[held])) {
      const bool band = chute < 3;
      const auto line = static_cast<uint8_t>(3 * chute + bit % 9 / 3);
      const auto box =
          static_cast<uint8_t>(BoxUnit(band ? 3 * chute + bit % 3 : chute - 3 + 3 * (bit % 3)));
      const auto turn = static_cast<uint8_t>(bit / 9 * 2 + (band ? 1 : 0));
      buffer[count++] =
          bit < 9 ? LockedDigit{turn, box, line, digit} : LockedDigit{turn, line, box, digit};
    }
  }
  std::sort(buffer.begin(), buffer.begin() + count);
  return {buffer.data(), count};
}

// There is no direct claiming: wherever it would apply, so does direct pointing.
Finding FindDirectPointing(const Position& position, const Changes& changes) {
  LockedDigitBuffer buffer;
  for (const LockedDigit& locked :
       ListLockedDigits(position.groups(), ChutesOfDigits(changes.digits), buffer)) {
    if (!IsBox(locked.unit)) break;
    for (int third = 0; third < 3; ++third) {
      const int box = kUnitsOf[kUnitCells[locked.cross][3 * third]][2];
      const CellSet left =
          (position.places(locked.digit) & kUnitSets[box]) - kUnitSets[locked.cross];
      if (!left.single()) continue;
      Deduction deduction = locked.Describe(position.groups());
      MakeDirect(deduction, Technique::kDirectPointing, MarkOf(left.lowest(), locked.digit));
      return deduction;
    }
  }
  return std::nullopt;
}

Finding FindPointingOrClaiming(const Position& position, const Changes& changes) {
  LockedDigitBuffer buffer;
  const auto all = ListLockedDigits(position.groups(), ChutesOfDigits(changes.digits), buffer);
  if (all.empty()) return std::nullopt;
  return all.front().Describe(position.groups());
}

}  // namespace ninefold::rate
