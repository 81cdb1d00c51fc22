#include "cli/session.h"

namespace ninefold::cli {

Command ConvertCommand() {
  return {
      .summary = "Change the format of puzzles, keeping their columns",
      .examples = {{"ninefold convert download.zip -o puzzles.csv", "From any form to CSV"},
                   {"ninefold convert grids.txt --fields puzzle --no-header", "One puzzle a line"},
                   {"ninefold convert puzzles.txt --format grid", "Draw each puzzle"}},
      .run = [](Session& session) { return session.Run({.takes_pencilmarks = true}); },
  };
}

}  // namespace ninefold::cli
