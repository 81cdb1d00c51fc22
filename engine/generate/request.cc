// Reads a request's texts. feasibility.cc decides whether they can be met together.
#include "generate/request.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "generate/feasibility.h"

namespace ninefold::generate {
namespace {

// "X-Wing" and "x_wing" are the same name.
std::string Normalized(std::string name) {
  absl::StripAsciiWhitespace(&name);
  absl::AsciiStrToLower(&name);
  std::ranges::replace_if(
      name, [](char c) { return c == '-' || c == ' '; }, '_');
  return name;
}

template <typename Table, typename NameOf>
absl::Status Unknown(const char* kind, const std::string& name, const Table& table,
                     NameOf name_of) {
  const auto append = [&](std::string* out, const auto& entry) { *out += name_of(entry); };
  return Refusal("unknown ", kind, " \"", name, "\"; choose from ",
                 absl::StrJoin(table, ", ", append));
}

// A number with at most one decimal if `scale` is 10, and none if it is 1.
std::optional<int> ReadScaled(const std::string& text, int scale) {
  double value = 0;
  if (!absl::SimpleAtod(text, &value) || !(value >= 0 && value <= 1000)) return std::nullopt;
  const double scaled = std::round(value * scale);
  if (std::abs(scaled - value * scale) > 1e-6) return std::nullopt;
  return static_cast<int>(scaled);
}

absl::Status ReadRange(const char* option, const std::string& text, int scale, Range& range) {
  if (text.empty()) return absl::OkStatus();
  const size_t dots = text.find("..");
  const std::string low = text.substr(0, dots);
  const std::string high = dots == std::string::npos ? text : text.substr(dots + 2);
  const std::optional<int> min = low.empty() ? 0 : ReadScaled(low, scale);
  const std::optional<int> max = high.empty() ? 1000 * scale : ReadScaled(high, scale);
  if (!min || !max || high.starts_with('.')) {
    return Refusal(option, " takes MIN..MAX, MIN.., ..MAX or one value, in ",
                   scale == 1 ? "whole numbers" : "tenths such as 7.2", ", not \"", text, "\"");
  }
  if (*min > *max) return Refusal(option, " ", text, " is empty: its minimum is above its maximum");
  range = {*min, *max};
  return absl::OkStatus();
}

absl::Status ReadRatings(const Request& request, Range& er) {
  if (absl::Status status = ReadRange("--er", request.er, 10, er); !status.ok()) return status;
  er.max = std::min(er.max, kAnyRating.max);
  if (request.level.empty()) return absl::OkStatus();

  const std::optional<rate::Level> level = rate::ParseLevel(Normalized(request.level));
  if (!level) {
    return Unknown("level", request.level, rate::kLevels, [](const auto& l) { return l.name; });
  }
  const rate::LevelInfo& info = rate::Info(*level);
  er = {std::max<int>(er.min, info.lowest), std::min<int>(er.max, info.highest)};
  if (er.min <= er.max) return absl::OkStatus();
  return Refusal("--er ", request.er, " lies outside --level ", request.level, ", which is ER ",
                 Describe({info.lowest, info.highest}));
}

absl::Status ReadTechniques(const std::string& names, TechniqueSet& set) {
  for (const absl::string_view piece : absl::StrSplit(names, ',', absl::SkipWhitespace())) {
    const std::string name(piece);
    const std::optional<rate::Technique> technique = rate::ParseTechnique(Normalized(name));
    if (!technique) {
      return Unknown("technique", name, rate::kTechniques, [](const auto& t) { return t.name; });
    }
    set.set(static_cast<int>(*technique));
  }
  return absl::OkStatus();
}

// Digits stand for themselves, `blanks` for 0 and `marks` for 1. White space is skipped.
absl::Status ReadCells(const char* option, const std::string& text, std::string_view blanks,
                       std::string_view marks, Grid& grid) {
  size_t cells = 0;
  for (const char c : text) {
    if (absl::ascii_isspace(c)) continue;
    const bool blank = blanks.find(c) != std::string_view::npos;
    const bool mark = marks.find(c) != std::string_view::npos;
    if (!blank && !mark && !absl::ascii_isdigit(c)) {
      return Refusal(option, ": cell ", cells + 1, " is not a digit or one of ",
                     std::string(blanks), std::string(marks));
    }
    if (cells < kCells) grid[cells] = blank ? 0 : mark ? 1 : c - '0';
    ++cells;
  }
  if (cells != kCells) return Refusal(option, " has ", cells, " cells, not 81");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Symmetry> ReadSymmetry(const std::string& name) {
  if (name.empty()) return Symmetry::kNone;
  const auto* found = std::ranges::find(kSymmetryNames, Normalized(name));
  if (found == kSymmetryNames.end()) {
    return Unknown("symmetry", name, kSymmetryNames, [](std::string_view n) { return n; });
  }
  return static_cast<Symmetry>(found - kSymmetryNames.begin());
}

absl::StatusOr<Plan> MakePlan(const Request& request) {
  Plan plan;
  plan.count = request.count;
  plan.seed = request.seed;
  plan.minimal = request.minimal;
  plan.tireless = request.tireless;

  const absl::StatusOr<Symmetry> symmetry = ReadSymmetry(request.symmetry);
  plan.symmetry = symmetry.value_or(Symmetry::kNone);
  absl::Status status = symmetry.status();
  status.Update(ReadRatings(request, plan.er));
  status.Update(ReadRange("--clues", request.clues, 1, plan.clues));
  status.Update(ReadTechniques(request.require, plan.require));
  status.Update(ReadTechniques(request.forbid, plan.forbid));
  if (!request.pattern.empty()) {
    Grid mask{};
    status.Update(ReadCells("--pattern", request.pattern, "._-", "xX*#", mask));
    plan.pattern = ClueCells(mask);
  }
  if (!request.solution.empty()) {
    status.Update(ReadCells("--solution", request.solution, "._xX", "", plan.solution));
  }
  if (status.ok()) status = Settle(plan);
  if (!status.ok()) return status;
  return plan;
}

}  // namespace ninefold::generate
