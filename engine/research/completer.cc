#include "research/completer.h"

#include <absl/hash/hash.h>

#include <algorithm>

namespace ninefold::research {
namespace {

// A puzzle with fewer solutions is settled by listing them.
constexpr uint64_t kSolutionsListed = 64;
// With fewer tasks than this, each is asked several questions at once.
constexpr size_t kProbesPerRound = 256;

// `is_new` must be false unless the solution differs from all those noted before.
void NoteSolution(const Grid& solution, bool is_new, Candidates& seen, Candidates& undecided) {
  Candidates digits;
  for (int cell = 0; cell < kCells; ++cell) digits[cell] = DigitSet::Of(solution[cell]);
  if (is_new) {
    for (int cell = 0; cell < kCells; ++cell) undecided[cell] -= seen[cell] & digits[cell];
  }
  for (int cell = 0; cell < kCells; ++cell) seen[cell] |= digits[cell];
}

// Returns whether the hash is new, which proves that the solution is.
template <size_t kBits>
bool AddHash(const Grid& solution, std::bitset<kBits>& hashes) {
  const size_t bit = absl::Hash<Grid>()(solution) % kBits;
  const bool is_new = !hashes[bit];
  hashes.set(bit);
  return is_new;
}

}  // namespace

Candidates LegalAdditions(const Grid& puzzle) {
  std::array<DigitSet, kUnits> placed;
  const CellSet clues = ClueCells(puzzle);
  for (const int cell : clues) {
    for (const int unit : kUnitsOf[cell]) placed[unit].insert(puzzle[cell]);
  }
  Candidates legal;
  for (const int cell : ~clues) {
    const auto& units = kUnitsOf[cell];
    legal[cell] = ~(placed[units[0]] | placed[units[1]] | placed[units[2]]);
  }
  return legal;
}

void Completer::Run(std::span<Task> tasks) {
  ListFirstSolutions(tasks);
  while (!stop_.stop_requested() && AskProbes()) TakeAnswers(tasks);
}

void Completer::ListFirstSolutions(std::span<Task> tasks) {
  progress_.clear();
  puzzles_.clear();
  for (Task& task : tasks) {
    task.completions = {};
    puzzles_.push_back(ToCandidates(task.puzzle));
    Candidates undecided = LegalAdditions(task.puzzle);
    std::fill_n(undecided.begin(), task.first_cell, DigitSet());
    progress_.push_back({puzzles_.back(), undecided, {}, {}, task.first_cell});
  }
  std::vector<uint64_t> counts(tasks.size());
  solver_.List(puzzles_, kSolutionsListed, [&](size_t task, const Grid& solution) {
    Progress& progress = progress_[task];
    AddHash(solution, progress.solution_hashes);
    NoteSolution(solution, true, progress.seen, progress.undecided);
    ++counts[task];
  });
  unfinished_.clear();
  for (size_t task = 0; task < tasks.size(); ++task) {
    if (counts[task] == kSolutionsListed) {
      unfinished_.push_back(task);
      continue;
    }
    for (int cell = 0; cell < kCells; ++cell) {
      tasks[task].completions[cell] = progress_[task].seen[cell] & progress_[task].undecided[cell];
    }
  }
}

// The digits of a cell that no solution has shown yet are asked about together, since they often
// all fail. Returns false when nothing is left to ask.
bool Completer::AskProbes() {
  probes_.clear();
  puzzles_.clear();
  std::erase_if(unfinished_, [&](size_t task) {
    Progress& progress = progress_[task];
    while (progress.cell < kCells && progress.undecided[progress.cell].empty()) ++progress.cell;
    return progress.cell == kCells;
  });
  for (const size_t task : unfinished_) {
    const Progress& progress = progress_[task];
    size_t share = 1 + kProbesPerRound / unfinished_.size();
    for (int cell = progress.cell; cell < kCells && share > 0; ++cell) {
      const DigitSet undecided = progress.undecided[cell];
      if (undecided.empty()) continue;
      const DigitSet unseen = undecided - progress.seen[cell];
      probes_.push_back({task, cell, unseen.empty() ? DigitSet::Of(undecided.lowest()) : unseen});
      puzzles_.push_back(progress.puzzle);
      puzzles_.back()[cell] = probes_.back().digits;
      --share;
    }
  }
  outcomes_.resize(probes_.size());
  solutions_.resize(probes_.size());
  solver_.Solve(puzzles_, solve::Goal::kProveUnique, outcomes_, solutions_);
  return !probes_.empty() && !stop_.stop_requested();
}

void Completer::TakeAnswers(std::span<Task> tasks) {
  for (size_t i = 0; i < probes_.size(); ++i) {
    const auto [task, cell, digits] = probes_[i];
    const Status status = outcomes_[i].status;
    Progress& progress = progress_[task];
    if (status != Status::kMultiple || digits.single()) progress.undecided[cell] -= digits;
    if (status == Status::kUnsolvable) {
      progress.puzzle[cell] -= digits;
      continue;
    }
    const Grid& solution = solutions_[i];
    if (status == Status::kUnique) tasks[task].completions[cell].insert(solution[cell]);
    NoteSolution(solution, AddHash(solution, progress.solution_hashes), progress.seen,
                 progress.undecided);
  }
}

}  // namespace ninefold::research
