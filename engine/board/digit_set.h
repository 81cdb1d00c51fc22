#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace ninefold {

// A set of the digits 1 to 9. Digit d is bit d - 1. Iterates in ascending order.
class DigitSet {
 public:
  static constexpr uint16_t kAllBits = 0x1FF;

  constexpr DigitSet() = default;
  static constexpr DigitSet FromBits(unsigned bits) {
    assert(bits <= kAllBits);
    DigitSet set;
    set.bits_ = static_cast<uint16_t>(bits);
    return set;
  }
  static constexpr DigitSet All() { return FromBits(kAllBits); }
  static constexpr DigitSet Of(int digit) {
    assert(digit >= 1 && digit <= 9);
    return FromBits(1U << (digit - 1));
  }

  constexpr uint16_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return kSizes[bits_]; }
  constexpr bool single() const { return bits_ != 0 && (bits_ & (bits_ - 1)) == 0; }
  constexpr bool contains(int digit) const { return (bits_ & Of(digit).bits_) != 0; }
  constexpr int lowest() const {
    assert(!empty());
    return std::countr_zero(static_cast<unsigned>(bits_)) + 1;
  }

  constexpr void insert(int digit) { *this |= Of(digit); }
  constexpr void erase(int digit) { *this -= Of(digit); }

  constexpr DigitSet operator|(DigitSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr DigitSet operator&(DigitSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr DigitSet operator-(DigitSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr DigitSet operator~() const { return All() - *this; }
  constexpr DigitSet& operator|=(DigitSet other) { return *this = *this | other; }
  constexpr DigitSet& operator&=(DigitSet other) { return *this = *this & other; }
  constexpr DigitSet& operator-=(DigitSet other) { return *this = *this - other; }
  constexpr bool operator==(const DigitSet&) const = default;

  struct Iterator {
    unsigned rest;
    constexpr int operator*() const { return std::countr_zero(rest) + 1; }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  // A table, because the portable build has no population-count instruction.
  static constexpr auto kSizes = [] {
    std::array<uint8_t, kAllBits + 1> sizes{};
    for (unsigned bits = 0; bits <= kAllBits; ++bits) sizes[bits] = std::popcount(bits);
    return sizes;
  }();

  uint16_t bits_ = 0;
};

}  // namespace ninefold
