#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include <stop_token>
#include <vector>

#include "solve/kernel.h"

namespace ninefold::solve {

// Visits the solutions of one puzzle with all lanes: each step works on a whole group from the top
// of a single stack. The group's size is the same on every target, and so is the order of the
// solutions.
class WideSearch {
 public:
  WideSearch(const Kernel& kernel, std::stop_token stop);

  // Calls `visit` with up to `limit` solved frames and returns how many there were.
  uint64_t Run(const Frame& puzzle, uint64_t limit, const std::function<void(const Frame&)>& visit);

 private:
  Frame* NewFrame();
  // Queues the second branches, and replaces the group by the first.
  Verdicts Branch(std::span<Frame*> group);

  Kernel kernel_;
  std::stop_token stop_;
  std::deque<Frame> pool_;
  std::vector<Frame*> spare_;
  std::vector<Frame*> ready_;
  std::vector<Frame*> parked_;
};

}  // namespace ninefold::solve
