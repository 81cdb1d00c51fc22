// Chooses where to branch, on all lanes at once. Included once per vector target.
//
// Each way for a digit to take one triad in every line and box of a band is a configuration; there
// are at most six. Branching on configurations is Tom Dillon's idea (tdoku), and scoring a split by
// its effect on the crossing bands comes from the TonyCongqianWang/tdoku fork. All the counting is
// bit-sliced: bit d of a value belongs to digit d, so nine digits are scored for the price of one.
#if defined(NINEFOLD_SOLVE_SPLIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SOLVE_SPLIT_INL_H
#undef NINEFOLD_SOLVE_SPLIT_INL_H
#else
#define NINEFOLD_SOLVE_SPLIT_INL_H
#endif

#include "solve/lanes-inl.h"
#include "solve/triads.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::solve::HWY_NAMESPACE {

// The line that each configuration takes in each box.
inline constexpr int kConfigurations[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                              {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

// Counts up to N for each digit: more_than[k] has the digits that were added more than k times.
template <int N>
struct Tally {
  static NINEFOLD_INLINE Tally Empty() {
    Tally tally;
    for (V& level : tally.more_than) level = hn::Zero(kTag);
    return tally;
  }
  NINEFOLD_INLINE void Add(V digits) {
    NINEFOLD_UNROLL(4)
    for (int k = N - 1; k > 0; --k)
      more_than[k] = hn::OrAnd(more_than[k], more_than[k - 1], digits);
    more_than[0] |= digits;
  }
  V more_than[N];
};

// A binary number for each digit, lowest bit first.
struct Score {
  static constexpr int kBits = 6;

  NINEFOLD_INLINE Score() {
    for (V& bit : bits) bit = hn::Zero(kTag);
  }
  // Adds 2^kPlace for each of `a` and `b` that holds the digit.
  template <int kPlace>
  NINEFOLD_INLINE void Add(V a, V b) {
    V carry = Majority(bits[kPlace], a, b);
    bits[kPlace] = hn::Xor3(bits[kPlace], a, b);
    NINEFOLD_UNROLL(5)
    for (int place = kPlace + 1; place < kBits; ++place) {
      const V next = bits[place] & carry;
      bits[place] ^= carry;
      carry = next;
    }
  }
  V bits[kBits];
};

// A band's triads, by [line][box].
struct Triads {
  V any[3][3];
  V twice[3][3];    // the digits in two or more of the triad's cells
  V in_pair[3][3];  // the digits of its two-candidate cells
};

template <typename Dir>
NINEFOLD_INLINE void ReadTriads(const V* cells, const V* pairs, Triads& band) {
  NINEFOLD_UNROLL(9)
  for (int triad = 0; triad < 9; ++triad) {
    const int line = triad / 3;
    const int box = triad % 3;
    const int a = Dir::Cell(0, line, box, 0);
    const int b = Dir::Cell(0, line, box, 1);
    const int c = Dir::Cell(0, line, box, 2);
    band.any[line][box] = hn::Or3(cells[a], cells[b], cells[c]);
    band.twice[line][box] = Majority(cells[a], cells[b], cells[c]);
    band.in_pair[line][box] = hn::Or3(pairs[a], pairs[b], pairs[c]);
  }
}

// The digits that a box has on more than one line.
NINEFOLD_INLINE V Undecided(const Triads& band, int box) {
  return Majority(band.any[0][box], band.any[1][box], band.any[2][box]);
}

// What deciding a digit's line in one box does to the configurations of the band that crosses it
// there. Those whose triad has the digit in one cell die in one of the two branches.
struct Crossing {
  Tally<2> dying;
  Tally<2> surviving;
};

// Fills in a band's three crossings, and counts its configurations.
NINEFOLD_INLINE Tally<5> Survey(const Triads& band, Crossing (&crossings)[3]) {
  auto count = Tally<5>::Empty();
  V configurations[6];
  NINEFOLD_UNROLL(6)
  for (int i = 0; i < 6; ++i) {
    const int* line = kConfigurations[i];
    configurations[i] = band.any[line[0]][0] & band.any[line[1]][1] & band.any[line[2]][2];
    count.Add(configurations[i]);
  }
  NINEFOLD_UNROLL(3)
  for (int box = 0; box < 3; ++box) {
    Crossing crossing = {Tally<2>::Empty(), Tally<2>::Empty()};
    NINEFOLD_UNROLL(6)
    for (int i = 0; i < 6; ++i) {
      const V twice = band.twice[kConfigurations[i][box]][box];
      crossing.dying.Add(Without(configurations[i], twice));
      crossing.surviving.Add(configurations[i] & twice);
    }
    crossings[box] = crossing;
  }
  return count;
}

// How much deciding each digit's line in each box of `band` would settle. `band` is box `place` of
// the three bands that cross it.
NINEFOLD_INLINE Score ScoreBand(const Triads& band, const Crossing (*crossings)[3], int place) {
  Score score;
  NINEFOLD_UNROLL(3)
  for (int box = 0; box < 3; ++box) {
    const auto& [dying, surviving] = crossings[box][place];
    // Worth half as much: lines that would place the digit, or settle a two-candidate cell.
    auto placing = Tally<2>::Empty();
    auto settling = Tally<2>::Empty();
    NINEFOLD_UNROLL(3)
    for (int line = 0; line < 3; ++line) {
      placing.Add(Without(band.any[line][box], band.twice[line][box]));
      settling.Add(band.in_pair[line][box]);
    }
    const V open = Undecided(band, box);
    score.Add<1>(open & dying.more_than[0], open & dying.more_than[1]);
    score.Add<1>(Without(open, surviving.more_than[0]), Without(open, surviving.more_than[1]));
    score.Add<0>(open & placing.more_than[0], open & placing.more_than[1]);
    score.Add<0>(open & settling.more_than[0], open & settling.more_than[1]);
  }
  return score;
}

// Keeps the (band, digit) pairs that are `preferred`, in the lanes that have any.
template <typename Preferred>
NINEFOLD_INLINE void Prefer(V (&chosen)[6], const Preferred& preferred) {
  V kept[6];
  NINEFOLD_UNROLL(6)
  for (int band = 0; band < 6; ++band) kept[band] = chosen[band] & preferred[band];
  const auto none = IsZero(hn::Or3(kept[0], kept[1], kept[2]) | hn::Or3(kept[3], kept[4], kept[5]));
  NINEFOLD_UNROLL(6)
  for (int band = 0; band < 6; ++band)
    chosen[band] = hn::IfThenElse(none, chosen[band], kept[band]);
}

// Leaves in `chosen` the digits with the fewest configurations above one, and of those the ones
// with the highest score.
NINEFOLD_INLINE void ChooseDigits(const Triads (&bands)[6], V (&chosen)[6]) {
  // In order of weight: at most 4, 3 and 2 configurations, and then the bits of the score.
  V preferences[3 + Score::kBits][6];
  Crossing crossings[6][3];
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 6; ++band) {
    const Tally<5> count = Survey(bands[band], crossings[band]);
    chosen[band] = count.more_than[1];
    for (int k = 0; k < 3; ++k) preferences[k][band] = hn::Not(count.more_than[4 - k]);
  }
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 6; ++band) {
    const Score score = ScoreBand(bands[band], band < 3 ? crossings + 3 : crossings, band % 3);
    for (int k = 0; k < Score::kBits; ++k)
      preferences[3 + k][band] = score.bits[Score::kBits - 1 - k];
  }
  NINEFOLD_UNROLL(1)
  for (const auto& preferred : preferences) Prefer(chosen, preferred);
}

