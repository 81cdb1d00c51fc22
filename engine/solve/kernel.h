// The vector steps that every search is made of. They hold no state: the searches own the frames.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/target.h"
#include "solve/frame.h"

namespace ninefold::solve {

// The most frames that one step takes: the widest target's lanes. Narrower targets loop.
inline constexpr int kGroup = 32;

// The most frames on a stack. Each split confines a digit to one line in one more box, which can
// happen twice for each of the 9 digits in each of the 6 bands and stacks. The last split may find
// nothing left to confine.
inline constexpr int kMaxFrames = 2 + 2 * 9 * 6;

// Bit i describes frame i of a group. A frame is in exactly one of the five.
struct Verdicts {
  uint32_t moving = 0;   // propagate it again
  uint32_t slowing = 0;  // the last pass changed nothing, so it has probably stalled
  uint32_t stalled = 0;  // it needs a guess
  uint32_t solved = 0;
  uint32_t failed = 0;

  // Takes the first `count` frames of `part` as the frames from `first` on.
  void Add(const Verdicts& part, size_t first, size_t count) {
    const uint32_t used = ~0U >> (32 - count);
    moving |= (part.moving & used) << first;
    slowing |= (part.slowing & used) << first;
    stalled |= (part.stalled & used) << first;
    solved |= (part.solved & used) << first;
    failed |= (part.failed & used) << first;
  }
};

template <typename Visit>
void ForEachMember(uint32_t members, Visit visit) {
  for (; members != 0; members &= members - 1) visit(std::countr_zero(members));
}

struct Kernel {
  // Propagates each frame in place: two rounds, or for a lone frame until it stops moving.
  Verdicts (*propagate)(std::span<Frame* const> frames);
  // Divides each frame's solutions between itself and the matching `firsts` frame, and then
  // propagates the `firsts`. The frames must be slowing or stalled.
  Verdicts (*branch)(std::span<Frame* const> frames, std::span<Frame* const> firsts);
  // Between digits and candidate bits.
  void (*load)(const Grid& puzzle, Frame& frame);
  void (*store)(const Frame& solved, Grid& solution);
};

Kernel KernelFor(simd::Target target);

inline void LoadPuzzle(const Kernel& kernel, const Grid& puzzle, Frame& frame) {
  kernel.load(puzzle, frame);
}
inline void LoadPuzzle(const Kernel& /*kernel*/, const Candidates& puzzle, Frame& frame) {
  frame = ToFrame(puzzle);
}

}  // namespace ninefold::solve
