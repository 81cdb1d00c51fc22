// A row or column held in one 16-byte vector, and the tables of shuffles that minlex uses on it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace ninefold::symmetry {

// Lanes 0 to 8 are the cells. Operators work lane by lane, and a comparison gives 0 or 255.
using Line = uint8_t __attribute__((vector_size(16)));
using LineBytes = std::array<uint8_t, 16>;

inline constexpr Line kLanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
inline constexpr unsigned kAllCells = 0x1FF;

// Ties are columns that may still change places. Bit i joins positions i and i + 1, which must be
// in one stack.
using Ties = uint8_t;
inline constexpr Ties kAllTies = 0b11'011'011;

struct TieTable {
  struct Entry {
    // The lane that each is compared with, to sort the first two, or last two, of every stack.
    alignas(16) LineBytes left_partners;
    LineBytes right_partners;
    // Every shuffle that moves only tied lanes.
    uint16_t first_order;
    uint16_t order_count;
  };
  std::array<Entry, kAllTies + 1> entries;
  // A stack's four patterns of ties allow 1, 2, 2 and 6 orders.
  alignas(16) std::array<LineBytes, 11 * 11 * 11> orders;

  std::span<const LineBytes> OrdersOf(const Entry& entry) const {
    return {&orders[entry.first_order], entry.order_count};
  }
};
extern const TieTable kTieTable;

// By a set of positions: 1 at the first of them, 2 at the second, and so on.
extern const std::array<LineBytes, 512> kOrdinals;

// The smallest pattern of clues that a line can be given, by its own pattern.
struct Opening {
  uint16_t pattern;      // the first cell is the highest bit
  uint8_t stack_orders;  // a bit for each of kOrdersOfThree that gives it
};
extern const std::array<Opening, 512> kOpenings;

}  // namespace ninefold::symmetry
