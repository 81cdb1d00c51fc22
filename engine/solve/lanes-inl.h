// Moves frames in and out of lanes. Included once per vector target.
#if defined(NINEFOLD_SOLVE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SOLVE_LANES_INL_H
#undef NINEFOLD_SOLVE_LANES_INL_H
#else
#define NINEFOLD_SOLVE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <span>

#include "simd/unroll.h"
#include "solve/frame.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<uint16_t>;
using V = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr size_t kLanes = hn::MaxLanes(kTag);

// A vector per cell and a frame per lane, so that the code below reads as if for one puzzle:
//
//              lane 0     lane 1     lane 2
//   cells[0]   .2.4.....  1........  123456789
//   cells[1]   ........9  .23......  ....5....
//   ...
struct Board {
  V cells[88];  // whole blocks of eight
};

HWY_INLINE V Splat(int value) { return hn::Set(kTag, static_cast<uint16_t>(value)); }
HWY_INLINE auto IsZero(V v) { return v == hn::Zero(kTag); }
HWY_INLINE V Without(V v, V removed) { return hn::AndNot(removed, v); }
HWY_INLINE V WithoutLowest(V v) { return v & (v - Splat(1)); }
HWY_INLINE V Lowest(V v) { return Without(v, v - Splat(1)); }
// The bits that are in at least two of the three.
HWY_INLINE V Majority(V a, V b, V c) { return hn::OrAnd(a & b, a | b, c); }

// Bit i is lane i of `mask`.
NINEFOLD_INLINE uint32_t LaneBits(hn::Mask<Tag> mask) {
  uint8_t bytes[8] = {};
  hn::StoreMaskBits(kTag, mask, bytes);
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
}

#if HWY_TARGET == HWY_SCALAR

NINEFOLD_INLINE void FillLanes(Frame* const* frames, Board& board) {
  for (int cell = 0; cell < kCells; ++cell) board.cells[cell] = Splat(frames[0]->cells[cell]);
}

NINEFOLD_INLINE void EmptyLanes(const Board& board, Frame* const* frames) {
  for (int cell = 0; cell < kCells; ++cell) frames[0]->cells[cell] = hn::GetLane(board.cells[cell]);
}

#else

// Eight cells of every eighth frame, side by side.
template <typename D>
NINEFOLD_INLINE hn::Vec<D> LoadBlocks(D tag, Frame* const* frames, int cell) {
  if constexpr (hn::MaxLanes(D()) == 8) {
    return hn::Load(tag, &frames[0]->cells[cell]);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, LoadBlocks(half, frames + hn::MaxLanes(half), cell),
                       LoadBlocks(half, frames, cell));
  }
}

template <typename D>
NINEFOLD_INLINE void StoreBlocks(hn::Vec<D> blocks, D tag, Frame* const* frames, int cell) {
  if constexpr (hn::MaxLanes(D()) == 8) {
    hn::Store(blocks, tag, &frames[0]->cells[cell]);
  } else {
    const hn::Half<D> half;
    StoreBlocks(hn::LowerHalf(half, blocks), half, frames, cell);
    StoreBlocks(hn::UpperHalf(half, blocks), half, frames + hn::MaxLanes(half), cell);
  }
}

// Transposes the 8x8 matrix in each 128-bit block: three perfect shuffles.
NINEFOLD_INLINE void TransposeBlocks(V (&rows)[8]) {
  NINEFOLD_UNROLL(3)
  for (int shuffle = 0; shuffle < 3; ++shuffle) {
    V next[8];
    NINEFOLD_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      next[2 * i] = hn::InterleaveLower(kTag, rows[i], rows[i + 4]);
      next[2 * i + 1] = hn::InterleaveUpper(kTag, rows[i], rows[i + 4]);
    }
    NINEFOLD_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = next[i];
  }
}

NINEFOLD_INLINE void FillLanes(Frame* const* frames, Board& board) {
  for (int cell = 0; cell < kCells; cell += 8) {
    V rows[8];
    NINEFOLD_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = LoadBlocks(kTag, frames + i, cell);
    TransposeBlocks(rows);
    NINEFOLD_UNROLL(8)
    for (int i = 0; i < 8; ++i) board.cells[cell + i] = rows[i];
  }
}

NINEFOLD_INLINE void EmptyLanes(const Board& board, Frame* const* frames) {
  for (int cell = 0; cell < kCells; cell += 8) {
    V rows[8];
    NINEFOLD_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = board.cells[cell + i];
    TransposeBlocks(rows);
    NINEFOLD_UNROLL(8)
    for (int i = 0; i < 8; ++i) StoreBlocks(rows[i], kTag, frames + i, cell);
  }
}

#endif

// The frames of one vector, starting at `first`. Spare lanes repeat the last frame, so they
// compute and store the same values as it does.
NINEFOLD_INLINE std::array<Frame*, kLanes> LaneFrames(std::span<Frame* const> frames,
                                                      size_t first) {
  std::array<Frame*, kLanes> lanes;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    lanes[lane] = frames[std::min(first + lane, frames.size() - 1)];
  }
  return lanes;
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
