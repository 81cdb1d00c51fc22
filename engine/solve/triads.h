// The board as the kernel sees it. Stacks count as bands too, so there are six.
#pragma once

#include <array>
#include <cstdint>

#include "solve/frame.h"

namespace ninefold::solve {

// A band is a 3x3 matrix of triads, the three cells where a line meets a box. A stack is a band
// with its two strides exchanged.
template <int kAcross, int kAlong>
struct Direction {
  static constexpr int Cell(int band, int line, int box, int position) {
    return (3 * band + line) * kAcross + (3 * box + position) * kAlong;
  }
};
using Bands = Direction<9, 1>;
using Stacks = Direction<1, 9>;

constexpr int Next(int third) { return (third + 1) % 3; }
constexpr int Last(int third) { return (third + 2) % 3; }

// The cells of a triad's box, its own three first, by 9 * band + 3 * box + line. Bands 3 to 5 are
// the stacks.
inline constexpr auto kBoxFromTriad = [] {
  std::array<std::array<uint8_t, 9>, 54> boxes{};
  for (int triad = 0; triad < 54; ++triad) {
    const auto cell = triad < 27 ? Bands::Cell : Stacks::Cell;
    for (int i = 0; i < 9; ++i) {
      boxes[triad][i] = cell(triad / 9 % 3, (triad + i / 3) % 3, triad / 3 % 3, i % 3);
    }
  }
  return boxes;
}();

// The second branch of a split. In the first, `digit` is in `triad` and nowhere else in its box.
inline void RemoveFromTriad(int triad, DigitSet digit, Frame& frame) {
  for (int i = 0; i < 3; ++i) frame.cells[kBoxFromTriad[triad][i]] &= ~digit.bits();
}

}  // namespace ninefold::solve
