#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "solve/layouts.h"

namespace ninefold::solve {

// Counts a frame's solutions without visiting them.
//
// Once each band has a layout, every digit has its row in every box, and the three stacks no longer
// affect one another. So the count is a sum, over the triples of band layouts, of a product: for
// each stack, the number of its own layouts that fit those three. Two layouts fit in their shared
// box if each row and column there have one digit in common, and the cell allows it.
class LayoutSum {
 public:
  explicit LayoutSum(const Frame& frame);

  // The band to split, if the frame is too open to be counted in one sum.
  std::optional<int> oversized_band() const { return oversized_band_; }

  uint64_t terms() const { return Terms(0); }
  // The smaller of `limit` and the number of solutions.
  uint64_t Count(uint64_t limit, const std::stop_token& stop) const;

 private:
  uint64_t Terms(int first_band) const;

  Frame frame_;
  std::optional<int> oversized_band_;
  // Bands, then stacks, or the other way round if that has fewer terms. Each three are in order of
  // size.
  std::array<int, 6> bands_ = {0, 1, 2, 3, 4, 5};
  std::array<std::vector<Layout>, 6> layouts_;
};

}  // namespace ninefold::solve
