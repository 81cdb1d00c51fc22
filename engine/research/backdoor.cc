// Tries every set of one open cell, then of two, and so on, with a trial for each set.
#include <algorithm>
#include <numeric>

#include "research/depth.h"
#include "research/trials.h"

namespace ninefold::research {
namespace {

// Steps to the next ascending choice from 0 to `limit` - 1. Returns false after the last.
bool NextChoice(std::span<int> choice, int limit) {
  for (auto item = choice.rbegin(); item != choice.rend(); ++item) {
    if (*item + 1 < limit--) {
      std::iota(item.base() - 1, choice.end(), *item + 1);
      return true;
    }
  }
  return false;
}

// Propagates until some trial has chosen all of `answers`, or none can.
bool SomeTrialFinishes(Trials& trials, std::span<const int> answers) {
  for (bool progressed = true; progressed;) {
    progressed = trials.Sweep();
    std::array<uint64_t, Trials::kBlockWords> finished;
    finished.fill(~0ULL);
    for (const int answer : answers) {
      const auto& chosen = trials.FirstBlock(answer).chosen;
      for (size_t word = 0; word < finished.size(); ++word) finished[word] &= chosen[word];
    }
    if (finished != decltype(finished){}) return true;
  }
  return false;
}

bool HasBackdoor(const Network& network, std::span<const int> answers, int size, Trials& trials,
                 const std::stop_token& stop) {
  std::array<int, kMaxBackdoor> storage;
  const std::span choice = std::span(storage).first(size);
  std::iota(choice.begin(), choice.end(), 0);
  for (bool more = true; more && !stop.stop_requested();) {
    trials.Reset(network, Trials::kBlockTrials);
    for (int trial = 0; trial < Trials::kBlockTrials && more; ++trial) {
      for (const int item : choice) trials.Assume(answers[item], trial);
      more = NextChoice(choice, static_cast<int>(answers.size()));
    }
    if (SomeTrialFinishes(trials, answers)) return true;
  }
  return false;
}

int BackdoorSize(const Candidates& puzzle, const Grid& solution, Trials& trials,
                 const std::stop_token& stop) {
  const Network network = AfterSingles(puzzle, trials);
  if (network.size() == 0) return 0;
  std::vector<int> answers;
  for (int candidate = 0; candidate < network.size(); ++candidate) {
    if (solution[network.CellOf(candidate)] == network.DigitOf(candidate)) {
      answers.push_back(candidate);
    }
  }
  int size = 1;
  while (size < kMaxBackdoor && !stop.stop_requested() &&
         !HasBackdoor(network, answers, size, trials, stop)) {
    ++size;
  }
  return size;
}

}  // namespace

void BackdoorSizes(std::span<const Candidates> puzzles, std::span<const Grid> solutions,
                   std::span<uint8_t> sizes, simd::Target target, const std::stop_token& stop) {
  Trials trials(target);
  for (size_t i = 0; i < puzzles.size() && !stop.stop_requested(); ++i) {
    sizes[i] = BackdoorSize(puzzles[i], solutions[i], trials, stop);
  }
}

}  // namespace ninefold::research
