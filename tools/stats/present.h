// Tallies side by side, for people and for programs.
#pragma once

#include <span>
#include <string>

#include "report/report.h"
#include "stats/tally.h"

namespace ninefold::stats {

report::Report ToReport(std::span<const Tally> tallies);
std::string ToJson(std::span<const Tally> tallies);

}  // namespace ninefold::stats
