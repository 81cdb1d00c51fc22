// Trial t assumes candidate t. When it fails, that candidate is removed from every other trial and
// they carry on from where they were, so the whole of depth 1 is a single run of sweeps. A deeper
// trial starts from a copy of the finished trials, and only adds what its assumption changes.
//
// Removing a candidate never makes another harder to remove, so the order changes only the time.
#include <bit>
#include <limits>

#include "research/depth.h"
#include "research/trials.h"

namespace ninefold::research {
namespace {

using CandidateSet = Trials::TrialSet;

// How many sweeps in a row may pass without a failure before depth 1 gives up. Most failures come
// early, so haste pays wherever a miss is made up for later.
constexpr int kBetweenTrials = 1;
constexpr int kHasty = 2;
constexpr int kThorough = std::numeric_limits<int>::max();

bool Contains(const CandidateSet& set, int candidate) {
  return (set[candidate / 64] & Trials::Bit(candidate)) != 0;
}

void Insert(CandidateSet& set, int candidate) { set[candidate / 64] |= Trials::Bit(candidate); }

// The candidates in the smallest constraints come first, since removing those places digits.
std::vector<int> TrialOrder(const Network& network) {
  std::vector<int> order;
  order.reserve(network.size());
  CandidateSet listed{};
  for (int arity = 1; arity <= 9; ++arity) {
    for (const int candidate : network.Constraints(arity)) {
      if (!Contains(listed, candidate)) order.push_back(candidate);
      Insert(listed, candidate);
    }
  }
  return order;
}

// A puzzle is solved when its false candidates are gone, and an assumption is refuted when all
// are. `targets` holds those that have yet to go.
struct Level {
  Trials trials;
  CandidateSet targets;
};

// Runs depth 1. Returns whether no target is left.
bool RemoveFailures(Level& level, int patience) {
  for (int quiet = 0; quiet < patience;) {
    const bool progressed = level.trials.Sweep();
    uint64_t removed = 0;
    uint64_t left = 0;
    for (size_t word = 0; word < level.targets.size(); ++word) {
      const uint64_t failures = level.targets[word] & level.trials.failed()[word];
      for (uint64_t bits = failures; bits != 0; bits &= bits - 1) {
        level.trials.RemoveEverywhere(64 * word + std::countr_zero(bits));
      }
      level.targets[word] ^= failures;
      removed |= failures;
      left |= level.targets[word];
    }
    if (left == 0) return true;
    if (removed == 0 && !progressed) break;
    quiet = removed == 0 ? quiet + 1 : 0;
  }
  return false;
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
    if (RemoveFailures(top, kThorough)) return 1;
    order_ = TrialOrder(network);
    int depth = 2;
    while (depth < kMaxTrialDepth && !RemoveByNesting(top, depth)) ++depth;
    return depth;
  }

 private:
  // Runs `depth`, and returns whether no target is left. It goes round the targets, hastily the
  // first time, until a whole thorough lap removes none.
  bool RemoveByNesting(Level& level, int depth) {
    const size_t lap = order_.size();
    for (size_t step = 0, end = 2 * lap; step < end && !stop_.stop_requested(); ++step) {
      const int candidate = order_[step % lap];
      if (!Contains(level.targets, candidate)) continue;
      if (!Refutes(level, candidate, depth - 1, step < lap ? kHasty : kThorough)) continue;
      level.trials.RemoveEverywhere(candidate);
      level.targets[candidate / 64] &= ~Trials::Bit(candidate);
      if (RemoveFailures(level, kBetweenTrials)) return true;
      if (step >= lap) end = step + lap;
    }
    return false;
  }

  bool Refutes(const Level& outer, int candidate, int depth, int patience) {
    Level& inner = levels_[depth - 1];
    inner.trials = outer.trials;
    inner.trials.AssumeEverywhere(candidate);
    for (size_t word = 0; word < all_.size(); ++word) {
      inner.targets[word] = all_[word] & ~outer.trials.failed()[word];
    }
    return RemoveFailures(inner, patience) || (depth > 1 && RemoveByNesting(inner, depth));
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
