#include "stats/present.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "rate/technique.h"
#include "report/words.h"

namespace ninefold::stats {
namespace {

using Json = nlohmann::ordered_json;
using pipeline::Histogram;
using report::Grouped;
using Tallies = std::span<const Tally>;

constexpr std::array<std::pair<const char*, double>, 7> kQuantiles = {{{"min", 0},
                                                                       {"p25", .25},
                                                                       {"median", .5},
                                                                       {"p75", .75},
                                                                       {"p90", .9},
                                                                       {"p99", .99},
                                                                       {"max", 1}}};

// A measure with numbers for values, and how they are binned for its chart.
struct Scale {
  const char* key;
  const char* title;
  Histogram Tally::*histogram;
  bool tenths = false;
  bool doubling = false;  // bins of 0, 1, 2-3, 4-7 and so on

  std::string Text(int64_t value) const {
    return tenths ? rate::FormatRating(value) : Grouped(value);
  }
  double Mean(const Histogram& values) const { return values.Mean() / (tenths ? 10 : 1); }
  int64_t BinOf(int64_t value) const {
    return doubling ? static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(value))) : value;
  }
  std::string BinName(int64_t bin) const {
    if (!doubling || bin < 2) return Text(bin);
    return absl::StrCat(int64_t{1} << (bin - 1), "–", (int64_t{1} << bin) - 1);
  }
};

constexpr std::array<Scale, 3> kScales = {{
    {.key = "clues", .title = "Clues", .histogram = &Tally::clues},
    {.key = "guesses", .title = "Guesses", .histogram = &Tally::guesses, .doubling = true},
    {.key = "er", .title = "Rating (ER)", .histogram = &Tally::er, .tenths = true},
}};

report::Bar ShareBar(int64_t count, int64_t total) {
  if (count == 0) return {};
  const double share = static_cast<double>(count) / static_cast<double>(total);
  return {100 * share, absl::StrFormat("%s %7s", Grouped(count),
                                       absl::StrCat("(", report::Percent(share), ")"))};
}

void AddLabels(Tallies tallies, const char* title, Labels Tally::*member, report::Report& report) {
  report::Chart chart = {.title = title};
  for (const Tally& tally : tallies) {
    for (const std::string& name : (tally.*member).names()) {
      const auto used = [&](const Tally& any) { return (any.*member).Count(name) > 0; };
      if (std::ranges::any_of(tallies, used) && std::ranges::count(chart.categories, name) == 0) {
        chart.categories.push_back(name);
      }
    }
  }
  if (chart.categories.empty()) return;
  for (const Tally& tally : tallies) {
    const Labels& labels = tally.*member;
    report::Series& series = chart.series.emplace_back(report::Series{tally.file});
    for (const std::string& name : chart.categories) {
      series.bars.push_back(ShareBar(labels.Count(name), labels.total()));
    }
  }
  report.sections.push_back({title, std::move(chart)});
}

report::Table QuantileTable(Tallies tallies, const Scale& scale) {
  report::Table table = {.header = {"file", "puzzles", "mean"}};
  for (const auto& [name, share] : kQuantiles) table.header.emplace_back(name);
  for (const Tally& tally : tallies) {
    const Histogram& values = tally.*scale.histogram;
    std::vector<std::string> row = {tally.file, Grouped(values.total())};
    if (values.total() > 0) {
      row.push_back(absl::StrFormat("%.2f", scale.Mean(values)));
      for (const auto& [name, share] : kQuantiles)
        row.push_back(scale.Text(values.Quantile(share)));
    }
    row.resize(table.header.size(), "-");
    table.rows.push_back(std::move(row));
  }
  return table;
}

void AddHistogram(Tallies tallies, const Scale& scale, report::Report& report) {
  std::vector<Histogram> binned(tallies.size());
  Histogram all;
  for (size_t i = 0; i < tallies.size(); ++i) {
    for (const auto& [value, count] : (tallies[i].*scale.histogram).counts) {
      binned[i].Add(scale.BinOf(value), count);
      all.Add(scale.BinOf(value));
    }
  }
  if (all.counts.empty()) return;
  const int64_t first = scale.tenths ? all.Quantile(0) / 10 * 10 : all.Quantile(0);
  const int64_t last = all.Quantile(1);

  report::Chart chart = {.kind = report::Chart::Kind::kHistogram, .title = scale.title};
  for (int64_t bin = first; bin <= last; ++bin) chart.categories.push_back(scale.BinName(bin));
  for (size_t i = 0; i < tallies.size(); ++i) {
    report::Series& series = chart.series.emplace_back(report::Series{tallies[i].file});
    const int64_t total = binned[i].total();
    for (int64_t bin = first; bin <= last; ++bin) {
      series.bars.push_back(ShareBar(binned[i].counts[bin], total));
    }
  }
  report.sections.push_back({scale.title, std::move(chart), QuantileTable(tallies, scale)});
}

Json LabelsJson(const Labels& labels) {
  Json json;
  for (const std::string& name : labels.names()) {
    if (labels.Count(name) > 0) json[name] = labels.Count(name);
  }
  return json;
}

Json HistogramJson(const Histogram& values, const Scale& scale) {
  if (values.total() == 0) return {};
  Json json = {{"count", values.total()}, {"mean", scale.Mean(values)}};
  for (const auto& [name, share] : kQuantiles) {
    const int64_t value = values.Quantile(share);
    json[name] = scale.tenths ? Json(static_cast<double>(value) / 10) : Json(value);
  }
  // Appended directly, since adding a key the usual way searches all the others.
  Json::object_t counts;
  for (const auto& [value, count] : values.counts) {
    counts.emplace_back(scale.tenths ? scale.Text(value) : std::to_string(value), count);
  }
  json["counts"] = std::move(counts);
  return json;
}

}  // namespace

report::Report ToReport(std::span<const Tally> tallies) {
  report::Section files = {.heading = "Files", .table = {.header = {"file", "records"}}};
  for (const Tally& tally : tallies)
    files.table.rows.push_back({tally.file, Grouped(tally.records)});
  report::Report report = {"Puzzle statistics", {files}};
  AddLabels(tallies, "Status", &Tally::status, report);
  for (const Scale& scale : kScales) AddHistogram(tallies, scale, report);
  AddLabels(tallies, "Level", &Tally::level, report);
  AddLabels(tallies, "Hardest technique", &Tally::hardest, report);
  return report;
}

std::string ToJson(std::span<const Tally> tallies) {
  Json json;
  for (const Tally& tally : tallies) {
    Json file = {{"file", tally.file}, {"records", tally.records}};
    file["status"] = LabelsJson(tally.status);
    for (const Scale& scale : kScales)
      file[scale.key] = HistogramJson(tally.*scale.histogram, scale);
    file["level"] = LabelsJson(tally.level);
    file["hardest"] = LabelsJson(tally.hardest);
    json["files"].push_back(std::move(file));
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ninefold::stats
