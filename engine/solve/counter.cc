#include "solve/counter.h"

#include <algorithm>
#include <array>

#include "solve/layout_sum.h"
#include "solve/triads.h"

namespace ninefold::solve {
namespace {

// A search reaches a limit this low sooner than the layouts of an open grid can be listed.
constexpr uint64_t kSearchableLimit = 4000;
// A hard puzzle has many terms but few solutions, so a search goes first, and may find one solution
// for this many terms: about a tenth of the time that the sum would take.
constexpr uint64_t kTermsPerSearchedSolution = 4000;

uint64_t CountBySearch(WideSearch& wide, const Frame& frame, uint64_t limit) {
  return wide.Run(frame, limit, [](const Frame& /*solved*/) {});
}

uint64_t CountPart(const Counter& counter, const Frame& part, const LayoutSum& sum,
                   uint64_t limit) {
  const uint64_t trial = std::min(sum.terms() / kTermsPerSearchedSolution, kSearchableLimit);
  if (trial > 10) {
    const uint64_t found = CountBySearch(counter.wide, part, trial);
    if (found < trial) return std::min(found, limit);
  }
  return sum.Count(limit, counter.stop);
}

bool IsSolvable(BatchSearch& batch, const Frame& frame) {
  const Candidates puzzle = CandidatesOf(frame);
  Outcome outcome;
  batch.Run(std::span(&puzzle, 1), Goal::kFirstSolution, {&outcome, 1}, {});
  return outcome.status == Status::kSolved;
}

// Splits on the first digit that a box of `band` has on several lines. A band with several layouts
// has one.
void SplitInBand(int band, Frame& inside, Frame& outside) {
  inside = outside;
  for (int triad = 9 * band;; ++triad) {
    std::array<DigitSet, 3> lines;
    for (int i = 0; i < 9; ++i) {
      lines[i / 3] |= DigitSet::FromBits(outside.cells[kBoxFromTriad[triad][i]]);
    }
    const DigitSet undecided = lines[0] & (lines[1] | lines[2]);
    if (undecided.empty()) continue;
    const DigitSet digit = DigitSet::Of(undecided.lowest());
    for (int i = 3; i < 9; ++i) inside.cells[kBoxFromTriad[triad][i]] &= ~digit.bits();
    return RemoveFromTriad(triad, digit, outside);
  }
}

}  // namespace

uint64_t Counter::Count(const Frame& puzzle, uint64_t limit) const {
  if (limit <= kSearchableLimit) return CountBySearch(wide, puzzle, limit);
  std::array<Frame, kMaxFrames> stack;
  stack[0] = puzzle;
  uint64_t count = 0;
  for (int top = 0; top >= 0 && count < limit && !stop.stop_requested();) {
    Frame* const frame = &stack[top];
    const Verdicts verdicts = kernel.propagate({&frame, 1});
    if (verdicts.slowing != 0) continue;
    count += verdicts.solved;
    if (verdicts.stalled != 0) {
      const LayoutSum sum(*frame);
      if (!sum.oversized_band()) {
        count += CountPart(*this, *frame, sum, limit - count);
      } else if (IsSolvable(batch, *frame)) {
        SplitInBand(*sum.oversized_band(), stack[++top], *frame);
        continue;
      }
    }
    --top;
  }
  return count;
}

}  // namespace ninefold::solve
