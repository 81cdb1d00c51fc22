#include "harness/results.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <sys/utsname.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "report/words.h"

namespace ninefold::harness {
namespace {

using Json = nlohmann::ordered_json;
using report::Rounded;

// In a shorter run, starting the process or filling the kernel's lanes is a noticeable part.
double ShortRunSeconds(const Plan& plan) { return plan.whole_process ? 0.05 : 0.001; }

bool MostlyWaiting(const Seconds& run) { return run.wall > 3 * run.cpu + 0.05; }

std::string CpuName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (absl::StartsWith(line, "model name")) return line.substr(line.find(':') + 2);
  }
  utsname system{};  // ARM kernels give no model name
  uname(&system);
  return system.machine;
}

std::vector<double> SortedTimes(const Plan& plan, const Row& row) {
  std::vector<double> times;
  times.reserve(row.runs.size());
  // A run can be shorter than the clock's tick, and a time must not be 0.
  for (const Seconds& run : row.runs) {
    times.push_back(std::max(plan.wall_clock ? run.wall : run.cpu, 1e-6));
  }
  std::sort(times.begin(), times.end());
  return times;
}

double Median(const std::vector<double>& sorted) {
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

std::string GoalName(const Plan& plan) {
  return plan.goal == solve::Goal::kProveUnique ? "proving uniqueness" : "first solution";
}

std::string ClockName(const Plan& plan) { return plan.wall_clock ? "wall time" : "CPU time"; }

std::string WhatIsTimed(const Plan& plan) {
  return plan.whole_process
             ? "Every row is the " + ClockName(plan) +
                   " of one whole process, file to file: starting, reading, solving and writing."
             : "Every row is the " + ClockName(plan) +
                   " of solving puzzles that are already in memory: no start-up, reading or "
                   "writing.";
}

report::Chart ChartOf(const Plan& plan, std::span<const Race> races, bool ratios) {
  const std::string& baseline = plan.entrants[Baseline(plan)].name;
  report::Chart chart = {
      .caption = absl::StrCat(ClockName(plan), ", ",
                              plan.whole_process ? "whole process, file to file" : "solving only",
                              ", median of ", plan.repeats, ", on ", CpuName())};
  if (ratios) chart.reference = {1, "1× " + baseline};
  for (const Race& race : races) chart.categories.push_back(race.name);
  for (size_t i = 0; i < plan.entrants.size(); ++i) {
    if (ratios && i == Baseline(plan)) continue;
    report::Series& series =
        chart.series.emplace_back(report::Series{.name = plan.entrants[i].name, .colour = i});
    for (const Race& race : races) {
      const std::optional<Speed> speed = SpeedOf(plan, race, i);
      if (!speed) {
        series.bars.push_back({0, Verdict(race.rows[i])});
      } else if (!ratios) {
        series.bars.push_back({speed->puzzles_per_second, Rounded(speed->puzzles_per_second)});
      } else {
        series.bars.push_back({speed->ratio.value_or(0),
                               speed->ratio ? Rounded(*speed->ratio) + "×" : "no baseline"});
      }
    }
  }
  const std::string whose = chart.series.size() == 1 ? " of " + chart.series[0].name : "";
  chart.title =
      absl::StrCat("Speed", whose, ratios ? " against " + baseline : " in puzzles a second", ", ",
                   GoalName(plan));
  return chart;
}

std::vector<std::string> Cells(const Plan& plan, const Race& race, size_t entrant) {
  const Row& row = race.rows[entrant];
  const std::optional<Speed> speed = SpeedOf(plan, race, entrant);
  return {race.name,
          plan.entrants[entrant].name,
          Verdict(row),
          speed ? Rounded(speed->puzzles_per_second) : "-",
          speed ? Rounded(speed->microseconds) : "-",
          row.runs.size() > 1 && speed ? "±" + report::Percent(speed->spread) : "-",
          speed && speed->ratio ? Rounded(*speed->ratio) + "×" : "-",
          row.guesses ? report::Percent(row.guesses->share_with_none) : "-",
          row.guesses ? Rounded(row.guesses->mean) : "-"};
}

// What a reader must know before quoting an entrant's rows.
void AddCaveats(const Plan& plan, std::span<const Race> races, size_t entrant,
                std::vector<std::string>& notes) {
  const std::string& name = plan.entrants[entrant].name;
  bool only_solutions = false;
  bool waits = false;
  std::vector<std::string> short_races;
  for (const Race& race : races) {
    const Row& row = race.rows[entrant];
    if (!row.failure.ok()) {
      notes.push_back(DescribeFailure(plan, race, entrant));
      continue;
    }
    only_solutions = only_solutions || row.checked == Checked::kSolutions;
    waits = waits || std::ranges::all_of(row.runs, MostlyWaiting);
    if (Median(SortedTimes(plan, row)) < ShortRunSeconds(plan)) short_races.push_back(race.name);
  }
  if (plan.entrants[entrant].only_counts) {
    notes.push_back(name +
                    " only counts: its counts were checked, and it writes less than the rest.");
  } else if (only_solutions && plan.goal == solve::Goal::kProveUnique) {
    notes.push_back(name + " gives no statuses, so nothing shows that it proves uniqueness.");
  }
  if (waits && !plan.wall_clock) {
    notes.push_back(name +
                    " spent most of its runs waiting, which CPU time leaves out. See --clock.");
  }
  if (!short_races.empty()) {
    notes.push_back(absl::StrCat(name, " ran for under ", 1000 * ShortRunSeconds(plan), " ms on ",
                                 absl::StrJoin(short_races, ", "),
                                 ", so fixed costs weigh on it. Raise -n."));
  }
}

bool HasManyPasses(const Race& race) {
  return std::ranges::any_of(race.rows, [](const Row& row) { return row.passes > 1; });
}

report::Section SpeedSection(const Plan& plan, std::span<const Race> races) {
  report::Section section = {.heading = "Speed, " + GoalName(plan)};
  section.table = {.header = {"file", "solver", "result", "puzzles/s", "µs/puzzle", "spread",
                              "ratio", "no guess", "guesses/puzzle"},
                   .text_columns = 3};
  for (const Race& race : races) {
    for (size_t i = 0; i < race.rows.size(); ++i)
      section.table.rows.push_back(Cells(plan, race, i));
  }
  section.notes = {WhatIsTimed(plan),
                   absl::StrCat("Figures are the median of ", plan.repeats,
                                " alternating runs after a warm-up, and the spread is half their "
                                "range. A ratio is the speed over that of ",
                                plan.entrants[Baseline(plan)].name, ".")};
  if (std::ranges::any_of(races, HasManyPasses)) {
    section.notes.emplace_back(
        "A textbook solver's run is one pass over the isomorphs. The others' is many passes, in "
        "one batch, so that fixed costs do not weigh on them.");
  }
  for (size_t i = 0; i < plan.entrants.size(); ++i) AddCaveats(plan, races, i, section.notes);
  return section;
}

report::Section SetUpSection(const Plan& plan, std::span<const Race> races) {
  report::Section section = {.heading = "Set-up"};
  section.table.header = {"file", "isomorphs", "CRC-32"};
  for (const Race& race : races) {
    section.table.rows.push_back({race.name, report::Grouped(race.puzzles), race.checksum});
  }
  section.notes = {absl::StrCat("Seed: ", plan.seed), "CPU: " + CpuName(),
                   "Ninefold " NINEFOLD_VERSION_TEXT ", compiler " NINEFOLD_COMPILER
                   ", vector target " +
                       std::string(simd::Name(plan.entrants[0].target))};
  for (const Entrant& entrant : plan.entrants) {
    if (!entrant.is_peer()) continue;
    section.notes.push_back(entrant.name + ": " + absl::StrJoin(entrant.command, " "));
  }
  return section;
}

template <typename T, typename Field>
Json FieldOrNull(const std::optional<T>& value, Field field) {
  return value ? Json((*value).*field) : Json();
}

Json RowJson(const Plan& plan, const Race& race, size_t index) {
  const Entrant& entrant = plan.entrants[index];
  const Row& row = race.rows[index];
  const std::optional<Speed> speed = SpeedOf(plan, race, index);
  Json json;
  json["solver"] = entrant.name;
  json["command"] = entrant.is_peer() ? Json(entrant.command) : Json();
  json["simd"] = entrant.is_peer() || entrant.method ? Json() : Json(simd::Name(entrant.target));
  json["threads"] = entrant.is_peer() ? Json() : Json(entrant.threads);
  json["result"] = Verdict(row);
  json["detail"] = speed ? Json() : Json(absl::StrCat(row.failure.message()));
  json["checked"] = speed ? Json(kCheckedNames[static_cast<int>(row.checked)]) : Json();
  json["puzzles_per_second"] = FieldOrNull(speed, &Speed::puzzles_per_second);
  json["microseconds_per_puzzle"] = FieldOrNull(speed, &Speed::microseconds);
  json["spread"] = FieldOrNull(speed, &Speed::spread);
  json["ratio"] = speed && speed->ratio ? Json(*speed->ratio) : Json();
  json["no_guess_share"] = FieldOrNull(row.guesses, &Guesses::share_with_none);
  json["guesses_per_puzzle"] = FieldOrNull(row.guesses, &Guesses::mean);
  json["passes"] = speed ? Json(row.passes) : Json();
  json["runs"] = Json::array();
  for (const Seconds& run : row.runs) {
    json["runs"].push_back({{"cpu_seconds", run.cpu}, {"wall_seconds", run.wall}});
  }
  return json;
}

}  // namespace

