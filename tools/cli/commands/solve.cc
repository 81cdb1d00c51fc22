#include "cli/session.h"
#include "solve/solver.h"

namespace ninefold::cli {
namespace {

struct SolveOptions {
  bool first = false;
};

class SolveWork {
 public:
  enum Column { kStatus, kSolution, kClues, kGuesses, kDepth };

  static std::vector<io::Column> Columns() {
    return {io::StatusColumn(),
            {"solution", io::Type::kSolution},
            {"clues"},
            {.name = "guesses", .tallied = true},
            {"depth"}};
  }

  SolveWork(solve::Solver solver, solve::Goal goal) : solver_(std::move(solver)), goal_(goal) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    outcomes_.resize(records.size());
    const auto solutions = rows.wanted(kSolution) ? rows.grids(kSolution) : std::span<Grid>();
    if (records.pencilmarks().empty()) {
      solver_.Solve(records.puzzles(), goal_, outcomes_, solutions);
    } else {
      solver_.Solve(records.pencilmarks(), goal_, outcomes_, solutions);
    }
    std::ranges::transform(outcomes_, rows.numbers(kStatus).begin(),
                           [](const auto& outcome) { return static_cast<int>(outcome.status); });
    std::ranges::transform(outcomes_, rows.numbers(kGuesses).begin(), &solve::Outcome::guesses);
    if (rows.wanted(kDepth)) {
      std::ranges::transform(outcomes_, rows.numbers(kDepth).begin(), &solve::Outcome::depth);
    }
    if (rows.wanted(kClues)) {
      std::ranges::transform(records.puzzles(), rows.numbers(kClues).begin(), CountClues);
    }
  }

 private:
  solve::Solver solver_;
  solve::Goal goal_;
  std::vector<solve::Outcome> outcomes_;
};

absl::Status RunSolve(const SolveOptions& options, Session& session) {
  const auto goal = options.first ? solve::Goal::kFirstSolution : solve::Goal::kProveUnique;
  NINEFOLD_RETURN_IF_ERROR(session.Run({
      .columns = SolveWork::Columns(),
      .make_work = [&](std::stop_token stop) -> pipeline::Work {
        return SolveWork(solve::Solver(session.target(), std::move(stop)), goal);
      },
      .takes_pencilmarks = true,
  }));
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
                    "Print nothing but the solutions"}},
      .options = {Flag("--first", "Stop at one solution, without testing uniqueness",
                       &options->first)},
      .run = [options](Session& session) { return RunSolve(*options, session); },
  };
}

}  // namespace ninefold::cli
