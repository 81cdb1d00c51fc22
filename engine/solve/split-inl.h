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
  NINEFOLD_INLINE Tally() {
    for (V& level : more_than) level = hn::Zero(kTag);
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

// What a band holds, by [line][box].
struct BandView {
  V any[3][3];
  V twice[3][3];    // the digits in two or more of the triad's cells
  V in_pair[3][3];  // the digits of its two-candidate cells
  V configurations[6];
};

template <typename Dir>
NINEFOLD_INLINE void ViewBand(const V* cells, const V* pairs, BandView& view) {
  NINEFOLD_UNROLL(9)
  for (int triad = 0; triad < 9; ++triad) {
    const int line = triad / 3;
    const int box = triad % 3;
    const int a = Dir::Cell(0, line, box, 0);
    const int b = Dir::Cell(0, line, box, 1);
    const int c = Dir::Cell(0, line, box, 2);
    view.any[line][box] = hn::Or3(cells[a], cells[b], cells[c]);
    view.twice[line][box] = Majority(cells[a], cells[b], cells[c]);
    view.in_pair[line][box] = hn::Or3(pairs[a], pairs[b], pairs[c]);
  }
  NINEFOLD_UNROLL(6)
  for (int i = 0; i < 6; ++i) {
    const int* line = kConfigurations[i];
    view.configurations[i] = view.any[line[0]][0] & view.any[line[1]][1] & view.any[line[2]][2];
  }
}

// The digits that a box has on more than one line.
NINEFOLD_INLINE V Undecided(const BandView& band, int box) {
  return Majority(band.any[0][box], band.any[1][box], band.any[2][box]);
}

// How much deciding each digit's line in each box of `band` would settle. `band` is box kPlace of
// the three `crossing` bands.
template <int kPlace>
NINEFOLD_INLINE Score ScoreBand(const BandView& band, const BandView* crossing) {
  Score score;
  NINEFOLD_UNROLL(3)
  for (int box = 0; box < 3; ++box) {
    // A crossing configuration whose triad here has the digit in one cell dies in one of the two
    // branches. The larger their share, the better.
    Tally<2> dying;
    Tally<2> surviving;
    NINEFOLD_UNROLL(6)
    for (int i = 0; i < 6; ++i) {
      const V twice = crossing[box].twice[kConfigurations[i][kPlace]][kPlace];
      dying.Add(Without(crossing[box].configurations[i], twice));
      surviving.Add(crossing[box].configurations[i] & twice);
    }
    // Worth half as much: lines that would place the digit, or settle a two-candidate cell.
    Tally<2> placing;
    Tally<2> settling;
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
// with the highest score. A stalled frame has some: with one configuration everywhere, each digit
// has one cell in each box.
NINEFOLD_INLINE void ChooseDigits(const BandView (&bands)[6], V (&chosen)[6]) {
  V at_most[3][6];  // 4, 3 and 2 configurations
  V score_bits[Score::kBits][6];
  NINEFOLD_UNROLL(6)
  for (int band = 0; band < 6; ++band) {
    Tally<5> count;
    NINEFOLD_UNROLL(6)
    for (const V configuration : bands[band].configurations) count.Add(configuration);
    chosen[band] = count.more_than[1];
    for (int k = 0; k < 3; ++k) at_most[k][band] = hn::Not(count.more_than[4 - k]);
    const BandView* crossing = band < 3 ? bands + 3 : bands;
    const Score score = band % 3 == 0   ? ScoreBand<0>(bands[band], crossing)
                        : band % 3 == 1 ? ScoreBand<1>(bands[band], crossing)
                                        : ScoreBand<2>(bands[band], crossing);
    for (int bit = 0; bit < Score::kBits; ++bit) score_bits[bit][band] = score.bits[bit];
  }
  for (const auto& few : at_most) Prefer(chosen, few);
  for (int bit = Score::kBits - 1; bit >= 0; --bit) Prefer(chosen, score_bits[bit]);
}

// A digit, and the triad that it takes in the first branch and leaves in the second.
struct Guesses {
  uint16_t digits[kLanes];
  uint16_t triads[kLanes];  // 9 * band + 3 * box + line
};

// Ties go to the lowest band, digit, undecided box and line.
NINEFOLD_INLINE Guesses ChooseGuesses(const Board& board) {
  V pairs[kCells];
  for (int cell = 0; cell < kCells; ++cell) {
    // Singles get through too, but their digits are not undecided.
    const V beyond_two = WithoutLowest(WithoutLowest(board.cells[cell]));
    pairs[cell] = hn::IfThenElseZero(IsZero(beyond_two), board.cells[cell]);
  }
  BandView bands[6];
  for (int band = 0; band < 3; ++band) {
    const int row = Bands::Cell(band, 0, 0, 0);
    const int column = Stacks::Cell(band, 0, 0, 0);
    ViewBand<Bands>(board.cells + row, pairs + row, bands[band]);
    ViewBand<Stacks>(board.cells + column, pairs + column, bands[3 + band]);
  }
  V chosen[6];
  ChooseDigits(bands, chosen);

  V digits = hn::Zero(kTag);
  V triads = hn::Zero(kTag);
  for (int band = 5; band >= 0; --band) {
    const V digit = Lowest(chosen[band]);
    digits = hn::IfThenElse(IsZero(digit), digits, digit);
    // An undecided digit is undecided in two boxes and has two lines there: the last are spare.
    NINEFOLD_UNROLL(2)
    for (int box = 1; box >= 0; --box) {
      const V line = hn::IfThenElseZero(IsZero(bands[band].any[0][box] & digit), Splat(1));
      triads = hn::IfThenElse(IsZero(Undecided(bands[band], box) & digit), triads,
                              Splat(9 * band + 3 * box) + line);
    }
  }
  Guesses guesses;
  hn::StoreU(digits, kTag, guesses.digits);
  hn::StoreU(triads, kTag, guesses.triads);
  return guesses;
}

inline void Split(std::span<Frame* const> frames, std::span<Frame* const> firsts) {
  for (size_t first = 0; first < frames.size(); first += kLanes) {
    Board board;
    FillLanes(LaneFrames(frames, first).data(), board);
    const Guesses guesses = ChooseGuesses(board);
    for (size_t lane = 0; lane < std::min(kLanes, frames.size() - first); ++lane) {
      Frame& inside = *firsts[first + lane];
      Frame& outside = *frames[first + lane];
      for (size_t cell = 0; cell < kCells; cell += kLanes) {
        hn::Store(hn::Load(kTag, &outside.cells[cell]), kTag, &inside.cells[cell]);
      }
      DivideAt(guesses.triads[lane], DigitSet::FromBits(guesses.digits[lane]), inside, outside);
    }
  }
}

}  // namespace ninefold::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
