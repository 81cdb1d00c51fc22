// A grid as 81 characters, converted 16 bytes at a time. Every supported CPU has vectors of that
// width, so these inline into the readers' and the writer's loops with no run-time dispatch.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "board/grid.h"

namespace ninefold {

using Bytes = uint8_t __attribute__((vector_size(16)));
using ByteMask = decltype(Bytes{} == 0);

inline Bytes LoadBytes(const void* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}
inline void StoreBytes(Bytes bytes, void* to) { std::memcpy(to, &bytes, sizeof bytes); }

template <typename Vector>
bool AnySet(Vector vector) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(vector);
  return (halves[0] | halves[1]) != 0;
}

// Six vectors cover a grid; the last overlaps the one before it.
inline constexpr std::array<int, 6> kGridOffsets = {0, 16, 32, 48, 64, kCells - 16};

// Reads 81 characters. Returns false, with rubbish in `grid`, unless all are digits or dots.
inline bool ReadPlainGrid(const char* text, Grid& grid) {
  ByteMask valid = ~ByteMask{};
#pragma GCC unroll 6
  for (const int offset : kGridOffsets) {
    const Bytes bytes = LoadBytes(text + offset);
    const Bytes digits = bytes - '0';
    const ByteMask is_digit = digits <= 9;
    valid &= is_digit | (bytes == '.');
    StoreBytes(digits & std::bit_cast<Bytes>(is_digit), &grid[offset]);
  }
  return !AnySet(~valid);
}

// Writes 81 characters and returns their end.
inline char* WritePlainGrid(const Grid& grid, char* text) {
#pragma GCC unroll 6
  for (const int offset : kGridOffsets) {
    const Bytes digits = LoadBytes(&grid[offset]);
    const Bytes blank = std::bit_cast<Bytes>(digits == 0);  // 255, and '.' is '0' - 2
    StoreBytes(digits + '0' + blank + blank, text + offset);
  }
  return text + kCells;
}

}  // namespace ninefold
