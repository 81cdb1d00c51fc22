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

// `cell` if it has one candidate, otherwise nothing: this is twice its lowest bit, less itself.
NINEFOLD_INLINE V IfSingle(V cell) {
  const V less = cell - Splat(1);
  return hn::SaturatedSub(cell ^ less, less);
}

// What a pass saw of the cells that it left.
struct Pass {
  NINEFOLD_INLINE Pass() : sum(hn::Zero(kTag)), faults(hn::Zero(kTag)) {}

  V sum;     // candidates only ever go, so an unchanged sum means an unchanged board
  V faults;  // nonzero on a contradiction
};

// Contradictions do not go away, and most show in both directions, so one thorough pass is enough.
// A quick one looks only for the kind that the other direction cannot see.
enum class Look : uint8_t { kQuick, kThorough };

// Narrows the three cells of a triad to the digits `allowed` in it, given that `must` are in it.
template <Look kLook, int kStep>
NINEFOLD_INLINE void NarrowTriad(const V* triad, V allowed, V must, V* result, Pass& pass) {
  const V beyond_two = WithoutLowest(WithoutLowest(must));
  allowed = hn::IfThenElse(IsZero(beyond_two), allowed, must);
  V faults = WithoutLowest(beyond_two);
  V left[3];
  NINEFOLD_UNROLL(3)
  for (int position = 0; position < 3; ++position) {
    const V forced = Without(must, triad[Next(position)] | triad[Last(position)]);
    left[position] = hn::IfThenElse(IsZero(forced), triad[position] & allowed, forced);
    if (kLook == Look::kThorough) faults = hn::OrAnd(faults, forced, forced - Splat(1));
  }
  NINEFOLD_UNROLL(3)
  for (int position = 0; position < 3; ++position) result[position * kStep] = left[position];
  const V smallest = hn::Min(hn::Min(left[0], left[1]), left[2]);
  if (kLook == Look::kThorough) faults |= hn::SaturatedSub(Splat(1), smallest);
  pass.sum += left[0] + left[1] + left[2];
  pass.faults |= faults;
}

// One pass over a band, for all nine digits at once. The result is laid out in the direction Out.
template <Look kLook, typename Out>
NINEFOLD_INLINE void NarrowBand(const V* band, V* result, Pass& pass) {
  V open[3][3];  // the digits that a triad has and that no other triad of its line has fixed
  NINEFOLD_UNROLL(3)
  for (int line = 0; line < 3; ++line) {
    V any[3];
    V fixed[3];
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      const V* triad = &band[Bands::Cell(0, line, box, 0)];
      any[box] = hn::Or3(triad[0], triad[1], triad[2]);
      fixed[box] = hn::Or3(IfSingle(triad[0]), IfSingle(triad[1]), IfSingle(triad[2]));
    }
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      open[line][box] = Without(any[box], fixed[Next(box)] | fixed[Last(box)]);
    }
  }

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
    if (kLook == Look::kThorough && line == 0)
      pass.faults |= hn::Or3(allowed[0], allowed[1], allowed[2]) ^ Splat(DigitSet::kAllBits);
    NINEFOLD_UNROLL(3)
    for (int box = 0; box < 3; ++box) {
      const V must = Without(allowed[box], allowed[Next(box)] | allowed[Last(box)]);
      NarrowTriad<kLook, Out::Cell(0, 0, 0, 1)>(&band[Bands::Cell(0, line, box, 0)], allowed[box],
                                                must, &result[Out::Cell(0, line, box, 0)], pass);
    }
  }
}

// Narrows the bands of `from` into the stacks of `to`, so that the same instructions serve both
// directions. A copy for each overflows the CPU's cache of decoded instructions.
template <Look kLook>
HWY_NOINLINE Pass NarrowAndTurn(const Board& from, Board& to) {
  Pass pass;
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 3; ++band) {
    NarrowBand<kLook, Stacks>(&from.cells[Bands::Cell(band, 0, 0, 0)],
                              &to.cells[Stacks::Cell(band, 0, 0, 0)], pass);
  }
  return pass;
}

// The digits that every unit holds.
HWY_NOINLINE inline V InEveryUnit(const Board& board) {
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
  Board turned;
  NarrowAndTurn<Look::kQuick>(board, turned);
  const Pass before = NarrowAndTurn<Look::kQuick>(turned, board);
  const Pass halfway = NarrowAndTurn<Look::kQuick>(board, turned);
  const Pass after = NarrowAndTurn<Look::kThorough>(turned, board);

  Verdicts verdicts;
  verdicts.failed = ~LaneBits(IsZero(halfway.faults | after.faults));
  // With every digit in every row, this sum leaves each row just one of each, so no cell has two.
  const uint32_t full = LaneBits(after.sum == Splat(9 * DigitSet::kAllBits)) & ~verdicts.failed;
  if (full != 0) {
    verdicts.solved = full & LaneBits(InEveryUnit(board) == Splat(DigitSet::kAllBits));
    verdicts.failed |= full & ~verdicts.solved;
  }
  const uint32_t open = ~(verdicts.failed | verdicts.solved);
  verdicts.stalled = open & LaneBits(after.sum == before.sum);
  verdicts.moving = open & LaneBits(after.sum != halfway.sum);
  verdicts.slowing = open & ~(verdicts.stalled | verdicts.moving);
  return verdicts;
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
