#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>

#include "solve/kernel.h"
#include "solve/outcome.h"

namespace ninefold::solve {

// Searches many puzzles at once, each strictly depth-first on a stack of its own, so that no
// result depends on a neighbour.
//
//                 +-------- moving, or popped after a dead end --------+
//                 v                                                    |
//   puzzles --> ready ----> Kernel::propagate --+                      |
//                                               +--> verdicts ---------+--> outcomes
//               parked ---> Kernel::branch -----+                      |
//                 ^                                                    |
//                 +---------------------- stalled ---------------------+
//
// With twice as many puzzles in flight as a group holds, one of the two queues always fills one.
class BatchSearch {
 public:
  BatchSearch(const Kernel& kernel, std::stop_token stop);

  // As Solver::Solve. Puzzle is Grid or Candidates.
  template <typename Puzzle>
  void Run(std::span<const Puzzle> puzzles, Goal goal, std::span<Outcome> outcomes,
           std::span<Grid> solutions);

 private:
  static constexpr int kTasks = 2 * kGroup;

  // One puzzle in flight.
  struct Task {
    Frame* top = nullptr;
    size_t puzzle = 0;
    uint32_t guesses = 0;
    uint8_t depth = 0;
    uint8_t deepest = 0;
    uint8_t found = 0;
  };

  struct Queue {
    std::array<Task*, kTasks> tasks;
    int size = 0;

    void Push(Task* task) { tasks[size++] = task; }
  };

  template <typename Puzzle>
  class Job;

  Kernel kernel_;
  std::stop_token stop_;
  // Level by level, kTasks frames to a level, so that the shallow frames in use lie together.
  std::unique_ptr<Frame[]> frames_;
};

}  // namespace ninefold::solve