size_t Baseline(const Plan& plan) {
  const auto peer =
      std::find_if(plan.entrants.begin(), plan.entrants.end(), std::mem_fn(&Entrant::is_peer));
  return peer == plan.entrants.end() ? 0 : peer - plan.entrants.begin();
}

std::optional<Speed> SpeedOf(const Plan& plan, const Race& race, size_t entrant) {
  const std::vector<double> times = SortedTimes(plan, race.rows[entrant]);
  if (times.empty()) return std::nullopt;
  const double median = Median(times);
  const auto puzzles = static_cast<double>(race.puzzles * race.rows[entrant].passes);
  Speed speed = {puzzles / median, 1e6 * median / puzzles,
                 (times.back() - times.front()) / 2 / median};
  const std::optional<Speed> baseline =
      entrant == Baseline(plan) ? speed : SpeedOf(plan, race, Baseline(plan));
  if (baseline) speed.ratio = speed.puzzles_per_second / baseline->puzzles_per_second;
  return speed;
}

std::string Verdict(const Row& row) {
  if (row.failure.ok()) return "ok";
  if (absl::IsDataLoss(row.failure)) return "wrong";
  return absl::IsDeadlineExceeded(row.failure) ? "timed out" : "crashed";
}

std::string DescribeFailure(const Plan& plan, const Race& race, size_t entrant) {
  const Row& row = race.rows[entrant];
  return absl::StrCat(plan.entrants[entrant].name, " on ", race.name, ", ", Verdict(row), ": ",
                      row.failure.message());
}

