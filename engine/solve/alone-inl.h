// Propagation for a frame that has no company. Included once per vector target.
//
// Its three bands take a lane each, so that one pass over a band does them all. Transposing the
// board turns the stacks into bands. The rules are the same, and so is the round after which
// a frame is no longer moving.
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
  Board board;
  FillLanes(&frame, board);
  Verdicts verdicts;
  do {
    verdicts = PropagateLanes(board);
  } while ((verdicts.moving & 1) != 0);
  EmptyLanes(board, &frame);
  Verdicts only;
  only.Add(verdicts, 0, 1);
  return only;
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

NINEFOLD_INLINE bool InAnyBand(hn::Mask<Tag> mask) { return (LaneBits(mask) & kBandLanes) != 0; }

NINEFOLD_INLINE bool HasOpenCell(const FoldedBoard& board) {
  V open = hn::Zero(kTag);
  for (const V cell : board.cells) open |= WithoutLowest(cell);
  return InAnyBand(open != hn::Zero(kTag));
}

NINEFOLD_INLINE V SumOfCells(const FoldedBoard& board) {
  V sums[3] = {board.cells[0], board.cells[1], board.cells[2]};
  NINEFOLD_UNROLL(24)
  for (int cell = 3; cell < 27; ++cell) sums[cell % 3] += board.cells[cell];
  return sums[0] + sums[1] + sums[2];
}

NINEFOLD_INLINE Verdicts Settle(FoldedBoard& bands) {
  for (int round = 1;; ++round) {
    const V before = SumOfCells(bands);
    Pass across;
    NarrowBand<Look::kQuick, Bands>(bands.cells, bands.cells, across);
    FoldedBoard stacks;
    Transpose(bands, stacks);
    const V halfway = SumOfCells(stacks);
    Pass down;
    NarrowBand<Look::kThorough, Bands>(stacks.cells, stacks.cells, down);
    if (InAnyBand((across.faults | down.faults) != hn::Zero(kTag))) return {.failed = 1};
    Transpose(stacks, bands);
    if (InAnyBand(down.sum != halfway)) continue;
    // After a whole round with no change and no fault, single cells cannot clash.
    if (!InAnyBand(across.sum != before))
      return HasOpenCell(bands) ? Verdicts{.stalled = 1} : Verdicts{.solved = 1};
    if (round % 2 == 0 && HasOpenCell(bands)) return {.slowing = 1};
  }
}

inline Verdicts PropagateAlone(Frame* frame) {
  HWY_ALIGN uint16_t lanes[27][kLanes] = {};
  NINEFOLD_UNROLL(81)
  for (int cell = 0; cell < kCells; ++cell) lanes[cell % 27][cell / 27] = frame->cells[cell];
  FoldedBoard bands;
  for (int i = 0; i < 27; ++i) bands.cells[i] = hn::Load(kTag, lanes[i]);
  const Verdicts verdicts = Settle(bands);
  if (verdicts.failed != 0) return verdicts;
  for (int i = 0; i < 27; ++i) hn::Store(bands.cells[i], kTag, lanes[i]);
  NINEFOLD_UNROLL(81)
  for (int cell = 0; cell < kCells; ++cell) frame->cells[cell] = lanes[cell % 27][cell / 27];
  return verdicts;
}

#endif

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
