#pragma once

#include <array>
#include <cstdint>

#include "board/grid.h"

namespace ninefold::solve {

// One node of a search: the candidate bits of each cell, padded to whole cache lines so that
// vectors can move it.
struct alignas(64) Frame {
  std::array<uint16_t, 96> cells;
};

inline Frame ToFrame(const Candidates& candidates) {
  Frame frame{};
  for (int cell = 0; cell < kCells; ++cell) frame.cells[cell] = candidates[cell].bits();
  return frame;
}

inline Candidates CandidatesOf(const Frame& frame) {
  Candidates candidates;
  for (int cell = 0; cell < kCells; ++cell) {
    candidates[cell] = DigitSet::FromBits(frame.cells[cell]);
  }
  return candidates;
}

}  // namespace ninefold::solve
