#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <optional>
#include <string>

#include "cli/settings.h"
#include "cli/summary_file.h"

namespace ninefold::cli {

// Keeps FILE.partial.json, the record from which --resume carries on. The record is replaced whole,
// and only after the rows that it counts are written, so the run may be killed at any moment.
class Checkpoint {
 public:
  explicit Checkpoint(const Settings& settings);

  // Why this run cannot be resumed; empty if it can.
  const std::string& obstacle() const { return obstacle_; }
  const std::string& partial_path() const { return partial_path_; }

  // The record of the run to carry on, or nothing if none was begun. Fails if it is another run's.
  absl::StatusOr<std::optional<ResumeRecord>> Load(uint64_t seed) const;
  std::optional<uint64_t> RecordedSeed() const;

  // Whether it is time to save: a few times a second, or less often if saving is slow.
  bool Due() const { return std::chrono::steady_clock::now() >= due_; }
  absl::Status Save(const pipeline::Job& job, uint64_t seed, const pipeline::Tally& tally);
  bool has_rows() const { return has_rows_; }
  void Remove() const;

 private:
  absl::StatusOr<std::optional<ResumeRecord>> ReadRecord() const;
  std::string ReadTail(uint64_t end) const;

  std::string partial_path_;
  std::string record_path_;
  std::string obstacle_;
  Identity identity_;
  bool has_rows_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace ninefold::cli
