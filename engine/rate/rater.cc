#include "rate/rater.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "rate/ladder.h"
#include "rate/shortcut.h"
#include "solve/solver.h"

namespace ninefold::rate {
namespace {

// The three numbers of a path, step by step.
class Score {
 public:
  void Add(const Deduction& step) {
    if (ed_ == 0) ed_ = step.rating;
    if (step.rating > er_) {
      er_ = step.rating;
      hardest_ = step.technique;
    }
    if (ep_ == 0 && step.placement) ep_ = er_;
  }

  // Steps up to this rating can no longer change any of the numbers.
  Tenths free_steps() const { return ep_ == 0 ? 0 : er_; }

  Rating Finished() const {
    if (er_ == 0) return {.status = Status::kUnique};
    return {Status::kUnique, er_, ep_, ed_, hardest_};
  }

  // The path cannot go on within `max_er`.
  Rating Stuck(Tenths max_er) const {
    if (max_er < kBeyondScale) return {.status = Status::kTooHard};
    return {Status::kUnique, kBeyondScale, ep_ == 0 ? kBeyondScale : ep_,
            ed_ == 0 ? kBeyondScale : ed_};
  }

 private:
  Tenths er_ = 0;
  Tenths ep_ = 0;
  Tenths ed_ = 0;
  Technique hardest_ = Technique::kFullHouse;
};

Position StartOf(const Grid& puzzle, const Grid& solution) { return {puzzle, solution}; }

Position StartOf(const Candidates& puzzle, const Grid& solution) {
  Position position(SinglesOf(puzzle), solution);
  position.KeepOnly(puzzle);
  return position;
}

}  // namespace

struct Rater::State {
  State(simd::Target target, const std::stop_token& stop)
      : stop(stop), solver(target, stop), ladder(stop) {}

  // Calls `visit(position, step)` before each step, until it returns false. With `every_step`
  // false, it may not be called for steps that cannot change the rating.
  template <typename Visit>
  Rating Walk(Position position, Tenths max_er, bool every_step, Visit visit) {
    Score score;
    shortcut.Begin();
    bool promising = false;  // whether a step has come that the shortcut could not have taken
    while (true) {
      const Tenths free = every_step ? 0 : score.free_steps();
      PlaceSingles(position, free);
      if (position.open().empty()) break;
      const bool try_shortcut = promising && free >= Shortcut::kLowest;
      const Finding step = ladder.Next(position, try_shortcut ? Shortcut::kPatterns : max_er, free);
      if (!step && try_shortcut) {
        if (shortcut.Finishes(position, free)) break;
        promising = false;
        continue;
      }
      if (stop.stop_requested()) break;  // the step may be unfinished
      if (!step || step->rating > max_er) return score.Stuck(max_er);
      promising |= step->rating > free || step->rating >= Info(Technique::kAlignedTriple).lowest;
      score.Add(*step);
      if (!visit(position, *step)) break;
      position.Apply(*step);
    }
    return score.Finished();
  }

  Rating RateOne(const Position& start, Tenths max_er, TechniqueCounts* counts) {
    ladder.Begin(false);
    if (counts != nullptr) *counts = {};
    const Rating rating =
        Walk(start, max_er, counts != nullptr, [&](const Position&, const Deduction& step) {
          if (counts != nullptr) ++(*counts)[static_cast<int>(step.technique)];
          return true;
        });
    if (counts != nullptr && rating.status != Status::kUnique) *counts = {};
    return rating;
  }

  template <typename Puzzle>
  void RateBatch(std::span<const Puzzle> puzzles, Tenths max_er, std::span<Rating> ratings,
                 std::span<TechniqueCounts> counts) {
    assert(ratings.size() == puzzles.size() && (counts.empty() || counts.size() == puzzles.size()));
    constexpr size_t kSlice = 2048;  // enough to keep the solver's lanes full
    for (size_t first = 0; first < puzzles.size(); first += kSlice) {
      const auto slice = puzzles.subspan(first, std::min(kSlice, puzzles.size() - first));
      outcomes.resize(slice.size());
      solutions.resize(slice.size());
      solver.Solve(slice, solve::Goal::kProveUnique, outcomes, solutions);
      for (size_t index = 0; index < slice.size() && !stop.stop_requested(); ++index) {
        TechniqueCounts* const tally = counts.empty() ? nullptr : &counts[first + index];
        if (outcomes[index].status == Status::kUnique) {
          ratings[first + index] = RateOne(StartOf(slice[index], solutions[index]), max_er, tally);
        } else {
          ratings[first + index] = {.status = outcomes[index].status};
          if (tally != nullptr) *tally = {};
        }
      }
    }
  }

  std::stop_token stop;
  solve::Solver solver;
  Ladder ladder;
  Shortcut shortcut;
  std::vector<solve::Outcome> outcomes;
  std::vector<Grid> solutions;
};

Rater::Rater(simd::Target target, const std::stop_token& stop)
    : state_(std::make_unique<State>(target, stop)) {}
Rater::Rater(Rater&&) noexcept = default;
Rater& Rater::operator=(Rater&&) noexcept = default;
Rater::~Rater() = default;

void Rater::Rate(std::span<const Grid> puzzles, Tenths max_er, std::span<Rating> ratings,
                 std::span<TechniqueCounts> counts) {
  state_->RateBatch(puzzles, max_er, ratings, counts);
}

void Rater::Rate(std::span<const Candidates> puzzles, Tenths max_er, std::span<Rating> ratings,
                 std::span<TechniqueCounts> counts) {
  state_->RateBatch(puzzles, max_er, ratings, counts);
}

void Rater::RateUnique(std::span<const Grid> puzzles, std::span<const Grid> solutions,
                       Tenths max_er, std::span<Rating> ratings,
                       std::span<TechniqueCounts> counts) {
  assert(solutions.size() == puzzles.size() && ratings.size() == puzzles.size());
  for (size_t index = 0; index < puzzles.size() && !state_->stop.stop_requested(); ++index) {
    ratings[index] = state_->RateOne({puzzles[index], solutions[index]}, max_er,
                                     counts.empty() ? nullptr : &counts[index]);
  }
}

Path Rater::Explain(const Grid& puzzle, PathLimits limits) {
  return Explain(puzzle, ToCandidates(puzzle), limits);
}

Path Rater::Explain(const Candidates& puzzle, PathLimits limits) {
  return Explain(SinglesOf(puzzle), puzzle, limits);
}

Path Rater::Explain(const Grid& filled, const Candidates& marks, PathLimits limits) {
  Candidates puzzle = marks;
  for (const int cell : ClueCells(filled)) puzzle[cell] = DigitSet::Of(filled[cell]);
  solve::Outcome outcome;
  Grid solution;
  state_->solver.Solve(std::span<const Candidates>(&puzzle, 1), solve::Goal::kProveUnique,
                       {&outcome, 1}, {&solution, 1});
  Path path;
  path.rating.status = outcome.status;
  if (outcome.status != Status::kUnique || limits.max_steps == 0 || state_->stop.stop_requested()) {
    return path;
  }

  Position start(filled, solution);
  start.KeepOnly(marks);
  state_->ladder.Begin(true);
  path.rating = state_->Walk(start, limits.max_er, true,
                             [&](const Position& position, const Deduction& step) {
                               path.steps.push_back({position.Filled(), position.Marks(), step});
                               return path.steps.size() < limits.max_steps;
                             });
  return path;
}

}  // namespace ninefold::rate
