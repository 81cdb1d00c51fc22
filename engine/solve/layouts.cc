#include "solve/layouts.h"

#include "solve/triads.h"

namespace ninefold::solve {
namespace {

// The sets of three digits that one triad's cells can take.
class TriadFillings {
 public:
  void Find(const Frame& frame, int triad) {
    const auto cell = [&](int i) {
      return DigitSet::FromBits(frame.cells[kBoxFromTriad[triad][i]]);
    };
    for (const int first : cell(0)) {
      for (const int second : cell(1) - DigitSet::Of(first)) {
        const DigitSet two = DigitSet::Of(first) | DigitSet::Of(second);
        for (const int third : cell(2) - two) {
          const DigitSet three = two | DigitSet::Of(third);
          sets_[size_] = three;
          size_ += contains(three) ? 0 : 1;
          known_[three.bits()] = true;
        }
      }
    }
  }

  bool contains(DigitSet set) const { return known_[set.bits()]; }
  const DigitSet* begin() const { return sets_.data(); }
  const DigitSet* end() const { return sets_.data() + size_; }

 private:
  std::array<DigitSet, 85> sets_;  // nine choose three, and room for a repeat
  int size_ = 0;
  std::array<bool, 512> known_{};
};

using BandFillings = std::array<std::array<TriadFillings, 3>, 3>;

// Given the first box, two triads of the second settle everything else.
void CompleteLayouts(const BandFillings& fillings, const std::array<DigitSet, 3>& first,
                     std::vector<Layout>& layouts) {
  for (const DigitSet top : fillings[1][0]) {
    const DigitSet last_top = ~(first[0] | top);
    if (!fillings[2][0].contains(last_top)) continue;
    for (const DigitSet middle : fillings[1][1]) {
      // Overlapping sets leave more than three digits, which no triad contains.
      const DigitSet bottom = ~(top | middle);
      const DigitSet last_middle = ~(first[1] | middle);
      const DigitSet last_bottom = ~(first[2] | bottom);
      if (fillings[1][2].contains(bottom) && fillings[2][1].contains(last_middle) &&
          fillings[2][2].contains(last_bottom)) {
        layouts.push_back({{first, {top, middle, bottom}, {last_top, last_middle, last_bottom}}});
      }
    }
  }
}

}  // namespace

std::optional<std::vector<Layout>> ListLayouts(const Frame& frame, int band, size_t most) {
  BandFillings fillings;
  for (int i = 0; i < 9; ++i) fillings[i / 3][i % 3].Find(frame, 9 * band + i);
  std::vector<Layout> layouts;
  for (const DigitSet top : fillings[0][0]) {
    for (const DigitSet middle : fillings[0][1]) {
      const DigitSet bottom = ~(top | middle);
      if (!fillings[0][2].contains(bottom)) continue;
      CompleteLayouts(fillings, {top, middle, bottom}, layouts);
      if (layouts.size() > most) return std::nullopt;
    }
  }
  return layouts;
}

}  // namespace ninefold::solve
