#include <absl/strings/str_cat.h>

#include "cli/rating_columns.h"
#include "cli/session.h"
#include "io/spelling.h"
#include "rate/rater.h"
#include "rate/transcript.h"
#include "report/words.h"

namespace ninefold::cli {
namespace {

enum class ExplainFormat : uint8_t { kText, kJsonl };
constexpr std::array<std::string_view, 2> kExplainFormats = {"text", "jsonl"};

struct ExplainOptions {
  std::optional<ExplainFormat> format;
  bool grids = false;
  std::optional<double> max_er;
};

using PathSink = std::function<void(const io::Records& records, size_t record,
                                    const rate::Path& path, pipeline::Rows& rows)>;

// The job that hands each record's path to `sink`.
pipeline::Job PathsJob(const ExplainOptions& options, simd::Target target, PathSink sink) {
  const rate::PathLimits limits = {rate::RatingAtMost(options.max_er.value_or(rate::kBeyondScale))};
  return {
      .make_work = [=, sink = std::move(sink)](const std::stop_token& stop) -> pipeline::Work {
        return [=, rater = rate::Rater(target, stop)](const io::Records& records,
                                                      pipeline::Rows& rows) mutable {
          records.Visit([&](auto puzzles) {
            for (size_t record = 0; record < puzzles.size(); ++record) {
              const rate::Path path = rater.Explain(puzzles[record], limits);
              if (stop.stop_requested()) return;
              sink(records, record, path, rows);
            }
          });
        };
      },
      .takes_pencilmarks = true,
  };
}

absl::Status ExplainAsJson(const ExplainOptions& options, Session& session) {
  enum Column { kStatus, kEr, kSteps = kEr + kRatingColumns };
  const auto fill = [&](const io::Records&, size_t row, const rate::Path& path,
                        pipeline::Rows& rows) {
    rows.numbers(kStatus)[row] = static_cast<int>(path.rating.status);
    SetRating(rows, kEr, row, path.rating);
    if (rows.wanted(kSteps)) rows.texts(kSteps)[row] = rate::StepsAsJson(path, options.grids);
  };
  pipeline::Job job = PathsJob(options, session.target(), fill);
  job.columns = {io::StatusColumn()};
  AddRatingColumns(job.columns);
  job.columns.push_back({"steps", io::Type::kJson});
  session.SetFormat(io::Format::kJsonl);
  return session.Run(job);
}

// The puzzle, and a line for each value that came with it.
std::string ExplainHeading(const io::Schema& schema, const io::Records& records, size_t record) {
  std::string heading = ToString(records.puzzles()[record]);
  if (records.kind() == io::Kind::kMalformed) {
    heading = report::Printable(records.fault(record).text);
  } else if (records.kind() == io::Kind::kPencilmarks) {
    heading = io::SpellPencilmarks(records.pencilmarks()[record]);
  }
  for (int column = 0; column < std::ssize(schema.columns); ++column) {
    const std::string_view value = records.text(record, column);
    if (value.empty()) continue;
    absl::StrAppend(&heading, "\n  ", report::Printable(schema.columns[column].name), ": ",
                    report::Printable(value));
  }
  return heading;
}

absl::Status ExplainInWords(const ExplainOptions& options, Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(input, session.Open());
  const auto words = [&, schema = input.schema()](const io::Records& records, size_t record,
                                                  const rate::Path& path) {
    return rate::PathAsText(ExplainHeading(schema, records, record), path, options.grids) + '\n';
  };
  const auto print = [&](const io::Records& records, size_t record, const rate::Path& path,
                         pipeline::Rows& rows) {
    rows.summary().Add("status", std::string(Name(path.rating.status)), 1);
    rows.Print(words(records, record, path));
  };
  pipeline::Job job = PathsJob(options, session.target(), print);
  job.shape = pipeline::Shape::kText;
  job.print_malformed = [&](const io::Records& records, size_t record) {
    return words(records, record, {{Status::kMalformed}, {}});
  };
  return session.Run(job, input);
}

absl::Status RunExplain(const ExplainOptions& options, Session& session) {
  if (!options.format && session.format() == io::Format::kCsv) {
    return absl::InvalidArgumentError(
        "a path does not fit in a table: use -o NAME.jsonl or NAME.txt");
  }
  const bool json = options.format ? options.format == ExplainFormat::kJsonl
                                   : session.format() == io::Format::kJsonl;
  if (!json && !session.settings().fields.empty()) {
    return absl::InvalidArgumentError("--fields needs --format jsonl");
  }
  return json ? ExplainAsJson(options, session) : ExplainInWords(options, session);
}

}  // namespace

Command ExplainCommand() {
  auto options = std::make_shared<ExplainOptions>();
  return {
      .summary = "Explain how to solve puzzles, step by step",
      .details =
          "Gives the path that rate measures: each step's technique, rating, reason and effect, "
          "with chains spelled out. As JSON Lines, each puzzle is one line.",
      .examples = {{"ninefold explain puzzle.txt", "In words"},
                   {"ninefold explain puzzle.txt --grids", "With the candidates before each step"},
                   {"ninefold explain puzzles.txt -o paths.jsonl", "For a program to read"}},
      .options = {Choice("--format",
                         "The output format (default: jsonl for -o FILE.jsonl, or text)",
                         kExplainFormats, &options->format),
                  Flag("--grids", "Show the candidates before each step", &options->grids),
                  Real("--max-er", "X", "End a path before its first step rated above X",
                       &options->max_er)},
      .run = [options](Session& session) { return RunExplain(*options, session); },
  };
}

}  // namespace ninefold::cli
