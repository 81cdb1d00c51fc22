// Ninefold's C++20 API: batch calls on spans. See docs/library.md.
//
// Every call gives the same results as the command of the same name, may be made from any number
// of threads at once, and throws nothing. An output span has one entry per puzzle; where a comment
// calls it optional, it may instead be empty, and the work for it is skipped. A grid output may be
// the input itself. After an error the outputs mean nothing, unless the call says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "ninefold/types.h"

#pragma GCC visibility push(default)

namespace ninefold {

// Such as "0.1.0".
const char* Version();

// Takes exactly 81 characters: 1 to 9 for a clue, and '.' or '0' for a blank.
std::optional<Grid> Parse(std::string_view text);
// 81 characters, with '.' for a blank.
std::string ToText(const Grid& grid);

// What became of a call. True if it failed. An unsolvable puzzle is a result, not an error.
struct [[nodiscard]] Error {
  enum class Code : uint8_t {
    kOk,
    kInvalidArgument,  // a cell above 9, a span of the wrong size or an impossible option
    kIncomplete,       // Generate found fewer puzzles than were asked for
    kOutOfMemory,
    kSystem,  // another resource, such as a thread, was refused
    kCancelled,
  };

  Code code = Code::kOk;
  std::string message = {};

  explicit operator bool() const { return code != Code::kOk; }
};

// How a call runs. Neither member changes any result.
struct Execution {
  int threads = 0;            // 0 for all the cores that the process may use
  std::stop_token stop = {};  // ends the call promptly, with kCancelled
};

struct SolveOptions {
  bool first = false;  // stop at one solution, which gives kSolved and says nothing of uniqueness
};

struct SolveResult {
  Status status = Status::kUnsolvable;
  uint8_t clues = 0;
  uint8_t depth = 0;     // the deepest stack reached
  uint32_t guesses = 0;  // branching decisions
};

// Both outputs are optional. An unsolvable puzzle's solution is all blanks.
Error Solve(std::span<const Grid> puzzles, std::span<Grid> solutions,
            std::span<SolveResult> results, const SolveOptions& options = {},
            const Execution& execution = {});

struct CountOptions {
  uint64_t limit = 1'000'000;  // from 1 to 2^63 - 1
};

struct CountResult {
  uint64_t solutions = 0;
  bool capped = false;  // there are more than the limit
};

Error Count(std::span<const Grid> puzzles, std::span<CountResult> results,
            const CountOptions& options = {}, const Execution& execution = {});

struct VerifyResult {
  bool correct = false;     // the answer is full, obeys the rules and keeps the clues
  int8_t cells_right = -1;  // blanks that agree with the unique solution; -1 if there is none
};

Error Verify(std::span<const Grid> puzzles, std::span<const Grid> answers,
             std::span<VerifyResult> results, const Execution& execution = {});

struct RateOptions {
  // A puzzle is given up as kTooHard once it is known to be rated above this.
  double max_er = std::numeric_limits<double>::infinity();
};

// On the Sudoku Explainer scale. Unless the status is kUnique, numbers are NaN and names empty.
struct Rating {
  Status status = Status::kUnsolvable;
  double er = std::numeric_limits<double>::quiet_NaN();  // the hardest step
  double ep = std::numeric_limits<double>::quiet_NaN();  // the hardest up to the first placement
  double ed = std::numeric_limits<double>::quiet_NaN();  // the first step
  const char* level = "";                                // such as "hard"; never to be freed
  const char* hardest = "";                              // such as "x_wing"; likewise
};

Error Rate(std::span<const Grid> puzzles, std::span<Rating> ratings,
           const RateOptions& options = {}, const Execution& execution = {});
// Also counts the steps of each path, as in "full_house:21 hidden_single:33". Optional.
Error Rate(std::span<const Grid> puzzles, std::span<Rating> ratings,
           std::span<std::string> techniques, const RateOptions& options,
           const Execution& execution = {});

// The columns te_depth and backdoor of `rate`: both optional, and -1 unless a puzzle is unique.
Error Measure(std::span<const Grid> puzzles, std::span<int8_t> te_depths,
              std::span<int8_t> backdoors, const Execution& execution = {});

struct ExplainOptions {
  double max_er = std::numeric_limits<double>::infinity();
  bool grids = false;  // show the candidates before each step
};

// Each puzzle's solving path in words, and as a line of JSON. Both are optional.
Error Explain(std::span<const Grid> puzzles, std::span<std::string> texts,
              std::span<std::string> json, const ExplainOptions& options = {},
              const Execution& execution = {});

// The options of `ninefold generate`, as they are typed there. An empty text sets no constraint.
struct GenerateOptions {
  uint64_t seed = 0;
  std::string level = {};     // "hard"
  std::string er = {};        // "8.5..9.0", "7..", "..3.2" or "4.2"
  std::string clues = {};     // "26..28", likewise
  std::string symmetry = {};  // "rotate180"
  std::string pattern = {};   // 81 cells: x for a clue and . for a blank
  std::string solution = {};  // 81 cells, full or partial
  std::string require = {};   // techniques, separated by commas
  std::string forbid = {};
  bool minimal = false;  // even with a pattern or a high clue count
  double timeout = 0;    // in seconds; with 0, a hopeless search gives up by itself
};

// Fills `puzzles`, and the optional `solutions` and `ratings`. `made` is how many were found: with
// kIncomplete, that many entries are good.
Error Generate(std::span<Grid> puzzles, std::span<Grid> solutions, std::span<Rating> ratings,
               size_t& made, const GenerateOptions& options = {}, const Execution& execution = {});

struct MinimizeOptions {
  uint64_t seed = 0;          // with a puzzle's index, decides the order of removal
  std::string symmetry = {};  // remove clues only in such groups
};

struct MinimizeResult {
  Status status = Status::kUnsolvable;
  bool was_minimal = false;  // false unless the puzzle is unique
};

// Both outputs are optional; testing for minimality alone is much quicker. A puzzle that is not
// unique is left as it is.
Error Minimize(std::span<const Grid> puzzles, std::span<Grid> minimal,
               std::span<MinimizeResult> results, const MinimizeOptions& options = {},
               const Execution& execution = {});

// The minlex form of each grid and, optionally, its number of automorphisms.
Error Canon(std::span<const Grid> grids, std::span<Grid> forms,
            std::span<uint32_t> automorphisms = {}, const Execution& execution = {});

struct AugmentOptions {
  uint64_t seed = 0;
  size_t copies = 1;
};

// `isomorphs` has `copies` consecutive entries per grid. The transformations depend only on the
// seed and the positions, so a second call turns the puzzles' solutions into the isomorphs'.
Error Augment(std::span<const Grid> grids, std::span<Grid> isomorphs,
              const AugmentOptions& options = {}, const Execution& execution = {});

}  // namespace ninefold

#pragma GCC visibility pop
