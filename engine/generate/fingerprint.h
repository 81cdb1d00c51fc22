#pragma once

#include <cstdint>
#include <span>

#include "board/grid.h"
#include "board/random.h"

namespace ninefold::generate {

// 63 bits that are the same on every machine and in every process, which Abseil's hashes are not.
// Two grids that share them count as one, which at worst passes over a new puzzle.
inline uint64_t Fingerprint(const Grid& grid) {
  uint64_t print = 0;
  for (const auto& row : std::span(kUnitCells).first<9>()) {
    uint64_t digits = 0;
    for (const int cell : row) digits = digits << 4 | grid[cell];
    print = Random(digits, print).Next();
  }
  return print >> 1;
}

}  // namespace ninefold::generate
