#include "cli/report_output.h"
#include "report/words.h"
#include "stats/present.h"

namespace ninefold::cli {
namespace {

struct StatsOptions {
  bool rate = false;
  ReportOutput output{ReportOutput::Form::kHtml};
};

absl::Status RunStats(const StatsOptions& options, Session& session) {
  NINEFOLD_RETURN_IF_ERROR(options.output.Check(session));
  const std::vector<std::string>& paths = session.settings().inputs;
  std::vector<stats::Tally> tallies;
  for (const std::string& name : report::ShortNames(paths)) {
    // Output may lack the puzzle, and its solution must not be taken for one.
    const io::ReadOptions reading = {.not_column = "solution", .puzzle_optional = true};
    NINEFOLD_ASSIGN_OR_RETURN(input, session.Open({paths[tallies.size()]}, reading));
    stats::Tally& tally = tallies.emplace_back(name);
    NINEFOLD_ASSIGN_OR_RETURN(
        job, stats::TallyJob(input.schema(), options.rate, session.target(), tally));
    NINEFOLD_ASSIGN_OR_RETURN(summary, session.Fold(job, input));
    tally.Finish(summary);
    session.summary().Merge(summary);
  }
  return options.output.Write([&](ReportOutput::Form form) {
    if (form == ReportOutput::Form::kJson) return stats::ToJson(tallies);
    const report::Report report = stats::ToReport(tallies);
    return form == ReportOutput::Form::kHtml ? report::ToHtml(report) : report::ToTerminal(report);
  });
}

}  // namespace

Command StatsCommand() {
  auto options = std::make_shared<StatsOptions>();
  return {
      .summary = "Show the distributions of a corpus, or compare several",
      .details =
          "Uses the columns status, clues, guesses, er, level and hardest where the input has "
          "them, and computes the first three where it has not.",
      .examples = {{"ninefold stats puzzles.txt", "Bar charts in the terminal"},
                   {"ninefold stats --rate ours.txt theirs.csv --html compared.html",
                    "Compare two files, with ratings, on a page"},
                   {"ninefold rate puzzles.txt | ninefold stats --format json",
                    "Summarise another command's output"}},
      .uses = kInput | kThreads | kSummary,
      .options = options->output.Options(
          {Flag("--rate", "Rate the puzzles that lack er or hardest", &options->rate)}),
      .run = [options](Session& session) { return RunStats(*options, session); },
  };
}

}  // namespace ninefold::cli
