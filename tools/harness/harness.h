// A fair race between solvers. See docs/bench.md.
#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/answers.h"
#include "harness/entrant.h"
#include "harness/timing.h"
#include "harness/workload.h"

namespace ninefold::harness {

// One plan has one goal, one scope and one clock, so any two of its rows can be compared.
struct Plan {
  std::vector<Entrant> entrants{};
  solve::Goal goal = solve::Goal::kProveUnique;
  bool whole_process = false;  // or else only the batch call; peers need it
  bool wall_clock = false;     // or else CPU time
  int repeats = 5;
  uint64_t seed = 0;
  Limit limit{};              // for each run
  std::string own_program{};  // the path of `ninefold`
};

struct Guesses {
  double share_with_none = 0;
  double mean = 0;
};

// One entrant's results on one workload.
struct Row {
  absl::Status failure{};       // as in timing.h, or kDataLoss for a wrong answer
  std::vector<Seconds> runs{};  // empty after a failure
  Checked checked = Checked::kBoth;
  std::optional<Guesses> guesses{};  // peers do not say
  size_t passes = 1;                 // over the workload in each run
};

struct Race {
  std::string name{};
  size_t puzzles = 0;
  std::string checksum{};
  std::vector<Row> rows{};  // one for each entrant
};

// Told before each run. Round 0 is the warm-up.
using Progress = std::function<void(const Entrant& entrant, int round)>;

// Runs the entrants in turn, round after round, and checks every answer of every run. Fails only
// if it is interrupted or cannot write its scratch files.
//
// A workload short enough for a textbook solver is too short to time the others by, so they get it
// `passes` times over, as one batch.
absl::StatusOr<Race> RunRace(const Plan& plan, const std::string& name, const Workload& workload,
                             size_t passes, const Progress& progress);

}  // namespace ninefold::harness
