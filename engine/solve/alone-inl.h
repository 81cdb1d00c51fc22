// Propagation for a frame that has no company. Included once per vector target.
//
// Its three bands take a lane each, so that one pass over a band does them all. Transposing the
// board turns the stacks into bands. The rules are the same and so is the point where they stall.
#if defined(NINEFOLD_SOLVE_ALONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SOLVE_ALONE_INL_H
#undef NINEFOLD_SOLVE_ALONE_INL_H
#else
#define NINEFOLD_SOLVE_ALONE_INL_H
#endif

#include "solve/propagate-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

inline Verdicts PropagateAlone(Frame* frame) {
  Verdicts verdicts;
  do {
    verdicts = PropagateGroup({&frame, 1});
  } while (verdicts.moving != 0);
  return verdicts;
}

#else

inline constexpr uint32_t kBandLanes = 0b111;

// Lane b of cells[i] is cell 27 * b + i. The other lanes hold rubbish.
struct FoldedBoard {
  V cells[27];
};

NINEFOLD_INLINE void Transpose(const FoldedBoard& from, FoldedBoard& to) {
  const hn::Repartition<uint32_t, Tag> pairs;
  NINEFOLD_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    // The same cell of all nine boxes: a 3x3 matrix of vectors by lanes.
    const V* in = &from.cells[Bands::Cell(0, i / 3, 0, i % 3)];
    V* out = &to.cells[Bands::Cell(0, i % 3, 0, i / 3)];
    const auto left = hn::BitCast(pairs, hn::InterleaveLower(kTag, in[0], in[3]));
    const auto right = hn::BitCast(pairs, hn::InterleaveLower(kTag, in[6], in[6]));
    out[0] = hn::BitCast(kTag, hn::InterleaveLower(pairs, left, right));
    out[3] = hn::ShiftRightLanes<4>(kTag, out[0]);
    out[6] = hn::BitCast(kTag, hn::InterleaveUpper(pairs, left, right));
  }
}

// Runs until the frame is settled, so it is never still moving.
inline Verdicts PropagateAlone(Frame* frame) {
  HWY_ALIGN uint16_t lanes[27][kLanes] = {};
  NINEFOLD_UNROLL(81)
  for (int cell = 0; cell < kCells; ++cell) lanes[cell % 27][cell / 27] = frame->cells[cell];
  FoldedBoard bands;
  for (int i = 0; i < 27; ++i) bands.cells[i] = hn::Load(kTag, lanes[i]);

  V after = SumOfCells<27>(bands.cells);
  V before;
  do {
    FoldedBoard stacks;
    V broken = NarrowBand<Bands>(bands.cells);
    Transpose(bands, stacks);
    broken |= NarrowBand<Bands>(stacks.cells);
    Transpose(stacks, bands);
    if ((FailedLanes<27>(bands.cells, broken) & kBandLanes) != 0) return {.failed = 1};
    before = after;
    after = SumOfCells<27>(bands.cells);
  } while ((LaneBits(before != after) & kBandLanes) != 0);

  V open = hn::Zero(kTag);
  for (int i = 0; i < 27; ++i) {
    open |= WithoutLowest(bands.cells[i]);
    hn::Store(bands.cells[i], kTag, lanes[i]);
  }
  NINEFOLD_UNROLL(81)
  for (int cell = 0; cell < kCells; ++cell) frame->cells[cell] = lanes[cell % 27][cell / 27];
  // A whole round changed nothing and found no fault, so single cells cannot clash.
  if ((~LaneBits(IsZero(open)) & kBandLanes) == 0) return {.solved = 1};
  return {.stalled = 1};
}

#endif

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
