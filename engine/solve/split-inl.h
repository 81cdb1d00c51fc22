// Chooses where to branch, on all lanes at once. Included once per vector target.
#if defined(NINEFOLD_SOLVE_SPLIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SOLVE_SPLIT_INL_H
#undef NINEFOLD_SOLVE_SPLIT_INL_H
#else
#define NINEFOLD_SOLVE_SPLIT_INL_H
#endif

#include "solve/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

// Branches on the first open cell with the fewest candidates.
inline void Split(std::span<Frame* const> frames, std::span<Frame* const> firsts) {
  for (size_t first = 0; first < frames.size(); first += kLanes) {
    Board board;
    FillLanes(LaneFrames(frames, first).data(), board);
    V best = Splat(0xFFFF);
    for (int cell = 0; cell < kCells; ++cell) {
      const V excess = hn::PopulationCount(board.cells[cell]) - Splat(2);
      best = hn::Min(best, hn::ShiftLeft<7>(excess) | Splat(cell));
    }
    uint16_t keys[kLanes];
    hn::StoreU(best, kTag, keys);
    for (size_t i = first; i < std::min(first + kLanes, frames.size()); ++i) {
      const int cell = keys[i - first] % 128;
      *firsts[i] = *frames[i];
      frames[i]->cells[cell] &= frames[i]->cells[cell] - 1;
      firsts[i]->cells[cell] ^= frames[i]->cells[cell];
    }
  }
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
