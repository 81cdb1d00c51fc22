#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "solve/kernel.h"

namespace ninefold::solve {

// Visits the solutions of one puzzle with all lanes: each step works on a whole group of its
// newest frames. The group's size is the same on every target, and so is the order of the
// solutions.
class WideSearch {
 public:
  using Visitor = std::function<void(const Frame& solved)>;

  // The work since Start. A frame's depth is what it would be in a depth-first search.
  struct Progress {
    uint64_t guesses = 0;
    // A guess costs the cube of its depth: hard puzzles guess often but near the root, while a
    // search lost in a sparse grid is deep.
    uint64_t effort = 0;
    int deepest = 0;
  };

  WideSearch(const Kernel& kernel, std::stop_token stop);

  // Calls `visit` with up to `limit` of the puzzle's solutions, and returns how many there were.
  uint64_t Run(const Frame& puzzle, uint64_t limit, const Visitor& visit);

  // The same in instalments, from the stack of a depth-first search, bottom first. Continue pauses
  // once the effort has reached `budget`.
  void Start(std::span<const Frame* const> stack);
  uint64_t Continue(uint64_t limit, uint64_t budget, const Visitor& visit);

  bool exhausted() const { return ready_.empty() && parked_.empty(); }
  const Progress& progress() const { return progress_; }

 private:
  struct Node {
    Frame* frame;
    int depth;
  };

  Frame* NewFrame();
  Verdicts Propagate(std::span<const Node> group) const;
  // Queues the second branches, and replaces the group by the first.
  Verdicts Branch(std::span<Node> group);

  Kernel kernel_;
  std::stop_token stop_;
  std::deque<Frame> pool_;
  std::vector<Frame*> spare_;
  std::vector<Node> ready_;
  std::vector<Node> parked_;
  Progress progress_;
};

}  // namespace ninefold::solve
