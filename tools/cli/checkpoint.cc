#include "cli/checkpoint.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/session.h"
#include "cli/version.h"

namespace ninefold::cli {

Checkpoint::Checkpoint(const Settings& settings)
    : partial_path_(io::OutputFile::PartialPath(settings.output)),
      record_path_(partial_path_ + ".json") {
  if (partial_path_.empty()) {
    obstacle_ = "the output must be a file, named with -o";
    return;
  }
  if (io::OutputFile::IsCompressed(settings.output)) obstacle_ = "the output is compressed";
  identity_.version = Version();
  identity_.command =
      absl::StrCat(settings.command, " ", absl::StrJoin(settings.shaping_options, " "));
  std::vector<std::string> inputs = settings.inputs;
  inputs.insert(inputs.end(), settings.other_inputs.begin(), settings.other_inputs.end());
  for (const std::string& input : inputs) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (io::IsPuzzleArgument(input)) {
      absl::StrAppend(&identity_.inputs, input, "; ");
    } else if (input == "-" || (fs::exists(input, error) && !fs::is_regular_file(input, error))) {
      obstacle_ = "the input is piped";
    } else {
      absl::StrAppend(&identity_.inputs, fs::canonical(input, error).string(), " ",
                      fs::file_size(input, error), " ",
                      fs::last_write_time(input, error).time_since_epoch().count(), "; ");
    }
  }
}

absl::StatusOr<std::optional<ResumeRecord>> Checkpoint::ReadRecord() const {
  if (!obstacle_.empty()) return absl::FailedPreconditionError(obstacle_);
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(partial_path_, error);
  if (error || size == 0) return std::nullopt;
  std::stringstream text;
  if (!(text << std::ifstream(record_path_).rdbuf()))
    return absl::FailedPreconditionError(record_path_ + " is missing");
  NINEFOLD_ASSIGN_OR_RETURN(record, ParseResumeRecord(text.str()));
  return std::move(record);
}

std::optional<uint64_t> Checkpoint::RecordedSeed() const {
  const std::optional<ResumeRecord> record = ReadRecord().value_or(std::nullopt);
  return record ? std::optional(record->seed) : std::nullopt;
}

absl::StatusOr<std::optional<ResumeRecord>> Checkpoint::Load(uint64_t seed) const {
  const auto refuse = [](const std::string& reason) {
    return absl::FailedPreconditionError(reason);
  };
  NINEFOLD_ASSIGN_OR_RETURN(found, ReadRecord());
  if (!found) return std::nullopt;
  ResumeRecord& record = *found;
  const Identity& then = record.identity;
  if (then.version != identity_.version) return refuse("it was begun by version " + then.version);
  if (then.command != identity_.command) {
    return refuse(absl::StrCat("the options have changed; it was begun as '",
                               absl::StripAsciiWhitespace(then.command), "'"));
  }
  if (then.inputs != identity_.inputs) return refuse("the input has changed");
  if (record.seed != seed)
    return refuse(absl::StrCat("the seed has changed; it was ", record.seed));
  if (ReadTail(record.tally.bytes) != record.tail) return refuse(partial_path_ + " has changed");
  return std::move(record);
}

absl::Status Checkpoint::Save(const pipeline::Job& job, uint64_t seed,
                              const pipeline::Tally& tally) {
  const auto start = std::chrono::steady_clock::now();
  const ResumeRecord record = {identity_, seed, tally, ReadTail(tally.bytes),
                               job.save ? job.save() : ""};
  NINEFOLD_RETURN_IF_ERROR(Session::WriteFile(record_path_, ToJson(record)));
  has_rows_ = tally.bytes > 0;
  const auto end = std::chrono::steady_clock::now();
  due_ = end + std::chrono::milliseconds(250) + 30 * (end - start);
  return absl::OkStatus();
}

void Checkpoint::Remove() const {
  if (!partial_path_.empty()) std::remove(record_path_.c_str());
}

std::string Checkpoint::ReadTail(uint64_t end) const {
  std::string tail(std::min<uint64_t>(end, 128), '\0');
  std::ifstream(partial_path_, std::ios::binary)
      .seekg(static_cast<std::streamoff>(end - tail.size()))
      .read(tail.data(), std::ssize(tail));
  return tail;
}

}  // namespace ninefold::cli
