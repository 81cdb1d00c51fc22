#include "harness/workload.h"

#include <absl/strings/str_format.h>
#include <zlib.h>

#include <algorithm>
#include <numeric>

#include "solve/solver.h"
#include "symmetry/transformation.h"

namespace ninefold::harness {

void Sample::Add(const Grid& puzzle) {
  if (++seen_ <= capacity_) {
    puzzles_.push_back(puzzle);
  } else if (const uint64_t place = random_.Next() % seen_; place < capacity_) {
    puzzles_[place] = puzzle;
  }
}

Workload MakeWorkload(const std::vector<Grid>& originals, size_t count, uint64_t seed,
                      const std::stop_token& stop) {
  std::vector<solve::Outcome> outcomes(originals.size());
  solve::Solver(simd::BestTarget(), stop).Solve(originals, solve::Goal::kProveUnique, outcomes);

  Random random(seed);
  std::vector<uint32_t> order(count);
  for (size_t i = 0; i < count; ++i) order[i] = i % originals.size();
  random.Shuffle(order);

  Workload workload;
  workload.puzzles.reserve(count);
  for (const uint32_t original : order) {
    workload.puzzles.push_back(symmetry::Transformation::Draw(random)(originals[original]));
    workload.statuses.push_back(outcomes[original].status);
  }
  return workload;
}

Workload Repeated(const Workload& workload, size_t passes, uint64_t seed) {
  Random random(seed);
  std::vector<uint32_t> order(workload.puzzles.size());
  std::iota(order.begin(), order.end(), 0);
  Workload repeated;
  for (size_t pass = 0; pass < passes; ++pass) {
    for (const uint32_t place : order) {
      repeated.puzzles.push_back(workload.puzzles[place]);
      repeated.statuses.push_back(workload.statuses[place]);
    }
    random.Shuffle(order);
  }
  return repeated;
}

Workload ControlWorkload(uint64_t seed) {
  Grid full;
  for (int cell = 0; cell < kCells; ++cell) {
    full[cell] = 1 + (3 * RowOf(cell) + RowOf(cell) / 3 + ColumnOf(cell)) % 9;
  }
  Grid unique = full;
  std::replace(unique.begin(), unique.end(), 1, 0);
  Grid multiple = unique;  // the 1s and 2s can be swapped
  std::replace(multiple.begin(), multiple.end(), 2, 0);
  // The first box, which needs a 1 and a 2, is left with no place for the 2. No clues clash, since
  // some solvers take that for bad input.
  Grid unsolvable = multiple;
  unsolvable[CellAt(0, 3)] = 2;
  return MakeWorkload({unique, multiple, unsolvable}, 30, seed, {});
}

std::string ToLines(const Workload& workload) {
  std::string lines;
  lines.reserve(workload.puzzles.size() * (kCells + 1));
  for (const Grid& puzzle : workload.puzzles) lines.append(ToString(puzzle)).push_back('\n');
  return lines;
}

std::string Checksum(const Workload& workload) {
  const std::string lines = ToLines(workload);
  return absl::StrFormat("%08x",
                         crc32_z(0, reinterpret_cast<const Bytef*>(lines.data()), lines.size()));
}

}  // namespace ninefold::harness
