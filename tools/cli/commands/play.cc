#include <absl/strings/str_cat.h>
#include <unistd.h>

#include "cli/session.h"
#include "generate/generator.h"
#include "play/terminal.h"
#include "solve/solver.h"

namespace ninefold::cli {
namespace {

struct PlayOptions {
  std::string level;
  std::optional<size_t> row;
};

struct TitledPuzzle {
  Grid puzzle;
  std::string title;
};

absl::StatusOr<TitledPuzzle> NewPuzzleToPlay(const PlayOptions& options, Session& session) {
  const std::string level = options.level.empty() ? "easy" : options.level;
  NINEFOLD_ASSIGN_OR_RETURN(
      plan, generate::MakePlan({.count = 1, .seed = session.seed(), .level = level}));
  const std::vector<generate::Generated> made =
      generate::GenerateSet(plan, generate::Detail::kPuzzle, session.target(), session.stop());
  if (session.stop().stop_requested()) return absl::CancelledError("interrupted");
  if (made.empty()) return absl::NotFoundError("no " + level + " puzzle was found");
  return TitledPuzzle{made[0].puzzle, absl::StrCat(level, ", seed ", session.seed())};
}

absl::StatusOr<TitledPuzzle> ReadPuzzleToPlay(const PlayOptions& options, Session& session) {
  const size_t row = options.row.value_or(1);
  NINEFOLD_ASSIGN_OR_RETURN(read, session.Collect(row));
  for (size_t i = 0; i < read.puzzles.size(); ++i) {
    if (read.indices[i] + 1 != row) continue;
    return TitledPuzzle{read.puzzles[i], absl::StrCat(CountClues(read.puzzles[i]), " clues")};
  }
  return absl::InvalidArgumentError(absl::StrCat("the input has no puzzle in row ", row));
}

absl::StatusOr<TitledPuzzle> PuzzleToPlay(const PlayOptions& options, Session& session) {
  const bool wants_new = !options.level.empty() || session.settings().seed;
  const bool named = session.settings().named_inputs;
  if (wants_new && (named || options.row)) {
    return absl::InvalidArgumentError(
        "--level and --seed make a new puzzle, so they take no input");
  }
  const bool has_input = named || options.row || (!wants_new && isatty(STDIN_FILENO) == 0);
  return has_input ? ReadPuzzleToPlay(options, session) : NewPuzzleToPlay(options, session);
}

absl::Status RunPlay(const PlayOptions& options, Session& session) {
  NINEFOLD_RETURN_IF_ERROR(play::CheckTerminal());
  NINEFOLD_ASSIGN_OR_RETURN(chosen, PuzzleToPlay(options, session));
  solve::Outcome outcome;
  Grid solution;
  solve::Solver().Solve(std::span(&chosen.puzzle, 1), solve::Goal::kProveUnique, {&outcome, 1},
                        {&solution, 1});
  if (outcome.status != Status::kUnique) {
    return absl::InvalidArgumentError(
        outcome.status == Status::kMultiple
            ? "the puzzle has several solutions, and a game needs exactly one"
            : "the puzzle has no solution");
  }
  play::State state = {play::Game(chosen.puzzle, solution), chosen.title, session.stop()};
  NINEFOLD_RETURN_IF_ERROR(play::Play(state));
  return session.stop().stop_requested() ? absl::CancelledError("interrupted") : absl::OkStatus();
}

}  // namespace

Command PlayCommand() {
  auto options = std::make_shared<PlayOptions>();
  return {
      .summary = "Play in the terminal, with hints and a solver bot to watch",
      .details =
          "Plays a new puzzle, or one from the input. The keys are shown on the screen, which must "
          "be at least 80x24.",
      .examples = {{"ninefold play", "A new easy puzzle"},
                   {"ninefold play --level hard --seed 7", "The same hard puzzle on every machine"},
                   {"ninefold play puzzles.txt --row 12", "The twelfth puzzle of a file"}},
      .uses = kInput | kSeed,
      .options = {Text("--level", "LEVEL",
                       "easy (the default), medium, hard, diabolical or extreme", &options->level),
                  Integer("--row", "Which record of the input to play (default: 1)", &options->row,
                          1, 10'000'000)},
      .run = [options](Session& session) { return RunPlay(*options, session); },
  };
}

}  // namespace ninefold::cli
