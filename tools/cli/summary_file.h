// Summaries as JSON: the file that --summary writes, and the record that --resume reads.
#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <optional>
#include <string>

#include "pipeline/run.h"

namespace ninefold::cli {

struct SummaryFile {
  std::string command;
  std::optional<uint64_t> seed;
  double seconds = 0;
  const pipeline::Summary& summary;
  const std::map<std::string, double>& figures;
};

std::string ToJson(const SummaryFile& file);

// What a run must have in common with the one that it resumes.
struct Identity {
  std::string version;
  std::string command;  // with the options that shape the output
  std::string inputs;   // their paths, sizes and times
};

struct ResumeRecord {
  Identity identity;
  uint64_t seed = 0;
  pipeline::Tally tally;
  std::string tail;   // the last bytes that the tally covers, to know the partial file by
  std::string state;  // from Job::save
};

std::string ToJson(const ResumeRecord& record);
absl::StatusOr<ResumeRecord> ParseResumeRecord(const std::string& text);

}  // namespace ninefold::cli
