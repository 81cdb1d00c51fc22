// Races turned into figures, for people and for programs.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "harness/harness.h"
#include "report/report.h"

namespace ninefold::harness {

struct Speed {
  double puzzles_per_second = 0;  // of the median run
  double microseconds = 0;        // a puzzle, in the median run
  double spread = 0;              // half the gap between the fastest and slowest, over the median
  std::optional<double> ratio{};  // the baseline's time over this one's
};

// The entrant that ratios are measured against: the first peer, or else the first entrant.
size_t Baseline(const Plan& plan);

// Nothing if the entrant failed.
std::optional<Speed> SpeedOf(const Plan& plan, const Race& race, size_t entrant);

// "ok", "wrong", "crashed" or "timed out".
std::string Verdict(const Row& row);
std::string DescribeFailure(const Plan& plan, const Race& race, size_t entrant);

// Each file's ratios to the baseline, or with a single entrant its speeds.
report::Chart HeadlineChart(const Plan& plan, std::span<const Race> races);
report::Report ToReport(const Plan& plan, std::span<const Race> races, bool with_charts);
std::string ToJson(const Plan& plan, std::span<const Race> races);

}  // namespace ninefold::harness
