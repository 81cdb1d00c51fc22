// Judging what a solver says. None of this is timed.
#pragma once

#include <absl/status/statusor.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "harness/workload.h"
#include "solve/solver.h"

namespace ninefold::harness {

struct Answer {
  std::optional<Status> status{};
  std::optional<Grid> solution{};
};

// How much a solver's answers let us check.
enum class Checked : uint8_t { kBoth, kSolutions, kCounts };
inline constexpr std::array<std::string_view, 3> kCheckedNames = {"solution+status", "solution",
                                                                  "count"};

// What is wrong with the answer to the puzzle at `index`, if anything.
absl::Status CheckAnswer(const Workload& workload, size_t index, solve::Goal goal,
                         const Answer& answer, bool only_counts = false);

// Takes the last run of 81 digits without a 0 as the solution and a status name as the status. If
// `only_counts`, the last number on the line gives the status instead.
Answer ParseAnswer(std::string_view line, bool only_counts);

// Checks a file that has a line for each puzzle, after an optional header.
absl::StatusOr<Checked> CheckFile(const std::filesystem::path& path, const Workload& workload,
                                  solve::Goal goal, bool only_counts);

}  // namespace ninefold::harness
