#include <absl/strings/match.h>

#include "cli/session.h"
#include "symmetry/transformation.h"

namespace ninefold::cli {
namespace {

struct AugmentOptions {
  uint64_t copies = 1;
};

// The input's columns that must be transformed along with the puzzle. An input_ column belongs to
// an earlier puzzle, and a minlex form is the same for every isomorph.
std::vector<int> SolutionColumns(const io::Schema& schema) {
  std::vector<int> found;
  for (size_t position = 0; position < schema.columns.size(); ++position) {
    const auto& [name, holds_solutions] = schema.columns[position];
    if (absl::StartsWith(name, "input_") || name == "minlex") continue;
    if (holds_solutions || absl::EqualsIgnoreCase(name, "solution")) found.push_back(position);
  }
  return found;
}

// Adds a column for each of `solutions`, and then the group.
struct AugmentWork {
  uint64_t copies;
  uint64_t seed;
  std::vector<int> solutions;
  std::stop_token stop;

  void operator()(const io::Records& records, pipeline::Rows& rows) const {
    const int group = static_cast<int>(solutions.size());
    std::vector<Grid> grids(solutions.size());
    for (size_t record = 0; record < records.size(); ++record) {
      for (int column = 0; column < group; ++column) {
        grids[column] = records.grid(record, solutions[column]).value_or(Grid{});
      }
      const uint64_t index = records.index(record);
      for (uint64_t copy = 0; copy < copies && !stop.stop_requested(); ++copy) {
        const auto transform = symmetry::Transformation::ForCopy(seed, index, copy);
        const size_t row = rows.Add(record);
        rows.puzzles()[row] = transform(records.puzzles()[record]);
        rows.numbers(group)[row] = static_cast<int64_t>(index + 1);
        for (int column = 0; column < group; ++column) {
          if (rows.wanted(column)) rows.grids(column)[row] = transform(grids[column]);
        }
      }
    }
  }
};

absl::Status RunAugment(const AugmentOptions& options, Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(input, session.Open());
  const std::vector<int> solutions = SolutionColumns(input.schema());
  const uint64_t seed = session.seed();
  pipeline::Job job = {
      .shape = pipeline::Shape::kManyRows,
      .make_work = [&](std::stop_token stop) -> pipeline::Work {
        return AugmentWork{options.copies, seed, solutions, std::move(stop)};
      },
      .replaces_puzzle = true,
      // Ratings are left out: ties between steps are broken by position, which can change them.
      .still_true = {"status", "clues", "solutions", "capped", "minimal", "minlex", "automorphisms",
                     "te_depth", "backdoor"},
  };
  for (const int column : solutions) {
    job.columns.push_back({input.schema().columns[column].name, io::Type::kSolution});
  }
  job.columns.push_back({"group"});
  return session.Run(job, input);
}

}  // namespace

Command AugmentCommand() {
  auto options = std::make_shared<AugmentOptions>();
  return {
      .summary = "Make random isomorphs: the same puzzles in disguise",
      .details =
          "Replaces the puzzle, transforms each column of solutions along with it, and adds the "
          "column group: the number of the source record, from 1.",
      .examples = {{"ninefold augment -n 10 --seed 1 --fields puzzle,solution,group train.tsv",
                    "Ten isomorphs of each puzzle and its solution"}},
      .uses = kRecordsToRows | kSeed,
      .options = {Integer("-n,--number", "Isomorphs of each record (default 1)", &options->copies,
                          1, 1'000'000'000'000)},
      .run = [options](Session& session) { return RunAugment(*options, session); },
  };
}

}  // namespace ninefold::cli
