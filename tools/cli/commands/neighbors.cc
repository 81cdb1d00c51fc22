#include "research/neighbors.h"

#include "cli/session.h"

namespace ninefold::cli {
namespace {

absl::Status RunNeighbors(const research::Neighborhood& neighborhood, Session& session) {
  if (neighborhood.remove == 0 && neighborhood.add == 0) {
    return absl::InvalidArgumentError("--remove and --add cannot both be 0");
  }
  enum Column { kParent };
  const auto make_work = [&](const std::stop_token& stop) -> pipeline::Work {
    return [&, stop](const io::Records& records, pipeline::Rows& rows) {
      const auto add_row = [&](size_t parent, const Grid& neighbor) {
        const size_t row = rows.Add(parent);
        rows.puzzles()[row] = neighbor;
        rows.numbers(kParent)[row] = static_cast<int64_t>(records.index(parent) + 1);
      };
      research::FindNeighbors(records.puzzles(), neighborhood, add_row, session.target(), stop);
    };
  };
  NINEFOLD_RETURN_IF_ERROR(session.Run({
      .columns = {{"parent"}},
      .shape = pipeline::Shape::kManyRows,
      .make_work = make_work,
      .replaces_puzzle = true,
  }));
  return absl::OkStatus();
}

}  // namespace

Command NeighborsCommand() {
  auto options = std::make_shared<research::Neighborhood>();
  return {
      .summary = "Find the unique puzzles a few clues away",
      .details =
          "For each record, writes every puzzle with one solution that comes from removing and "
          "then adding clues, once per symmetry class and without the record's own. Adds the "
          "column parent: the number of the source record, from 1. Two records may share a "
          "neighbour; dedupe removes those.",
      .examples = {{"ninefold neighbors --remove 2 --add 1 puzzles.txt",
                    "Look for puzzles with one clue fewer"},
                   {"ninefold neighbors --minimal hard.txt | ninefold dedupe --against hard.txt",
                    "New minimal puzzles one move away"}},
      .options = {Integer("--remove", "Clues to remove, up to 2 (default 1)", &options->remove, 0,
                          research::kMaxCluesMoved),
                  Integer("--add", "Clues to add, up to 2 (default 1)", &options->add, 0,
                          research::kMaxCluesMoved),
                  Flag("--minimal", "Keep only puzzles with no redundant clue",
                       &options->minimal_only)},
      .run = [options](Session& session) { return RunNeighbors(*options, session); },
  };
}

}  // namespace ninefold::cli
