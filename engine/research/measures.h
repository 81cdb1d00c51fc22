// The measures of depth.h for puzzles that may not be unique.
#pragma once

#include "research/depth.h"

namespace ninefold::research {

// Each has one entry per puzzle, or is empty if it is not wanted.
struct Measures {
  std::span<Status> statuses = {};
  std::span<int8_t> te_depths = {};  // -1 unless the puzzle is unique
  std::span<int8_t> backdoors = {};  // likewise
};

void MeasureDepths(std::span<const Candidates> puzzles, const Measures& measures,
                   simd::Target target = simd::BestTarget(), const std::stop_token& stop = {});

}  // namespace ninefold::research
