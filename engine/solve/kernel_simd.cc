#include "solve/kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/kernel_simd.cc"
#include <hwy/foreach_target.h>

#include "simd/dispatch.h"
#include "solve/alone-inl.h"
#include "solve/propagate-inl.h"
#include "solve/split-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

// Takes the frames through the lanes, a vector at a time, and leaves them in `results`.
template <bool kSplit>
Verdicts Advance(std::span<Frame* const> frames, std::span<Frame* const> results) {
  const bool alone = frames.size() == 1;
  if (alone && !kSplit) return PropagateAlone(frames[0]);
  Verdicts verdicts;
  for (size_t first = 0; first < frames.size(); first += kLanes) {
    const size_t count = std::min(kLanes, frames.size() - first);
    Board board;
    FillLanes(LaneFrames(frames, first).data(), board);
    if (kSplit) SplitLanes(board, frames.subspan(first, count));
    if (!alone) verdicts.Add(PropagateLanes(board), first, count);
    EmptyLanes(board, LaneFrames(results, first).data());
  }
  return alone ? PropagateAlone(results[0]) : verdicts;
}

Verdicts Propagate(std::span<Frame* const> frames) { return Advance<false>(frames, frames); }

// Both conversions end with a vector that overlaps the one before, to stay within the 81 cells.
void LoadGrid(const Grid& puzzle, Frame& frame) {
  const hn::Rebind<uint8_t, Tag> bytes;
  NINEFOLD_UNROLL(6)
  for (size_t next = 0; next < kCells; next += kLanes) {
    const size_t cell = std::min(next, kCells - kLanes);
    const V digits = hn::PromoteTo(kTag, hn::LoadU(bytes, &puzzle[cell]));
    const V clues = hn::ShiftRight<1>(Splat(1) << digits);
    hn::StoreU(hn::IfThenElse(IsZero(digits), Splat(DigitSet::kAllBits), clues), kTag,
               &frame.cells[cell]);
  }
}

void StoreGrid(const Frame& solved, Grid& solution) {
  const hn::Rebind<uint8_t, Tag> bytes;
  const hn::RebindToSigned<Tag> words;
  NINEFOLD_UNROLL(6)
  for (size_t next = 0; next < kCells; next += kLanes) {
    const size_t cell = std::min(next, kCells - kLanes);
    const V bit = hn::LoadU(kTag, &solved.cells[cell]);
    const V digits = hn::PopulationCount(bit + bit - Splat(1));
    hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(words, digits)), bytes, &solution[cell]);
  }
}

Kernel MakeKernel() { return {&Propagate, &Advance<true>, &LoadGrid, &StoreGrid}; }

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninefold::solve {

Kernel KernelFor(simd::Target target) { return NINEFOLD_FOR_TARGET(target, MakeKernel)(); }

}  // namespace ninefold::solve
#endif
