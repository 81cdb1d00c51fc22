#pragma once

#include <cassert>
#include <cstdint>
#include <iterator>
#include <utility>

namespace ninefold {

// Seeded randomness that is the same on every machine, which the standard distributions and
// std::shuffle are not. Each (seed, index) pair has its own stream, so item `index` of a job does
// not depend on which thread or machine makes it. The generator is SplitMix64.
class Random {
 public:
  constexpr explicit Random(uint64_t seed, uint64_t index = 0)
      : state_(Mix(Mix(seed + kGamma) + index)) {}

  constexpr uint64_t Next() { return Mix(state_ += kGamma); }

  // Uniform in [0, bound), to within bound / 2^64.
  constexpr int Below(int bound) {
    assert(bound > 0);
    return static_cast<int>((__uint128_t{Next()} * static_cast<unsigned>(bound)) >> 64);
  }

  template <typename Range>
  constexpr void Shuffle(Range&& items) {
    for (int count = static_cast<int>(std::size(items)); count > 1; --count) {
      std::swap(items[count - 1], items[Below(count)]);
    }
  }

 private:
  static constexpr uint64_t kGamma = 0x9E3779B97F4A7C15;

  static constexpr uint64_t Mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace ninefold
