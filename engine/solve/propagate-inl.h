// Constraint propagation on all lanes at once. Included once per vector target.
#if defined(NINEFOLD_SOLVE_PROPAGATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SOLVE_PROPAGATE_INL_H
#undef NINEFOLD_SOLVE_PROPAGATE_INL_H
#else
#define NINEFOLD_SOLVE_PROPAGATE_INL_H
#endif

#include "solve/kernel.h"
#include "solve/lanes-inl.h"
#include "solve/triads.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

// `cell` if it has one candidate, otherwise nothing: any higher bits outweigh the lowest.
NINEFOLD_INLINE V IfSingle(V cell) { return hn::SaturatedSub(Lowest(cell), WithoutLowest(cell)); }

// Narrows the three cells of a triad to the digits `allowed` in it, given that `must` are in it.
// Returns nonzero lanes where they cannot all fit.
template <typename Dir>
NINEFOLD_INLINE V NarrowTriad(V* triad, V allowed, V must) {
  constexpr int kStep = Dir::Cell(0, 0, 0, 1);
  const V beyond_two = WithoutLowest(WithoutLowest(must));
  allowed = hn::IfThenElse(IsZero(beyond_two), allowed, must);
  V broken = WithoutLowest(beyond_two);
  const V hidden = Without(must, Majority(triad[0], triad[kStep], triad[2 * kStep]));
  NINEFOLD_UNROLL(3)
  for (int position = 0; position < 3; ++position) {
    V& cell = triad[position * kStep];
    const V forced = cell & hidden;
    cell = hn::IfThenElse(IsZero(forced), cell & allowed, forced);
    broken = hn::OrAnd(broken, forced, forced - Splat(1));
  }
  return broken;
}

// One pass over a band, for all nine digits at once. Returns nonzero lanes on a contradiction.
template <typename Dir>
NINEFOLD_INLINE V NarrowBand(V* band) {
  V open[3][3];  // the digits that a triad has and that no other triad of its line has fixed
  NINEFOLD_UNROLL(3)
  for (int line = 0; line < 3; ++line) {
    V any[3];
    V fixed[3];
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      const V a = band[Dir::Cell(0, line, box, 0)];
      const V b = band[Dir::Cell(0, line, box, 1)];
      const V c = band[Dir::Cell(0, line, box, 2)];
      any[box] = hn::Or3(a, b, c);
      fixed[box] = hn::Or3(IfSingle(a), IfSingle(b), IfSingle(c));
    }
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      open[line][box] = Without(any[box], fixed[Next(box)] | fixed[Last(box)]);
    }
  }

  V broken = hn::Zero(kTag);
  NINEFOLD_UNROLL(3)
  for (int line = 0; line < 3; ++line) {
    // A digit's three triads form a permutation matrix, so it stays in one only if a diagonal of
    // the opposite 2x2 has it too. This covers pointing and claiming.
    V allowed[3];
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      const V diagonal = open[Next(line)][Next(box)] & open[Last(line)][Last(box)];
      allowed[box] = open[line][box] &
                     hn::OrAnd(diagonal, open[Next(line)][Last(box)], open[Last(line)][Next(box)]);
    }
    if (line == 0) broken = hn::Or3(allowed[0], allowed[1], allowed[2]) ^ Splat(DigitSet::kAllBits);
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      const V must = Without(allowed[box], allowed[Next(box)] | allowed[Last(box)]);
      broken |= NarrowTriad<Dir>(&band[Dir::Cell(0, line, box, 0)], allowed[box], must);
    }
  }
  return broken;
}

// Contradictions do not go away, so only the last passes need to pay for looking.
template <typename Dir, bool kLookForFailure>
HWY_NOINLINE V NarrowAll(Board& board) {
  V broken = hn::Zero(kTag);
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 3; ++band) {
    const V found = NarrowBand<Dir>(&board.cells[Dir::Cell(band, 0, 0, 0)]);
    if (kLookForFailure) broken |= found;
  }
  return broken;
}

// Candidates only ever go, so an unchanged sum means an unchanged board.
template <int kCount>
NINEFOLD_INLINE V SumOfCells(const V* cells) {
  V sums[3] = {cells[0], cells[1], cells[2]};
  NINEFOLD_UNROLL(78)
  for (int cell = 3; cell < kCount; ++cell) sums[cell % 3] += cells[cell];
  return sums[0] + sums[1] + sums[2];
}

// The lanes that are `broken` or have an empty cell.
template <int kCount>
NINEFOLD_INLINE uint32_t FailedLanes(const V* cells, V broken) {
  V smallest[3] = {cells[0], cells[1], cells[2]};
  NINEFOLD_UNROLL(78)
  for (int cell = 3; cell < kCount; ++cell) {
    smallest[cell % 3] = hn::Min(smallest[cell % 3], cells[cell]);
  }
  return ~LaneBits(IsZero(broken)) |
         LaneBits(IsZero(hn::Min(hn::Min(smallest[0], smallest[1]), smallest[2])));
}

// The digits that every unit holds.
NINEFOLD_INLINE V InEveryUnit(const Board& board) {
  V everywhere = Splat(DigitSet::kAllBits);
  NINEFOLD_UNROLL(27)
  for (const auto& unit : kUnitCells) {
    V held = board.cells[unit[0]];
    NINEFOLD_UNROLL(4)
    for (int i = 1; i < 9; i += 2)
      held = hn::Or3(held, board.cells[unit[i]], board.cells[unit[i + 1]]);
    everywhere &= held;
  }
  return everywhere;
}

// Two rounds, where a round is the bands and then the stacks. Moving frames through the lanes
// costs most of a round, which outweighs the rounds wasted on frames that settle sooner.
NINEFOLD_INLINE Verdicts PropagateLanes(Board& board) {
  NarrowAll<Bands, false>(board);
  NarrowAll<Stacks, false>(board);
  const V before = SumOfCells<kCells>(board.cells);
  V broken = NarrowAll<Bands, true>(board);
  broken |= NarrowAll<Stacks, true>(board);
  const V after = SumOfCells<kCells>(board.cells);

  Verdicts verdicts;
  verdicts.failed = FailedLanes<kCells>(board.cells, broken);
  // With every digit in every row, this sum leaves each row just one of each, so no cell has two.
  const uint32_t full = LaneBits(after == Splat(9 * DigitSet::kAllBits)) & ~verdicts.failed;
  if (full != 0) {
    verdicts.solved = full & LaneBits(InEveryUnit(board) == Splat(DigitSet::kAllBits));
    verdicts.failed |= full & ~verdicts.solved;
  }
  const uint32_t open = ~(verdicts.failed | verdicts.solved);
  verdicts.stalled = open & LaneBits(after == before);
  verdicts.moving = open & ~verdicts.stalled;
  return verdicts;
}

inline Verdicts PropagateGroup(std::span<Frame* const> frames) {
  Verdicts all;
  for (size_t first = 0; first < frames.size(); first += kLanes) {
    const auto lanes = LaneFrames(frames, first);
    Board board;
    FillLanes(lanes.data(), board);
    const Verdicts verdicts = PropagateLanes(board);
    EmptyLanes(board, lanes.data());
    const uint32_t used = ~0U >> (32 - std::min(kLanes, frames.size() - first));
    all.moving |= (verdicts.moving & used) << first;
    all.stalled |= (verdicts.stalled & used) << first;
    all.solved |= (verdicts.solved & used) << first;
    all.failed |= (verdicts.failed & used) << first;
  }
  return all;
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
