#include "solve/layout_sum.h"

#include <algorithm>
#include <bit>
#include <span>

#include "solve/triads.h"

namespace ninefold::solve {
namespace {

// These bound the tables at a few megabytes and one sum at some tens of milliseconds.
constexpr size_t kMostLayouts = 1024;
constexpr uint64_t kMostTerms = uint64_t{1} << 27;

// Rows of bits, each a set of one stack's layouts.
class BitRows {
 public:
  BitRows(size_t rows, size_t bits) : words_((bits + 63) / 64), data_(rows * words_) {}

  size_t words() const { return words_; }
  uint64_t* operator[](size_t row) { return &data_[row * words_]; }
  const uint64_t* operator[](size_t row) const { return &data_[row * words_]; }

 private:
  size_t words_;
  std::vector<uint64_t> data_;
};

template <typename Visit>
void ForEachCommonBit(const uint64_t* a, const uint64_t* b, size_t words, Visit visit) {
  for (size_t word = 0; word < words; ++word) {
    for (uint64_t bits = a[word] & b[word]; bits != 0; bits &= bits - 1) {
      visit(64 * word + std::countr_zero(bits));
    }
  }
}

// For each layout of `band`, the layouts of the crossing `stack` that fit it.
BitRows FitLayouts(const Frame& frame, int band, std::span<const Layout> band_layouts, int stack,
                   std::span<const Layout> stack_layouts) {
  // Row 9 * column + digit - 1: the stack layouts that have the digit in that column of the box.
  BitRows having(27, stack_layouts.size());
  for (size_t i = 0; i < stack_layouts.size(); ++i) {
    for (int column = 0; column < 3; ++column) {
      for (const int digit : stack_layouts[i][band % 3][column]) {
        having[9 * column + digit - 1][i / 64] |= uint64_t{1} << (i % 64);
      }
    }
  }
  const auto& box = kBoxFromTriad[9 * band + 3 * (stack % 3)];
  BitRows fits(band_layouts.size(), stack_layouts.size());
  for (size_t word = 0; word < fits.words(); ++word) {
    // By cell of the box and digit it allows: the layouts that have the digit in the cell's column.
    std::array<std::array<uint64_t, 10>, 9> allowed{};
    for (int cell = 0; cell < 9; ++cell) {
      for (const int digit : DigitSet::FromBits(frame.cells[box[cell]])) {
        allowed[cell][digit] = having[9 * (cell % 3) + digit - 1][word];
      }
    }
    for (size_t i = 0; i < band_layouts.size(); ++i) {
      uint64_t fitting = ~uint64_t{0};
      for (int line = 0; line < 3; ++line) {
        auto digit = band_layouts[i][stack % 3][line].begin();
        const int a = *digit;
        const int b = (++digit, *digit);
        const int c = (++digit, *digit);
        for (int cell = 3 * line; cell < 3 * line + 3; ++cell) {
          fitting &= allowed[cell][a] | allowed[cell][b] | allowed[cell][c];
        }
      }
      fits[i][word] = fitting;
    }
  }
  return fits;
}

// One stack's factor in the sum. The third band has the most layouts, and is handled a whole row at
// a time so that the compiler can use vectors.
class StackFactor {
 public:
  StackFactor(BitRows first, BitRows second, const BitRows& third, size_t third_layouts)
      : first_(std::move(first)),
        second_(std::move(second)),
        ways_((third_layouts + 15) / 16 * 16),
        fits_third_(64 * third.words() * ways_.size()) {
    for (size_t i = 0; i < third_layouts; ++i) {
      ForEachCommonBit(third[i], third[i], third.words(),
                       [&](size_t layout) { fits_third_[layout * ways_.size() + i] = 1; });
    }
  }

  bool CanFit(size_t first, size_t second) const {
    uint64_t any = 0;
    for (size_t word = 0; word < first_.words(); ++word) {
      any |= first_[first][word] & second_[second][word];
    }
    return any != 0;
  }

  // By layout of the third band, the ways to fill this stack. There are at most 1,728.
  std::span<const uint16_t> Ways(size_t first, size_t second) {
    std::fill(ways_.begin(), ways_.end(), 0);
    uint16_t* ways = ways_.data();
    const size_t size = ways_.size();
    ForEachCommonBit(first_[first], second_[second], first_.words(), [&](size_t layout) {
      const uint16_t* fits = &fits_third_[layout * size];
      for (size_t i = 0; i < size; ++i) ways[i] += fits[i];
    });
    return ways_;
  }

 private:
  BitRows first_;
  BitRows second_;
  std::vector<uint16_t> ways_;
  std::vector<uint16_t> fits_third_;  // [stack layout][third band's layout]: 0 or 1
};

uint64_t SumOfProducts(std::span<const uint16_t> a, std::span<const uint16_t> b,
                       std::span<const uint16_t> c) {
  uint64_t sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += uint64_t{uint32_t{a[i]} * b[i]} * c[i];
  return sum;
}

}  // namespace

LayoutSum::LayoutSum(const Frame& frame) : frame_(frame) {
  for (int band = 0; band < 6; ++band) {
    std::optional<std::vector<Layout>> layouts = ListLayouts(frame, band, kMostLayouts);
    if (!layouts) {
      oversized_band_ = band;
      return;
    }
    layouts_[band] = *std::move(layouts);
  }
  const auto smaller = [&](int a, int b) { return layouts_[a].size() < layouts_[b].size(); };
  const auto middle = bands_.begin() + 3;
  if (Terms(3) < Terms(0)) std::swap_ranges(bands_.begin(), middle, middle);
  std::sort(bands_.begin(), middle, smaller);
  std::sort(middle, bands_.end(), smaller);
  if (terms() > kMostTerms) oversized_band_ = bands_[2];
}

uint64_t LayoutSum::Terms(int first_band) const {
  uint64_t terms = 1;
  for (int i = first_band; i < first_band + 3; ++i) terms *= layouts_[bands_[i]].size();
  return terms;
}

uint64_t LayoutSum::Count(uint64_t limit, const std::stop_token& stop) const {
  if (terms() == 0) return 0;
  const auto size = [&](int i) { return layouts_[bands_[i]].size(); };
  const auto factor = [&](int stack) {
    const auto fit = [&](int band) {
      return FitLayouts(frame_, band, layouts_[band], stack, layouts_[stack]);
    };
    return StackFactor(fit(bands_[0]), fit(bands_[1]), fit(bands_[2]), size(2));
  };
  StackFactor a = factor(bands_[3]);
  StackFactor b = factor(bands_[4]);
  StackFactor c = factor(bands_[5]);
  uint64_t count = 0;
  for (size_t i = 0; i < size(0) && !stop.stop_requested(); ++i) {
    for (size_t j = 0; j < size(1); ++j) {
      if (!a.CanFit(i, j) || !b.CanFit(i, j) || !c.CanFit(i, j)) continue;
      count += SumOfProducts(a.Ways(i, j), b.Ways(i, j), c.Ways(i, j));
      if (count >= limit) return limit;
    }
  }
  return count;
}

}  // namespace ninefold::solve
