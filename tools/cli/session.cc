// Starting a session, and its closing words. Running jobs is in session_run.cc.
#include "cli/session.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "cli/checkpoint.h"
#include "cli/signals.h"
#include "pipeline/parallel.h"

namespace ninefold::cli {
namespace {

constexpr int64_t kMalformedNamed = 10;

std::string Counted(int64_t count, const char* noun) {
  return absl::StrCat(Grouped(count), " ", noun, count == 1 ? "" : "s");
}

std::string DescribeTally(const io::Column& column, const pipeline::Summary& summary) {
  if (const auto found = summary.histograms.find(column.name);
      found != summary.histograms.end() && found->second.total() > 0) {
    const pipeline::Histogram& histogram = found->second;
    const bool tenths = column.type == io::Type::kTenths;
    const auto at = [&](double share) {
      const int64_t value = histogram.Quantile(share);
      return tenths ? absl::StrCat(value / 10, ".", value % 10) : Grouped(value);
    };
    return absl::StrFormat("mean %.2f, median %s, 99th percentile %s, maximum %s",
                           histogram.Mean() / (tenths ? 10 : 1), at(0.5), at(0.99), at(1));
  }
  std::vector<std::string> parts;
  const std::vector<std::string_view> booleans = {"true", "false"};
  for (const std::string_view label :
       column.type == io::Type::kBoolean ? booleans : column.labels) {
    const int64_t count = summary.Count(column.name, label);
    if (count > 0) parts.push_back(std::string(label) + " " + Grouped(count));
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace

Session::Session(Settings settings, std::stop_token stop)
    : settings_(std::move(settings)), stop_(std::move(stop)) {}

absl::StatusOr<Session> Session::Start(Settings settings, bool seeded, std::stop_token stop) {
  Session session(std::move(settings), std::move(stop));
  const Settings& given = session.settings_;
  if (!given.summary_path.empty()) {
    NINEFOLD_RETURN_IF_ERROR(session.CheckOutput(given.summary_path));
    // Better to learn now than after hours that it cannot be written.
    if (!io::OutputFile::PartialPath(given.summary_path).empty())
      NINEFOLD_RETURN_IF_ERROR(io::OutputFile::Open(given.summary_path).status());
  }
  if (const std::string obstacle = given.resume ? Checkpoint(given).obstacle() : "";
      !obstacle.empty()) {
    return absl::InvalidArgumentError("cannot resume: " + obstacle);
  }
  if (!seeded) return session;
  if (given.seed) {
    session.seed_ = *given.seed;
  } else if (const auto seed = given.resume ? Checkpoint(given).RecordedSeed() : std::nullopt) {
    session.seed_ = *seed;
  } else {
    // Few enough bits to survive any reader of the summary's JSON.
    std::random_device device;
    session.seed_ = (uint64_t{device()} << 32 | device()) >> 16;
  }
  return session;
}

int Session::threads() const {
  return settings_.threads ? *settings_.threads : pipeline::UsableCores();
}

uint64_t Session::seed() {
  // Said at once, so that a run that is cut short can be repeated too.
  std::call_once(*seed_reported_, [&] {
    seed_used_ = true;
    if (!settings_.seed && !settings_.quiet) console_->Print(absl::StrCat("seed: ", seed_));
  });
  return seed_;
}

bool Session::ShowsOneGrid() const {
  return !settings_.format && settings_.fields.empty() && settings_.output.empty() &&
         settings_.inputs.size() == 1 && io::IsPuzzleArgument(settings_.inputs[0]) &&
         isatty(STDOUT_FILENO) != 0;
}

io::Format Session::format() const {
  return ShowsOneGrid() ? io::Format::kGrid
                        : settings_.format.value_or(io::FormatOfPath(settings_.output));
}

bool Session::Wants(std::string_view column, bool by_default) const {
  return settings_.fields.empty() ? by_default : std::ranges::count(settings_.fields, column) > 0;
}

absl::StatusOr<io::Input> Session::Open(std::vector<std::string> names, io::ReadOptions options) {
  options.stop = stop_;
  if (std::ranges::count(names, "-") > 0 && isatty(STDIN_FILENO) != 0 && !settings_.quiet) {
    console_->Print("Reading puzzles from the terminal; Ctrl-D ends them.");
  }
  const auto is_main = [&](const std::string& name) {
    return std::ranges::count(settings_.inputs, name) > 0;
  };
  options.column = settings_.column;
  if (!std::ranges::all_of(names, is_main)) {
    settings_.other_inputs.insert(settings_.other_inputs.end(), names.begin(), names.end());
    // A file from elsewhere may call its puzzles something else.
    options.column_optional = true;
  }
  return io::Input::Open(std::move(names), std::move(options));
}

absl::Status Session::WriteFile(const std::string& path, std::string_view bytes) {
  NINEFOLD_ASSIGN_OR_RETURN(file, io::OutputFile::Open(path));
  NINEFOLD_RETURN_IF_ERROR(file->Write(bytes));
  return file->Commit();
}

absl::Status Session::CheckOutput(const std::string& path) const {
  for (const auto& inputs : {settings_.inputs, settings_.other_inputs}) {
    for (const std::string& input : inputs) {
      if (io::IsSameFile(input, path))
        return absl::InvalidArgumentError(path + " is also an input");
    }
  }
  const std::string partial = io::OutputFile::PartialPath(path);
  const std::string main = io::OutputFile::PartialPath(settings_.output);
  if (partial.empty() || main.empty()) return absl::OkStatus();
  const auto resolve = [](const std::string& name) {
    std::error_code error;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name), error);
  };
  return resolve(partial) == resolve(main)
             ? absl::InvalidArgumentError(path + " is also the output")
             : absl::OkStatus();
}

void Session::Say(std::string line) { lines_.push_back(std::move(line)); }
void Session::Figure(std::string name, double value) { figures_[std::move(name)] = value; }
void Session::Shortfall(std::string line) { shortfalls_.push_back(std::move(line)); }

void Session::ReportMalformed(const io::Records& records) {
  for (size_t record = 0; record < records.size() && malformed_named_ < kMalformedNamed;
       ++record, ++malformed_named_) {
    console_->Print(
        absl::StrCat(records.file(), ":", records.line(record), ": ", records.fault(record).cause));
  }
}

void Session::PrintSummary(double seconds) const {
  const int64_t written = summary_.Count("records", "written");
  if (const int64_t puzzles = summary_.puzzles(); puzzles > 0) {
    std::string line = Counted(puzzles, "puzzle") + " in " + Duration(seconds) + ", " +
                       Rate(static_cast<double>(puzzles - resumed_records_), seconds);
    if (written != puzzles && summary_.counts.at("records").contains("written"))
      line += "; " + Counted(written, "row") + " written";
    if (const int64_t titles = summary_.Count("records", "titles"); titles > 0)
      line += "; " + Counted(titles, "title line") + " skipped";
    console_->Print(line);
  }
  for (const io::Column& column : tallied_) {
    const std::string text = DescribeTally(column, summary_);
    if (!text.empty()) console_->Print(column.name + ": " + text);
  }
  for (const std::string& line : lines_) console_->Print(line);
}

int Session::Close(absl::Status status) {
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (absl::IsAborted(status)) return 0;  // whoever read the output has all that they want
  if (absl::IsCancelled(status) || (!status.ok() && stop_.stop_requested())) {
    console_->Print("ninefold: interrupted" + resume_hint_);
    return kInterruptedStatus;
  }
  if (status.ok() && !settings_.summary_path.empty()) {
    const int64_t puzzles = summary_.puzzles();
    Figure("puzzles_per_second", static_cast<double>(puzzles - resumed_records_) / seconds);
    const auto seed = seed_used_ ? std::optional(seed_) : std::nullopt;
    status = WriteFile(settings_.summary_path,
                       ToJson(SummaryFile{settings_.command, seed, seconds, summary_, figures_}));
  }
  if (!status.ok()) {
    console_->Print(absl::StrCat("ninefold: ", status.message(), resume_hint_));
    return kFailedStatus;
  }
  if (!settings_.quiet) PrintSummary(seconds);
  if (malformed_ > 0) Shortfall(Counted(malformed_, "malformed record"));
  for (const std::string& line : shortfalls_) console_->Print("ninefold: " + line);
  return shortfalls_.empty() ? 0 : kShortfallStatus;
}

}  // namespace ninefold::cli
