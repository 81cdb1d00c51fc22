// The puzzles that every solver is given.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "board/grid.h"
#include "board/random.h"

namespace ninefold::harness {

// Keeps a uniform sample of a stream of puzzles, or all of them if they fit.
class Sample {
 public:
  Sample(size_t capacity, uint64_t seed) : capacity_(capacity), random_(seed, ~uint64_t{0}) {}

  void Add(const Grid& puzzle);
  const std::vector<Grid>& puzzles() const { return puzzles_; }
  uint64_t seen() const { return seen_; }

 private:
  size_t capacity_;
  Random random_;
  uint64_t seen_ = 0;
  std::vector<Grid> puzzles_;
};

struct Workload {
  std::vector<Grid> puzzles;
  std::vector<Status> statuses;  // the right answers: unique, multiple or unsolvable
};

// `count` random isomorphs of `originals`, using each about equally often. The statuses come from
// the originals, so even the kernel is checked against a search other than the one that is timed.
Workload MakeWorkload(const std::vector<Grid>& originals, size_t count, uint64_t seed,
                      const std::stop_token& stop);

// The workload `passes` times over, each time in another order.
Workload Repeated(const Workload& workload, size_t passes, uint64_t seed);

// A few puzzles of each status, which a solver cannot pass by always saying the same.
Workload ControlWorkload(uint64_t seed);

// A line for each puzzle: the file that programs are given.
std::string ToLines(const Workload& workload);

// The CRC-32 of ToLines(), in hexadecimal.
std::string Checksum(const Workload& workload);

}  // namespace ninefold::harness
