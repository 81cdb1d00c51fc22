#pragma once

#include <cstdint>
#include <stop_token>

#include "solve/batch_search.h"
#include "solve/wide_search.h"

namespace ninefold::solve {

// Counts one puzzle's solutions by splitting it until each part is small enough for a LayoutSum.
// The searches deal with parts that have few solutions or none.
struct Counter {
  // The smaller of `limit` and the number of solutions.
  uint64_t Count(const Frame& puzzle, uint64_t limit) const;

  const Kernel& kernel;
  BatchSearch& batch;
  WideSearch& wide;
  const std::stop_token& stop;
};

}  // namespace ninefold::solve
