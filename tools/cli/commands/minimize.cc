#include "cli/session.h"
#include "generate/minimizer.h"
#include "generate/request.h"

namespace ninefold::cli {
namespace {

struct MinimizeOptions {
  std::string symmetry;
  bool check = false;
};

// Counts the puzzles that the command does not apply to.
void CountNotUnique(std::span<const generate::Minimized> results, pipeline::Rows& rows) {
  const auto unique = std::ranges::count(results, Status::kUnique, &generate::Minimized::status);
  rows.summary().Add("minimize", "not_unique", std::ssize(results) - unique);
}

void CheckBatch(generate::Minimizer& minimizer, const io::Records& records, pipeline::Rows& rows) {
  std::vector<generate::Minimized> results(records.size());
  minimizer.Check(records.puzzles(), results);
  std::ranges::transform(results, rows.numbers(0).begin(), [](const auto& result) {
    return result.status == Status::kUnique ? int64_t{result.was_minimal} : io::kNone;
  });
  CountNotUnique(results, rows);
}

void MinimizeBatch(generate::Minimizer& minimizer, uint64_t seed, const io::Records& records,
                   pipeline::Rows& rows) {
  std::vector<generate::Minimized> results(records.size());
  minimizer.Minimize(records.puzzles(), seed, records.index(0), results);
  int64_t removed = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    rows.puzzles()[i] = results[i].puzzle;
    removed += CountClues(records.puzzles()[i]) - CountClues(results[i].puzzle);
  }
  rows.summary().Add("minimize", "clues_removed", removed);
  CountNotUnique(results, rows);
}

absl::Status RunMinimize(const MinimizeOptions& options, Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(symmetry, generate::ReadSymmetry(options.symmetry));
  const uint64_t seed = options.check ? 0 : session.seed();
  pipeline::Job job;
  if (options.check) {
    job.columns = {{.name = "minimal", .type = io::Type::kBoolean, .tallied = true}};
  } else {
    job.replaces_puzzle = true;
    job.still_true = {"status", "solution", "solutions", "capped"};
  }
  job.make_work = [&](const std::stop_token& stop) -> pipeline::Work {
    return [&, minimizer = generate::Minimizer(symmetry, session.target(), stop)](
               const io::Records& records, pipeline::Rows& rows) mutable {
      options.check ? CheckBatch(minimizer, records, rows)
                    : MinimizeBatch(minimizer, seed, records, rows);
    };
  };
  NINEFOLD_RETURN_IF_ERROR(session.Run(job));

  if (!options.check) {
    session.Say("clues removed: " + Grouped(session.summary().Count("minimize", "clues_removed")));
  }
  if (const int64_t others = session.summary().Count("minimize", "not_unique"); others > 0) {
    session.Say("passed over for not having one solution: " + Grouped(others));
  }
  return absl::OkStatus();
}

}  // namespace

Command MinimizeCommand() {
  auto options = std::make_shared<MinimizeOptions>();
  Option symmetry =
      Text("--symmetry", "NAME", "Remove clues only in symmetric groups (default: none)",
           &options->symmetry);
  symmetry.choices = {generate::kSymmetryNames.begin(), generate::kSymmetryNames.end()};
  return {
      .summary = "Remove redundant clues",
      .details =
          "Replaces each puzzle by a minimal one with the same solution, trying the clues in a "
          "seeded order. A puzzle that does not have one solution is left as it is.",
      .examples = {{"ninefold minimize puzzles.txt --seed 1", "Minimise a file"},
                   {"ninefold minimize --check --symmetry rotate180 puzzles.txt",
                    "Test whether any opposite pair of clues can go"}},
      .uses = kRecordsToRows | kSeed,
      .options = {symmetry,
                  Flag("--check", "Change nothing, and add the column minimal", &options->check)},
      .run = [options](Session& session) { return RunMinimize(*options, session); },
  };
}

}  // namespace ninefold::cli
