// Operations on a Line, compiled once per target.
#if defined(NINEFOLD_SYMMETRY_LINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NINEFOLD_SYMMETRY_LINE_INL_H
#undef NINEFOLD_SYMMETRY_LINE_INL_H
#else
#define NINEFOLD_SYMMETRY_LINE_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "symmetry/line.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::symmetry::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = uint64_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little);

HWY_INLINE Line ToLine(const LineBytes& bytes) { return std::bit_cast<Line>(bytes); }
HWY_INLINE Line ToLine(uint64_t first_eight, uint64_t rest) {
  return std::bit_cast<Line>(Words{first_eight, rest});
}
HWY_INLINE LineBytes ToBytes(Line line) { return std::bit_cast<LineBytes>(line); }
HWY_INLINE uint64_t FirstEight(Line line) { return std::bit_cast<Words>(line)[0]; }
HWY_INLINE Line Splat(uint8_t value) { return Line{} + value; }

HWY_INLINE Line LoadCells(const uint8_t* cells) {
  uint64_t first_eight;
  std::memcpy(&first_eight, cells, 8);
  return ToLine(first_eight, cells[8]);
}

// Highway's fallback target has a single lane, so it needs loops for the two primitives:
//   Shuffle     lane i of the result is lane indices[i] of the table, for i up to 9
//   EqualCells  a bit for each of the nine cells in which two lines agree
#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Line Shuffle(Line table, Line indices) {
  const LineBytes bytes = ToBytes(table);
  uint64_t first_eight = 0;
  for (int lane = 0; lane < 8; ++lane) first_eight |= uint64_t{bytes[indices[lane]]} << 8 * lane;
  return ToLine(first_eight, bytes[indices[8]] | bytes[indices[9]] << 8);
}

HWY_INLINE unsigned EqualCells(Line a, Line b) {
  constexpr Line kBits = {1, 2, 4, 8, 16, 32, 64, 128};
  return FirstEight((a == b) & kBits) * 0x0101010101010101 >> 56 | (a[8] == b[8] ? 256 : 0);
}

#else

HWY_INLINE auto ToVector(const Line& line) {
  return hn::Load(hn::Full128<uint8_t>(), reinterpret_cast<const uint8_t*>(&line));
}

HWY_INLINE Line Shuffle(Line table, Line indices) {
  Line result;
  hn::Store(hn::TableLookupBytes(ToVector(table), ToVector(indices)), hn::Full128<uint8_t>(),
            reinterpret_cast<uint8_t*>(&result));
  return result;
}

HWY_INLINE unsigned EqualCells(Line a, Line b) {
  std::array<uint16_t, 4> bits;  // Highway may write eight bytes
  hn::StoreMaskBits(hn::Full128<uint8_t>(), ToVector(a) == ToVector(b),
                    reinterpret_cast<uint8_t*>(bits.data()));
  return bits[0] & kAllCells;
}

#endif

}  // namespace ninefold::symmetry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
