#include "cli/session.h"
#include "io/spelling.h"
#include "rate/rater.h"
#include "rate/transcript.h"

namespace ninefold::cli {
namespace {

enum class ExplainFormat : uint8_t { kText, kJsonl };
constexpr std::array<std::string_view, 2> kExplainFormats = {"text", "jsonl"};

struct ExplainOptions {
  std::optional<ExplainFormat> format;
  bool grids = false;
  std::optional<double> max_er;
};

absl::Status RunExplain(const ExplainOptions& options, Session& session) {
  const bool json = options.format ? options.format == ExplainFormat::kJsonl
                                   : session.format() == io::Format::kJsonl;
  const rate::PathLimits limits = {rate::RatingAtMost(options.max_er.value_or(rate::kBeyondScale))};
  const auto print = [&](std::string_view puzzle, const rate::Path& path) {
    return json ? rate::PathAsJson(puzzle, path, options.grids)
                : rate::PathAsText(puzzle, path, options.grids) + '\n';
  };
  return session.Run({
      .shape = pipeline::Shape::kText,
      .make_work = [&](const std::stop_token& stop) -> pipeline::Work {
        return [&, stop, rater = rate::Rater(session.target(), stop)](
                   const io::Records& records, pipeline::Rows& rows) mutable {
          const std::span<const Candidates> marks = records.pencilmarks();
          for (size_t record = 0; record < records.size(); ++record) {
            const Grid& puzzle = records.puzzles()[record];
            const rate::Path path = marks.empty() ? rater.Explain(puzzle, limits)
                                                  : rater.Explain(marks[record], limits);
            if (stop.stop_requested()) return;
            rows.summary().Add("status", std::string(Name(path.rating.status)), 1);
            rows.Print(print(marks.empty() ? ToString(puzzle) : io::SpellPencilmarks(marks[record]),
                             path));
          }
        };
      },
      .print_malformed =
          [&](const io::Records& records, size_t record) {
            return print(records.fault(record).text, {{Status::kMalformed}, {}});
          },
      .takes_pencilmarks = true,
  });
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
      .uses = kInput | kOutput | kThreads | kSummary,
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
