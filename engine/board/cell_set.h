#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

namespace ninefold {

// A set of the cells 0 to 80. Cell c is bit c. Iterates in ascending order.
class CellSet {
 public:
  using Bits = __uint128_t;

  constexpr CellSet() = default;
  static constexpr CellSet FromBits(Bits bits) {
    assert(bits >> 81 == 0);
    CellSet set;
    set.bits_ = bits;
    return set;
  }
  static constexpr CellSet All() { return FromBits((Bits{1} << 81) - 1); }
  static constexpr CellSet Of(int cell) {
    assert(cell >= 0 && cell < 81);
    return FromBits(Bits{1} << cell);
  }

  constexpr Bits bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(low()) + std::popcount(high()); }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr bool single() const { return !empty() && !several(); }
  constexpr bool contains(int cell) const { return ((bits_ >> cell) & 1) != 0; }
  constexpr int lowest() const {
    assert(!empty());
    return low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high());
  }

  constexpr void insert(int cell) { *this |= Of(cell); }
  constexpr void erase(int cell) { *this -= Of(cell); }

  constexpr CellSet operator|(CellSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr CellSet operator&(CellSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr CellSet operator-(CellSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr CellSet operator~() const { return All() - *this; }
  constexpr CellSet& operator|=(CellSet other) { return *this = *this | other; }
  constexpr CellSet& operator&=(CellSet other) { return *this = *this & other; }
  constexpr CellSet& operator-=(CellSet other) { return *this = *this - other; }
  constexpr bool operator==(const CellSet&) const = default;

  struct Iterator {
    Bits rest;
    constexpr int operator*() const { return FromBits(rest).lowest(); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  constexpr uint64_t low() const { return static_cast<uint64_t>(bits_); }
  constexpr uint64_t high() const { return static_cast<uint64_t>(bits_ >> 64); }

  Bits bits_ = 0;
};

}  // namespace ninefold
