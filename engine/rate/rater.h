// Rates and explains puzzles on the Sudoku Explainer scale. See docs/rating.md.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "board/grid.h"
#include "rate/deduction.h"
#include "rate/technique.h"
#include "simd/target.h"

namespace ninefold::rate {

// Only `status` is set unless it is kUnique. A full grid has no steps and is rated 0.0.
struct Rating {
  Status status = Status::kUnsolvable;  // kUnique, kMultiple, kUnsolvable or kTooHard
  Tenths er = 0;                        // the hardest step
  Tenths ep = 0;                        // the hardest step up to the first placement
  Tenths ed = 0;                        // the first step
  std::optional<Technique> hardest{};   // of the first step that is rated `er`

  bool operator==(const Rating&) const = default;
};

struct Step {
  // The board before the step. A filled cell has no candidates.
  Grid filled{};
  Candidates candidates{};
  Deduction deduction;
};

struct Path {
  Rating rating;  // of the steps listed
  // None unless the puzzle is unique. With kTooHard, those before the first that is too hard.
  std::vector<Step> steps;
};

struct PathLimits {
  Tenths max_er = kBeyondScale;
  size_t max_steps = std::numeric_limits<size_t>::max();
};

// Owns scratch memory, so keep one per thread and reuse it. In a pencilmark puzzle, a cell with
// one candidate is a clue, and the path starts from the marks that the clues allow.
//
// Once `stop` is requested, calls return promptly and their results mean nothing.
class Rater {
 public:
  explicit Rater(simd::Target target = simd::BestTarget(), const std::stop_token& stop = {});
  Rater(Rater&&) noexcept;
  Rater& operator=(Rater&&) noexcept;
  ~Rater();

  // `ratings` has one entry per puzzle, and so has `counts` unless it is empty. Counting takes
  // every step one at a time, which is several times slower on easy puzzles. A puzzle is given up
  // as kTooHard as soon as it is known to need a step above `max_er`.
  void Rate(std::span<const Grid> puzzles, Tenths max_er, std::span<Rating> ratings,
            std::span<TechniqueCounts> counts = {});
  void Rate(std::span<const Candidates> puzzles, Tenths max_er, std::span<Rating> ratings,
            std::span<TechniqueCounts> counts = {});

  // The same for puzzles known to be unique, each with its solution.
  void RateUnique(std::span<const Grid> puzzles, std::span<const Grid> solutions, Tenths max_er,
                  std::span<Rating> ratings, std::span<TechniqueCounts> counts = {});

  Path Explain(const Grid& puzzle, PathLimits limits = {});
  Path Explain(const Candidates& puzzle, PathLimits limits = {});
  // From a game in progress: only `filled` cells count as solved, and each other cell keeps those
  // of its `marks` that they allow.
  Path Explain(const Grid& filled, const Candidates& marks, PathLimits limits = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ninefold::rate