report::Chart HeadlineChart(const Plan& plan, std::span<const Race> races) {
  return ChartOf(plan, races, plan.entrants.size() > 1);
}

report::Report ToReport(const Plan& plan, std::span<const Race> races, bool with_charts) {
  report::Report report = {"Solver benchmark", {SpeedSection(plan, races)}};
  if (with_charts) {
    report.sections[0].chart = HeadlineChart(plan, races);
    if (plan.entrants.size() > 1) report.sections.push_back({.chart = ChartOf(plan, races, false)});
  }
  report.sections.push_back(SetUpSection(plan, races));
  return report;
}

std::string ToJson(const Plan& plan, std::span<const Race> races) {
  Json json;
  json["mode"] = plan.goal == solve::Goal::kProveUnique ? "uniqueness" : "first";
  json["timing"] = plan.whole_process ? "process" : "call";
  json["clock"] = plan.wall_clock ? "wall" : "cpu";
  json["repeats"] = plan.repeats;
  json["seed"] = plan.seed;
  json["baseline"] = plan.entrants[Baseline(plan)].name;
  json["cpu"] = CpuName();
  json["simd"] = simd::Name(plan.entrants[0].target);
  json["compiler"] = NINEFOLD_COMPILER;
  json["version"] = NINEFOLD_VERSION_TEXT;
  for (const Race& race : races) {
    Json file = {{"file", race.name}, {"puzzles", race.puzzles}, {"crc32", race.checksum}};
    for (size_t i = 0; i < race.rows.size(); ++i) file["solvers"].push_back(RowJson(plan, race, i));
    json["files"].push_back(file);
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ninefold::harness
