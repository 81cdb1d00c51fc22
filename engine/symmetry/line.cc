#include "symmetry/line.h"

#include <bit>
#include <utility>

#include "symmetry/line_orders.h"

namespace ninefold::symmetry {
namespace {

constexpr LineBytes kUnmoved = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// By a stack's two tie bits: the orders of its three lanes that they allow.
struct StackOrders {
  int count;
  std::array<int, 6> indices;  // into kOrdersOfThree
};
constexpr std::array<StackOrders, 4> kStackOrders = {
    {{1, {0}}, {2, {0, 2}}, {2, {0, 1}}, {6, {0, 1, 2, 3, 4, 5}}}};

constexpr LineBytes Partners(int ties, int first) {
  LineBytes partners = kUnmoved;
  for (int lane = first; lane < 9; lane += 3) {
    if ((ties >> lane & 1) != 0) std::swap(partners[lane], partners[lane + 1]);
  }
  return partners;
}

constexpr LineBytes TiedOrder(int ties, int index) {
  LineBytes order = kUnmoved;
  for (int first = 0; first < 9; first += 3) {
    const StackOrders& allowed = kStackOrders[ties >> first & 3];
    const auto& lanes = kOrdersOfThree[allowed.indices[index % allowed.count]];
    for (int i = 0; i < 3; ++i) order[first + i] = first + lanes[i];
    index /= allowed.count;
  }
  return order;
}

constexpr TieTable MakeTieTable() {
  TieTable table{};
  uint16_t next = 0;
  for (int ties = 0; ties <= kAllTies; ++ties) {
    if ((ties & ~kAllTies) != 0) continue;
    uint16_t count = 1;
    for (int first = 0; first < 9; first += 3) count *= kStackOrders[ties >> first & 3].count;
    table.entries[ties] = {Partners(ties, 0), Partners(ties, 1), next, count};
    for (int index = 0; index < count; ++index) table.orders[next++] = TiedOrder(ties, index);
  }
  return table;
}

constexpr Opening OpeningOf(unsigned clues) {
  Opening best = {.pattern = 512, .stack_orders = 0};
  for (int order = 0; order < 6; ++order) {
    uint16_t pattern = 0;
    for (const int stack : kOrdersOfThree[order]) {
      pattern = pattern << 3 | ((1 << std::popcount(clues >> 3 * stack & 7)) - 1);
    }
    if (pattern < best.pattern) best = {.pattern = pattern, .stack_orders = 0};
    if (pattern == best.pattern) best.stack_orders |= 1 << order;
  }
  return best;
}

}  // namespace

constexpr TieTable kTieTable = MakeTieTable();

constexpr std::array<LineBytes, 512> kOrdinals = [] {
  std::array<LineBytes, 512> ordinals{};
  for (int positions = 0; positions < 512; ++positions) {
    for (int lane = 0, count = 0; lane < 9; ++lane) {
      if ((positions >> lane & 1) != 0) ordinals[positions][lane] = ++count;
    }
  }
  return ordinals;
}();

constexpr std::array<Opening, 512> kOpenings = [] {
  std::array<Opening, 512> openings{};
  for (int clues = 0; clues < 512; ++clues) openings[clues] = OpeningOf(clues);
  return openings;
}();

}  // namespace ninefold::symmetry
