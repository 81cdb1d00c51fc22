#include <algorithm>

#include "cli/session.h"
#include "io/output_file.h"
#include "solve/solver.h"
#include "textbook/solver.h"
#include "textbook/trace.h"

namespace ninefold::cli {
namespace {

constexpr std::array<std::string_view, 3> kSolveMethods = {"kernel", textbook::kMethodNames[0],
                                                           textbook::kMethodNames[1]};

struct SolveOptions {
  bool first = false;
  int solver = 0;  // in kSolveMethods
  std::string trace;

  solve::Goal goal() const {
    return first ? solve::Goal::kFirstSolution : solve::Goal::kProveUnique;
  }
  std::optional<textbook::Method> textbook() const {
    return textbook::ParseMethod(kSolveMethods[solver]);
  }
};

std::vector<io::Column> SolveColumns() {
  return {io::StatusColumn(),
          {"solution", io::Type::kSolution},
          {"clues"},
          {.name = "guesses", .tallied = true},
          {"depth"}};
}

template <typename Solver>
class SolveWork {
 public:
  SolveWork(Solver solver, solve::Goal goal) : solver_(std::move(solver)), goal_(goal) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    outcomes_.resize(records.size());
    const auto solutions = rows.wanted(kSolution) ? rows.grids(kSolution) : std::span<Grid>();
    records.Visit([&](auto puzzles) { solver_.Solve(puzzles, goal_, outcomes_, solutions); });
    std::ranges::transform(outcomes_, rows.numbers(kStatus).begin(),
                           [](const auto& outcome) { return static_cast<int>(outcome.status); });
    std::ranges::transform(outcomes_, rows.numbers(kGuesses).begin(), &solve::Outcome::guesses);
    if (rows.wanted(kDepth))
      std::ranges::transform(outcomes_, rows.numbers(kDepth).begin(), &solve::Outcome::depth);
    if (rows.wanted(kClues))
      std::ranges::transform(records.puzzles(), rows.numbers(kClues).begin(), CountClues);
  }

 private:
  enum Column { kStatus, kSolution, kClues, kGuesses, kDepth };

  Solver solver_;
  solve::Goal goal_;
  std::vector<solve::Outcome> outcomes_;
};

// One puzzle can give billions of events, so it is solved in the ordered step, which can stream
// them.
absl::Status SolveWithTrace(const SolveOptions& options, pipeline::Job job, Session& session) {
  constexpr size_t kFlushBytes = 64 << 10;
  const std::optional<textbook::Method> method = options.textbook();
  if (!method)
    return absl::InvalidArgumentError("--trace needs --solver backtrack or --solver fewest");
  if (session.settings().resume)
    return absl::InvalidArgumentError("cannot resume: a trace cannot be resumed");
  NINEFOLD_RETURN_IF_ERROR(session.CheckOutput(options.trace));
  NINEFOLD_ASSIGN_OR_RETURN(file, io::OutputFile::Open(options.trace));
  std::stop_source stop;
  const std::stop_callback on_stop(session.stop(), [&] { stop.request_stop(); });
  std::string lines;
  absl::Status status;
  const auto flush = [&] {
    status.Update(file->Write(lines));
    lines.clear();
    if (!status.ok()) stop.request_stop();
  };
  job.shardable = true;
  job.in_order = [&](const io::Records& records, pipeline::Rows& rows) {
    const auto observe = [&](size_t puzzle, const textbook::Event& event,
                             const textbook::Search& search) {
      textbook::AppendTraceLine(records.index(puzzle) + 1, event, search, lines);
      if (lines.size() >= kFlushBytes) flush();
    };
    SolveWork(textbook::Solver(*method, stop.get_token(), observe), options.goal())(records, rows);
    flush();
    return status;
  };
  // A trace on standard output takes the place of the rows.
  if (options.trace == "-" && session.settings().output.empty()) session.DiscardRows();
  NINEFOLD_RETURN_IF_ERROR(session.Run(job));
  return file->Commit();
}

absl::Status RunSolve(const SolveOptions& options, Session& session) {
  pipeline::Job job = {.columns = SolveColumns(), .takes_pencilmarks = true};
  if (options.trace.empty()) {
    job.make_work = [&](const std::stop_token& stop) -> pipeline::Work {
      if (const auto method = options.textbook())
        return SolveWork(textbook::Solver(*method, stop), options.goal());
      return SolveWork(solve::Solver(session.target(), stop), options.goal());
    };
  }
  NINEFOLD_RETURN_IF_ERROR(options.trace.empty() ? session.Run(job)
                                                 : SolveWithTrace(options, job, session));
  pipeline::Histogram guesses = session.summary().histograms["guesses"];
  if (const int64_t total = guesses.total(); total > 0) {
    const double share = static_cast<double>(guesses.counts[0]) / static_cast<double>(total);
    session.Figure("no_guess_share", share);
    session.Say("without guessing: " + Percent(share));
  }
  return absl::OkStatus();
}

}  // namespace

Command SolveCommand() {
  auto options = std::make_shared<SolveOptions>();
  return {
      .summary = "Solve puzzles and prove whether each solution is unique",
      .details = "Adds the columns status, solution, clues, guesses and depth.",
      .examples = {{"ninefold solve puzzles.txt", "Solve a file"},
                   {"ninefold solve corpus.csv.zst -o solved.tsv", "From an archive to a file"},
                   {"ninefold solve --fields solution --no-header < puzzles.txt",
                    "Print nothing but the solutions"},
                   {"ninefold solve --solver fewest --trace steps.jsonl puzzles.txt",
                    "Record each step of a textbook search"}},
      .options =
          {Flag("--first", "Stop at one solution, without testing uniqueness", &options->first),
           Choice("--solver", "The search to use (default: kernel)", kSolveMethods,
                  &options->solver),
           Text("--trace", "FILE",
                "Write a textbook solver's steps as JSON Lines; - puts them in place of the rows",
                &options->trace)},
      .run = [options](Session& session) { return RunSolve(*options, session); },
  };
}

}  // namespace ninefold::cli
