#include "generate/grids.h"

#include <algorithm>
#include <vector>

namespace ninefold::generate {
namespace {

// For each digit (from 0) and each stack, the column that holds the digit within one band.
using BandColumns = std::array<std::array<uint8_t, 3>, 9>;

// A digit crosses a band on one of six routes: the row that it takes in each of the three stacks.
constexpr std::array<std::array<uint8_t, 3>, 6> kRoutes = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

// [stack][row]: the routes through that row of that stack, as bits.
constexpr auto kRoutesThrough = [] {
  std::array<std::array<uint64_t, 3>, 3> routes{};
  for (int route = 0; route < 6; ++route) {
    for (int stack = 0; stack < 3; ++stack) routes[stack][kRoutes[route][stack]] |= 1U << route;
  }
  return routes;
}();

// The members of each set of routes, so that drawing one takes no branch.
constexpr auto kRouteLists = [] {
  std::array<std::array<uint8_t, 6>, 64> lists{};
  for (int set = 0; set < 64; ++set) {
    int size = 0;
    for (const int member : DigitSet::FromBits(set)) lists[set][size++] = member - 1;
  }
  return lists;
}();

// Gives each digit a random route such that no two meet in a cell. Whatever the columns, at least
// 96 ways exist. The routes still open are one word with seven bits a digit, the top one spare:
//
//   digit 8            digit 1   digit 0
//   0rrrrrr   ...      0rrrrrr   0rrrrrr
class BandRouter {
 public:
  BandRouter(const BandColumns& columns, Random& random) : columns_(columns), random_(random) {
    for (int digit = 0; digit < 9; ++digit) {
      for (const int column : columns[digit]) digits_in_[column] |= uint64_t{1} << 7 * digit;
    }
    Route(0, kAllRoutes);
  }

  int Row(int digit, int stack) const { return kRoutes[routes_[digit]][stack]; }

 private:
  static constexpr uint64_t kEachDigit = ((uint64_t{1} << 63) - 1) / 127;
  static constexpr uint64_t kAllRoutes = 63 * kEachDigit;
  static constexpr uint64_t kSpareBits = 64 * kEachDigit;

  bool Route(int digit, uint64_t open) {
    if (digit == 9) return true;
    const uint64_t own = uint64_t{63} << 7 * digit;
    for (unsigned left = (open & own) >> 7 * digit; left != 0; left -= 1U << routes_[digit]) {
      routes_[digit] = kRouteLists[left][random_.Below(DigitSet::FromBits(left).size())];
      uint64_t blocked = 0;
      for (int stack = 0; stack < 3; ++stack) {
        blocked |= digits_in_[columns_[digit][stack]] * kRoutesThrough[stack][Row(digit, stack)];
      }
      const uint64_t next = (open & ~blocked & ~own) | uint64_t{1} << (7 * digit + routes_[digit]);
      // The addition carries into the spare bit of each digit that has a route left.
      if (((next + kAllRoutes) & kSpareBits) == kSpareBits && Route(digit + 1, next)) return true;
    }
    return false;
  }

  const BandColumns& columns_;
  Random& random_;
  std::array<uint64_t, 9> digits_in_{};
  std::array<uint8_t, 9> routes_{};
};

std::array<uint8_t, 9> ShuffledNine(Random& random) {
  std::array<uint8_t, 9> items = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  random.Shuffle(items);
  return items;
}

// Uniform over the ways to give each digit of a stack a different column in each band. After the
// first band there are 56: each column sends 0, 1, 2 or 3 of its digits to the right and the rest
// to the left, in 1, 27, 27 or 1 ways.
void DrawColumns(int stack, Random& random, std::array<BandColumns, 3>& bands) {
  const std::array<uint8_t, 9> digits = ShuffledNine(random);
  const int sent_right = (random.Below(56) + 26) / 27;
  for (int place = 0; place < 9; ++place) {
    const int step = place % 3 < sent_right ? 1 : 2;
    for (int band = 0; band < 3; ++band) {
      bands[band][digits[place]][stack] = 3 * stack + (place / 3 + band * step) % 3;
    }
  }
}

template <typename Set>
int DrawFrom(Set set, Random& random) {
  auto member = set.begin();
  for (int skip = random.Below(set.size()); skip > 0; --skip) ++member;
  return *member;
}

// A grid being completed: one random cell is being tried with random digits.
struct Completion {
  size_t index;
  int cell = 0;
  DigitSet untried;
};

}  // namespace

Grid RandomGrid(Random& random) {
  std::array<BandColumns, 3> bands;
  for (int stack = 0; stack < 3; ++stack) DrawColumns(stack, random, bands);

  // Routing favours the digits that choose first, and treats rows unlike columns. These undo both.
  const std::array<uint8_t, 9> labels = ShuffledNine(random);
  const int row_step = random.Below(2) == 0 ? 9 : 1;
  const int column_step = 10 - row_step;

  Grid grid;
  for (int band = 0; band < 3; ++band) {
    const BandRouter router(bands[band], random);
    for (int digit = 0; digit < 9; ++digit) {
      for (int stack = 0; stack < 3; ++stack) {
        const int row = 3 * band + router.Row(digit, stack);
        grid[row * row_step + bands[band][digit][stack] * column_step] = labels[digit] + 1;
      }
    }
  }
  return grid;
}

void RandomCompletions(const Grid& partial, std::span<Random> randoms, std::span<Grid> grids,
                       solve::Solver& solver, const std::stop_token& stop) {
  std::ranges::fill(grids, partial);
  std::vector<Completion> open(grids.size());
  for (size_t i = 0; i < open.size(); ++i) open[i].index = i;

  std::vector<Grid> trials;
  std::vector<Grid> solutions(grids.size());
  std::vector<solve::Outcome> outcomes(grids.size());
  while (!open.empty() && !stop.stop_requested()) {
    trials.clear();
    for (auto& [index, cell, untried] : open) {
      if (untried.empty()) {
        cell = RandomMember(~ClueCells(grids[index]), randoms[index]);
        untried = UnseenDigits(grids[index], cell);
      }
      const int digit = RandomMember(untried, randoms[index]);
      untried.erase(digit);
      trials.emplace_back(grids[index])[cell] = digit;
    }
    solver.Solve(trials, solve::Goal::kProveUnique, {outcomes.data(), open.size()},
                 {solutions.data(), open.size()});
    size_t kept = 0;
    for (size_t i = 0; i < open.size(); ++i) {
      if (outcomes[i].status == Status::kUnique) {
        grids[open[i].index] = solutions[i];
        continue;
      }
      if (outcomes[i].status == Status::kMultiple) {
        grids[open[i].index] = trials[i];
        open[i].untried = {};
      }
      open[kept++] = open[i];
    }
    open.resize(kept);
  }
}

Grid KeepCells(const Grid& grid, CellSet cells) {
  Grid kept{};
  for (const int cell : cells) kept[cell] = grid[cell];
  return kept;
}

DigitSet UnseenDigits(const Grid& grid, int cell) {
  unsigned seen = 0;
  for (const int unit : kUnitsOf[cell]) {
    for (const int other : kUnitCells[unit]) seen |= 1U << (other == cell ? 0 : grid[other]);
  }
  return ~DigitSet::FromBits(seen >> 1);
}

int RandomMember(DigitSet digits, Random& random) { return DrawFrom(digits, random); }
int RandomMember(CellSet cells, Random& random) { return DrawFrom(cells, random); }

}  // namespace ninefold::generate
