// Trial t assumes candidate t. When it fails, that candidate is removed from every other trial and
// they carry on from where they were, so the whole of depth 1 is a single run of sweeps. A deeper
// trial starts from a copy of the finished trials, and only adds what its assumption changes.
//
// Removing a candidate never makes another harder to remove, so the order changes only the time.
#include "research/depth.h"
#include "research/trials.h"

namespace ninefold::research {
namespace {

using CandidateSet = Trials::CandidateSet;

// How many sweeps in a row may pass without a failure before depth 1 gives up. Most failures come
// early, so haste pays wherever a miss is made up for later.
struct Patience {
  int at_first;
  int later;  // once a sweep has brought a failure
};
constexpr Patience kBetweenTrials = {1, 1};
constexpr Patience kHasty = {1, 3};
constexpr Patience kThorough = {1 << 30, 1 << 30};

bool Contains(const CandidateSet& set, int candidate) {
  return (set[candidate / 64] & Trials::Bit(candidate)) != 0;
}

void Insert(CandidateSet& set, int candidate) { set[candidate / 64] |= Trials::Bit(candidate); }

bool IsEmpty(const CandidateSet& set) {
  uint64_t any = 0;
  for (const uint64_t word : set) any |= word;
  return any == 0;
}

// Cell by cell, and the smallest first, since removing their candidates soon places a digit. Those
// of the smallest units are much harder to refute.
std::vector<int> TrialOrder(const Network& network) {
  std::vector<int> order;
  order.reserve(network.size());
  for (int arity = 2; arity <= 9; ++arity) {
    const std::span<const uint16_t> members = network.CellConstraints(arity);
    order.insert(order.end(), members.begin(), members.end());
  }
  return order;
}

// A puzzle is solved when its false candidates are gone, and an assumption is refuted when all
// are. `targets` holds those that have yet to go.
struct Level {
  Trials trials;
  CandidateSet targets;
};

// Removes the targets whose trials have failed, and those that this fails in turn. Returns whether
// there were any.
bool RemoveFailures(Level& level) {
  for (bool removed = false;; removed = true) {
    CandidateSet failures;
    uint64_t any = 0;
    for (size_t word = 0; word < failures.size(); ++word) {
      failures[word] = level.targets[word] & level.trials.failed()[word];
      level.targets[word] ^= failures[word];
      any |= failures[word];
    }
    if (any == 0 || IsEmpty(level.targets)) return removed || any != 0;
    level.trials.RemoveEverywhere(failures);
  }
}

// Runs depth 1. Returns whether no target is left.
bool RemoveBySweeping(Level& level, Patience patience) {
  RemoveFailures(level);
  for (int sweeps = patience.at_first; !IsEmpty(level.targets); --sweeps) {
    if (sweeps == 0) return false;
    const bool progressed = level.trials.Sweep();
    if (RemoveFailures(level)) {
      sweeps = patience.later + 1;
    } else if (!progressed) {
      return false;
    }
  }
  return true;
}

class DepthSearch {
 public:
  DepthSearch(simd::Target target, const std::stop_token& stop)
      : levels_(kMaxTrialDepth - 1, {Trials(target), {}}), stop_(stop) {}

  int Depth(const Candidates& puzzle, const Grid& solution) {
    Level& top = levels_.back();
    const Network network = AfterSingles(puzzle, top.trials);
    if (network.size() == 0) return 0;
    top.trials.Reset(network, network.size());
    top.targets = all_ = {};
    for (int candidate = 0; candidate < network.size(); ++candidate) {
      top.trials.Assume(candidate, candidate);
      Insert(all_, candidate);
      if (solution[network.CellOf(candidate)] != network.DigitOf(candidate)) {
        Insert(top.targets, candidate);
      }
    }
    if (RemoveBySweeping(top, kThorough)) return 1;
    order_ = TrialOrder(network);
    int depth = 2;
    while (depth < kMaxTrialDepth && !RemoveByNesting(top, depth)) ++depth;
    return depth;
  }

 private:
  // Runs `depth`, and returns whether no target is left. It goes round the targets, hastily the
  // first time, until a whole thorough lap removes none. Haste leaves a cell at its first miss.
  bool RemoveByNesting(Level& level, int depth) {
    const size_t lap = order_.size();
    int missed_cell = -1;
    for (size_t step = 0, end = 2 * lap; step < end && !stop_.stop_requested(); ++step) {
      const int candidate = order_[step % lap];
      const int cell = level.trials.network().CellOf(candidate);
      const bool hasty = step < lap;
      if (!Contains(level.targets, candidate) || (hasty && cell == missed_cell)) continue;
      if (!Refutes(level, candidate, depth - 1, hasty ? kHasty : kThorough)) {
        missed_cell = cell;
        continue;
      }
      level.trials.Fail(candidate);
      if (RemoveBySweeping(level, kBetweenTrials)) return true;
      if (!hasty) end = step + lap;
    }
    return false;
  }

  bool Refutes(const Level& outer, int candidate, int depth, Patience patience) {
    Level& inner = levels_[depth - 1];
    inner.trials = outer.trials;
    inner.trials.Share(candidate);
    for (size_t word = 0; word < all_.size(); ++word) {
      inner.targets[word] = all_[word] & ~outer.trials.failed()[word];
    }
    return RemoveBySweeping(inner, patience) || (depth > 1 && RemoveByNesting(inner, depth));
  }

  std::vector<Level> levels_;  // by the depth that they run, less one; the puzzle's own is last
  const std::stop_token& stop_;
  CandidateSet all_{};
  std::vector<int> order_;
};

}  // namespace

void TrialDepths(std::span<const Candidates> puzzles, std::span<const Grid> solutions,
                 std::span<uint8_t> depths, simd::Target target, const std::stop_token& stop) {
  DepthSearch search(target, stop);
  for (size_t i = 0; i < puzzles.size() && !stop.stop_requested(); ++i) {
    depths[i] = search.Depth(puzzles[i], solutions[i]);
  }
}

}  // namespace ninefold::research
