#include <algorithm>

#include "cli/session.h"
#include "symmetry/minlex.h"

namespace ninefold::cli {
namespace {

absl::Status RunCanon(Session& session) {
  enum Column { kMinlex, kAutomorphisms };
  const auto work = [target = session.target()](const io::Records& records, pipeline::Rows& rows) {
    std::vector<uint32_t> automorphisms(records.size());
    symmetry::Minlex(records.puzzles(), rows.grids(kMinlex), automorphisms, target);
    std::ranges::copy(automorphisms, rows.numbers(kAutomorphisms).begin());
  };
  return session.Run({
      .columns = {{"minlex", io::Type::kGrid}, {"automorphisms"}},
      .make_work = [&](const std::stop_token&) -> pipeline::Work { return work; },
  });
}

}  // namespace

Command CanonCommand() {
  return {
      .summary = "Find the form that a puzzle shares with all its disguises",
      .details =
          "Adds the columns minlex and automorphisms. The minlex form is the smallest string, "
          "blanks first, that relabelling, transposing and reordering rows and columns can give. "
          "Any grid will do: full, empty, or with clashing clues.",
      .examples = {{"ninefold canon puzzles.txt", "Add each puzzle's minlex form"},
                   {"ninefold canon --fields minlex --no-header puzzles.txt",
                    "Print nothing but the forms"}},
      .run = RunCanon,
  };
}

}  // namespace ninefold::cli