// A digit, and the triad that it takes in the first branch and leaves in the second.
struct Guesses {
  V digit;
  V triad;  // 9 * band + 3 * box + line
};

// In the lanes that have no guess yet, confines the lowest `chosen` digit to its lowest line in its
// first undecided box. A digit is undecided in two boxes or more, so the last is never needed.
template <typename Dir>
NINEFOLD_INLINE void GuessInBand(int band, const Triads& view, V chosen, V* cells,
                                 Guesses& guesses) {
  V digit = hn::IfThenElseZero(IsZero(guesses.digit), Lowest(chosen));
  guesses.digit |= digit;
  NINEFOLD_UNROLL(2)
  for (int box = 0; box < 2; ++box) {
    const V here = digit & Undecided(view, box);
    const V on_top_line = here & view.any[0][box];
    digit ^= here;
    const V line = hn::IfThenElseZero(IsZero(on_top_line), Splat(1));
    guesses.triad = hn::IfThenElse(IsZero(here), guesses.triad, Splat(9 * band + 3 * box) + line);
    NINEFOLD_UNROLL(3)
    for (int position = 0; position < 3; ++position) {
      V& middle = cells[Dir::Cell(0, 1, box, position)];
      V& bottom = cells[Dir::Cell(0, 2, box, position)];
      middle = Without(middle, on_top_line);
      bottom = Without(bottom, here);
    }
  }
}

NINEFOLD_INLINE void ReadBands(const Board& board, Triads (&bands)[6]) {
  V pairs[kCells];
  for (int cell = 0; cell < kCells; ++cell) {
    // Singles get through too, but their digits are not undecided.
    const V beyond_two = WithoutLowest(WithoutLowest(board.cells[cell]));
    pairs[cell] = hn::IfThenElseZero(IsZero(beyond_two), board.cells[cell]);
  }
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 3; ++band) {
    const int row = Bands::Cell(band, 0, 0, 0);
    const int column = Stacks::Cell(band, 0, 0, 0);
    ReadTriads<Bands>(board.cells + row, pairs + row, bands[band]);
    ReadTriads<Stacks>(board.cells + column, pairs + column, bands[3 + band]);
  }
}

// Leaves the first branches on `board`, and the second in `frames`, which it was filled from.
HWY_NOINLINE inline void SplitLanes(Board& board, std::span<Frame* const> frames) {
  Triads bands[6];
  ReadBands(board, bands);
  V chosen[6];
  ChooseDigits(bands, chosen);
  Guesses guesses = {hn::Zero(kTag), hn::Zero(kTag)};
  NINEFOLD_UNROLL(1)
  for (int band = 0; band < 3; ++band) {
    V* cells = &board.cells[Bands::Cell(band, 0, 0, 0)];
    GuessInBand<Bands>(band, bands[band], chosen[band], cells, guesses);
  }
  NINEFOLD_UNROLL(1)
  for (int band = 3; band < 6; ++band) {
    V* cells = &board.cells[Stacks::Cell(band - 3, 0, 0, 0)];
    GuessInBand<Stacks>(band, bands[band], chosen[band], cells, guesses);
  }

  uint16_t digits[kLanes];
  uint16_t triads[kLanes];
  hn::StoreU(guesses.digit, kTag, digits);
  hn::StoreU(guesses.triad, kTag, triads);
  for (size_t lane = 0; lane < frames.size(); ++lane) {
    RemoveFromTriad(triads[lane], DigitSet::FromBits(digits[lane]), *frames[lane]);
    // A slowing frame may have no choice left. Then the first branch is all of it.
    if (digits[lane] == 0) frames[lane]->cells[0] = 0;
  }
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
