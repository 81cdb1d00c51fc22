#include "cli/summary_file.h"

#include <absl/strings/escaping.h>

#include <nlohmann/json.hpp>

#include "cli/version.h"

namespace ninefold::cli {
namespace {

constexpr int kResumeFormat = 1;

std::string DumpJson(const nlohmann::json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

// Text from the user need not be UTF-8, which JSON requires.
std::string Unescaped(const std::string& text) {
  std::string bytes;
  if (!absl::CUnescape(text, &bytes)) throw std::invalid_argument("bad escape");
  return bytes;
}

nlohmann::json CountsJson(const pipeline::Histogram& histogram) {
  nlohmann::json counts = nlohmann::json::object();
  for (const auto& [value, count] : histogram.counts) counts[std::to_string(value)] = count;
  return counts;
}

}  // namespace

std::string ToJson(const SummaryFile& file) {
  nlohmann::json json = {
      {"ninefold", Version()}, {"command", file.command}, {"seconds", file.seconds}};
  if (file.seed) json["seed"] = *file.seed;
  for (const char* key : {"counts", "histograms", "figures"}) json[key] = nlohmann::json::object();
  for (const auto& [group, names] : file.summary.counts) {
    for (const auto& [name, count] : names) json["counts"][group][name] = count;
  }
  for (const auto& [name, histogram] : file.summary.histograms) {
    if (histogram.counts.empty()) continue;
    json["histograms"][name] = CountsJson(histogram);
    json["figures"][name + "_mean"] = histogram.Mean();
    json["figures"][name + "_median"] = histogram.Quantile(0.5);
    json["figures"][name + "_p99"] = histogram.Quantile(0.99);
    json["figures"][name + "_max"] = histogram.Quantile(1);
  }
  for (const auto& [name, value] : file.figures) json["figures"][name] = value;
  return DumpJson(json);
}

std::string ToJson(const ResumeRecord& record) {
  nlohmann::json json = {{"format", kResumeFormat},
                         {"ninefold", record.identity.version},
                         {"command", absl::CEscape(record.identity.command)},
                         {"inputs", absl::CEscape(record.identity.inputs)},
                         {"seed", record.seed},
                         {"records", record.tally.next},
                         {"bytes", record.tally.bytes},
                         {"tail", absl::CEscape(record.tail)},
                         {"state", absl::Base64Escape(record.state)}};
  for (const char* key : {"counts", "histograms"}) json[key] = nlohmann::json::object();
  for (const auto& [group, names] : record.tally.summary.counts) {
    for (const auto& [name, count] : names)
      json["counts"][absl::CEscape(group)][absl::CEscape(name)] = count;
  }
  for (const auto& [name, histogram] : record.tally.summary.histograms)
    json["histograms"][name] = CountsJson(histogram);
  return DumpJson(json);
}

absl::StatusOr<ResumeRecord> ParseResumeRecord(const std::string& text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  if (json.at("format") != kResumeFormat)
    return absl::InvalidArgumentError("its record is of another version");
  ResumeRecord record;
  record.identity = {json.at("ninefold"), Unescaped(json.at("command")),
                     Unescaped(json.at("inputs"))};
  record.seed = json.at("seed");
  record.tally.next = json.at("records");
  record.tally.bytes = json.at("bytes");
  record.tail = Unescaped(json.at("tail"));
  if (!absl::Base64Unescape(json.at("state").get<std::string>(), &record.state))
    throw std::invalid_argument("bad state");
  for (const auto& group : json.at("counts").items()) {
    for (const auto& count : group.value().items())
      record.tally.summary.Add(Unescaped(group.key()), Unescaped(count.key()), count.value());
  }
  for (const auto& histogram : json.at("histograms").items()) {
    for (const auto& count : histogram.value().items())
      record.tally.summary.histograms[histogram.key()].Add(std::stoll(count.key()), count.value());
  }
  return record;
} catch (const std::exception&) {
  return absl::DataLossError("its record is damaged");
}

}  // namespace ninefold::cli
