// One run of one command: its shared options, its inputs and outputs, and its closing words.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/settings.h"
#include "io/input.h"
#include "io/status.h"
#include "pipeline/job.h"

namespace ninefold::pipeline {
struct Plan;
struct Tally;
}  // namespace ninefold::pipeline

namespace ninefold::cli {

class Checkpoint;

inline constexpr int kShortfallStatus = 1;
inline constexpr int kFailedStatus = 2;

class Session {
 public:
  // Settles the seed, which a resumed run takes from the run that it continues.
  static absl::StatusOr<Session> Start(Settings settings, bool seeded, std::stop_token stop);

  const Settings& settings() const { return settings_; }
  simd::Target target() const { return settings_.target; }
  int threads() const;
  // Requested on Ctrl-C. The process is ended if it is still there most of a second later.
  const std::stop_token& stop() const { return stop_; }
  // A seed that was chosen at random is reported if this was called.
  uint64_t seed();
  // From --format, or else the extension of -o.
  io::Format format() const;
  // For a command with a --format of its own.
  void SetFormat(io::Format format) { settings_.format = format; }
  // Whether --fields leaves in, or asks for, a column.
  bool Wants(std::string_view column, bool by_default = true) const;

  // Opens the command's inputs, or others, for a look at their columns.
  absl::StatusOr<io::Input> Open() { return Open(settings_.inputs); }
  absl::StatusOr<io::Input> Open(std::vector<std::string> names, io::ReadOptions options = {});

  // Runs the job over the input and writes its rows, honouring every shared option. Its counts go
  // to summary(). Call one of these at most once.
  absl::Status Run(const pipeline::Job& job);
  absl::Status Run(const pipeline::Job& job, io::Input& input);
  // The same over `count` blank records, which have only their index. The job makes the puzzles.
  static constexpr uint64_t kEndless = UINT64_MAX;
  absl::Status RunIndices(const pipeline::Job& job, uint64_t count);
  // Before a run: sends its rows nowhere.
  void DiscardRows() { settings_.output = "/dev/null"; }
  // Whether Job::timeout ended the run.
  bool timed_out() const { return timed_out_; }

  // Runs the job without writing rows, and returns its counts. Malformed records are reported.
  absl::StatusOr<pipeline::Summary> Fold(const pipeline::Job& job, io::Input& input);
  // Reads the command's inputs into memory, up to `limit` puzzles.
  absl::StatusOr<pipeline::Collection> Collect(size_t limit = SIZE_MAX);

  // Writes a whole file as -o would. An empty path or "-" is standard output.
  static absl::Status WriteFile(const std::string& path, std::string_view bytes);
  // Refuses a path for a further output if writing it would destroy an input or the main output.
  absl::Status CheckOutput(const std::string& path) const;

  // The closing summary shows the records and their rate, tallied columns, and then what was said.
  // --summary writes all of summary(), and the figures.
  pipeline::Summary& summary() { return summary_; }
  void Say(std::string line);
  void Figure(std::string name, double value);
  // Reports that the result falls short, even under --quiet. The exit status becomes 1.
  void Shortfall(std::string line);

  // Prints the closing words for a command that ended with `status`, and returns the exit status.
  int Close(absl::Status status);

 private:
  Session(Settings settings, std::stop_token stop);
  pipeline::Plan MakePlan(const pipeline::Job& job, io::Input* input);
  absl::Status TakeShard(const pipeline::Job& job, pipeline::Plan& plan, pipeline::Tally& tally);
  absl::Status Write(const pipeline::Job& job, io::Input* input, uint64_t count);
  absl::Status Execute(const pipeline::Job& job, const pipeline::Plan& plan,
                       pipeline::Tally& tally);
  absl::Status Resume(const pipeline::Job& job, const Checkpoint& checkpoint,
                      pipeline::Tally& tally);
  absl::Status WriteWithCheckpoints(const pipeline::Job& job, pipeline::Plan plan,
                                    Checkpoint& checkpoint, pipeline::Tally& tally);
  bool ShowsOneGrid() const;
  void ReportMalformed(const io::Records& records);
  void PrintSummary(double seconds) const;

  Settings settings_;
  std::stop_token stop_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  uint64_t seed_ = 0;
  bool seed_used_ = false;
  std::unique_ptr<std::once_flag> seed_reported_ = std::make_unique<std::once_flag>();
  bool timed_out_ = false;

  std::string resume_hint_;
  int64_t resumed_records_ = 0;
  std::shared_ptr<Console> console_ = std::make_shared<Console>();
  std::vector<io::Column> tallied_;
  int64_t malformed_ = 0;
  int64_t malformed_named_ = 0;
  pipeline::Summary summary_;
  std::map<std::string, double> figures_;
  std::vector<std::string> lines_;
  std::vector<std::string> shortfalls_;
};

}  // namespace ninefold::cli
