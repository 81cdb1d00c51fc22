// The orders in which the nine rows, or the nine columns, can be put without breaking up a box.
#pragma once

#include <array>
#include <cstdint>

namespace ninefold::symmetry {

inline constexpr std::array<std::array<uint8_t, 3>, 6> kOrdersOfThree = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

// Position i takes line order[i].
using LineOrder = std::array<uint8_t, 9>;

inline constexpr int kLineOrderCount = 1296;

// In base 6, an index's digits order the three groups, and then the lines of each in turn.
inline constexpr auto kLineOrders = [] {
  std::array<LineOrder, kLineOrderCount> orders{};
  for (int index = 0; index < kLineOrderCount; ++index) {
    const auto& groups = kOrdersOfThree[index / 216];
    for (int group = 0, weight = 36; group < 3; ++group, weight /= 6) {
      const auto& lines = kOrdersOfThree[index / weight % 6];
      for (int i = 0; i < 3; ++i) orders[index][3 * group + i] = 3 * groups[group] + lines[i];
    }
  }
  return orders;
}();

}  // namespace ninefold::symmetry
