// Where the minlex form of a solved grid can start. Compiled once per target.
#if defined(NINEFOLD_SYMMETRY_SOLVED_OPENINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SYMMETRY_SOLVED_OPENINGS_INL_H
#undef NINEFOLD_SYMMETRY_SOLVED_OPENINGS_INL_H
#else
#define NINEFOLD_SYMMETRY_SOLVED_OPENINGS_INL_H
#endif

#include "symmetry/line-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::symmetry::HWY_NAMESPACE {

// Any line of a solved grid, in any order, reads 123456789, so the second row decides. For two
// lines of a band, let `up` take each column to the one where the first line has the digit that
// the second has there. The second row starts with 45 if the first two columns go up into one
// stack, and the best order of the other columns then follows from those two. From best to worst:
//
//   456789123  the third goes up into that stack too, and three moves bring all of them back
//   4567891    the third goes up into that stack too, and three moves bring the first back
//   456        the third goes up into that stack too
//   4571892    two moves up bring the first column back, and take the third to the second
//   4571       two moves up bring the first column back
//   45         any other
constexpr int kOpeningRanks = 6;
constexpr int kWholeStackRanks = 3;  // in which either other column may be second

constexpr Line kStackOf = {0, 0, 0, 1, 1, 1, 2, 2, 2};
constexpr Line kNextInStack = {1, 2, 0, 4, 5, 3, 7, 8, 6};
constexpr Line kPreviousInStack = {2, 0, 1, 5, 3, 4, 8, 6, 7};

// Two lines. Lane or bit c describes the opening whose first column is c.
struct LinePair {
  LineBytes up;
  std::array<uint16_t, kOpeningRanks> firsts;
  uint16_t next_is_second;
};

HWY_INLINE void Describe(Line up, LinePair& pair) {
  const Line stacks = Shuffle(kStackOf, up);
  const Line twice_up = Shuffle(up, up);
  const unsigned next = EqualCells(stacks, Shuffle(stacks, kNextInStack));
  const unsigned previous = EqualCells(stacks, Shuffle(stacks, kPreviousInStack));
  const unsigned returns = EqualCells(twice_up, kLanes);
  const unsigned third_to_second =
      (next & EqualCells(Shuffle(twice_up, kPreviousInStack), kNextInStack)) |
      (previous & EqualCells(Shuffle(twice_up, kNextInStack), kPreviousInStack));
  pair.up = ToBytes(up);
  const Line thrice_up = Shuffle(up, twice_up);
  const unsigned returns_late = next & previous & EqualCells(thrice_up, kLanes);
  pair.firsts[0] = returns_late & EqualCells(Shuffle(thrice_up, kNextInStack), kNextInStack);
  pair.firsts[1] = returns_late;
  pair.firsts[2] = next & previous;
  pair.firsts[3] = returns & third_to_second;
  pair.firsts[4] = returns & (next | previous);
  pair.firsts[5] = next | previous;
  pair.next_is_second = next;
}

// The last stack takes its order from where its digits first show in the second row.
HWY_INLINE Line ColumnsFrom(const LineBytes& up, unsigned first, unsigned second) {
  const auto third = [](unsigned a, unsigned b) { return a / 3 * 9 + 3 - a - b; };
  const std::array<unsigned, 6> known = {first,     second,     third(first, second),
                                         up[first], up[second], third(up[first], up[second])};
  uint64_t columns = 0;
  for (int position = 0; position < 6; ++position) {
    columns |= uint64_t{known[position]} << 8 * position;
  }
  const unsigned last_stack = 3 * (3 - first / 3 - known[3] / 3);
  uint64_t last = 0;
  for (int position = 5; position >= 2; --position) {
    const unsigned column = up[known[position]];
    last = column - last_stack < 3 ? last << 8 | column : last;
  }
  return ToLine(columns | last << 48, last >> 16);
}

// Calls `visit(first line, columns)` for each opening of the best rank. `lines` holds the rows and
// then the columns.
template <typename Visitor>
HWY_INLINE void ForEachSolvedOpening(const std::array<LineBytes, 18>& lines, const Visitor& visit) {
  std::array<LineBytes, 18> places{};
  for (int line = 0; line < 18; ++line) {
    for (int column = 0; column < 9; ++column) places[line][lines[line][column]] = column;
  }
  std::array<LinePair, 36> pairs;
  std::array<unsigned, kOpeningRanks> any_firsts{};
  for (unsigned pair = 0; pair < 36; ++pair) {
    const unsigned line = pair / 2;
    const unsigned below = line / 3 * 3 + (line + 1 + pair % 2) % 3;
    Describe(Shuffle(ToLine(places[line]), ToLine(lines[below])), pairs[pair]);
    for (int rank = 0; rank < kOpeningRanks; ++rank) any_firsts[rank] |= pairs[pair].firsts[rank];
  }
  int rank = 0;
  while (any_firsts[rank] == 0) ++rank;
  uint64_t best_pairs = 0;
  for (int pair = 0; pair < 36; ++pair) {
    best_pairs |= uint64_t{pairs[pair].firsts[rank] != 0} << pair;
  }
  for (uint64_t rest = best_pairs; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    const LinePair& pair = pairs[index];
    for (unsigned firsts = pair.firsts[rank]; firsts != 0; firsts &= firsts - 1) {
      const unsigned first = std::countr_zero(firsts);
      const unsigned step = 2 - (pair.next_is_second >> first & 1);
      visit(index / 2, ColumnsFrom(pair.up, first, first / 3 * 3 + (first + step) % 3));
      if (rank < kWholeStackRanks)
        visit(index / 2, ColumnsFrom(pair.up, first, kPreviousInStack[first]));
    }
  }
}

}  // namespace ninefold::symmetry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
