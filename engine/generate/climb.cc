#include "generate/climb.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "generate/fingerprint.h"
#include "generate/mutate.h"

namespace ninefold::generate {
namespace {

constexpr int kMutantsPerStep = 256;
// Dense puzzles have many unique mutants, and each costs a dig and a rating.
constexpr size_t kJudgedPerStep = 32;
constexpr size_t kPoolSize = 64;
constexpr size_t kMostRemembered = 1 << 18;
constexpr uint64_t kMostSolutionsCounted = 1 << 19;
constexpr size_t kSolutionsPerLimit = 2048;

// Eight units for each doubling.
int AmbiguousDistance(uint64_t solutions) {
  const int doublings = static_cast<int>(std::bit_width(solutions)) - 1;
  return kAmbiguous + 8 * doublings + static_cast<int>((solutions << 3 >> doublings) & 7);
}

// Best-first search. Each step takes the nearest puzzle of a small pool, the newest among equals,
// and pushes it back by one unit, so that the search crosses plateaus and leaves dead ends.
class Climber {
 public:
  Climber(bool rated, Random& random, Tools& tools)
      : rated_(rated), random_(random), tools_(tools) {}

  void Add(const Candidate& candidate) {
    seen_.insert(Fingerprint(candidate.puzzle));
    pool_.push_back({candidate, candidate.distance});
    if (pool_.size() > kPoolSize) pool_.erase(std::ranges::max_element(pool_, {}, &Entry::rank));
  }

  std::vector<Candidate> Step() {
    Entry& parent = *std::ranges::min_element(pool_.rbegin(), pool_.rend(), {}, &Entry::rank);
    ++parent.rank;
    if (seen_.size() > kMostRemembered) seen_.clear();

    const std::vector<Grid> mutants = Mutants(parent.candidate);
    std::vector<solve::Outcome> outcomes(mutants.size());
    std::vector<Grid> solutions(mutants.size());
    tools_.solver.Solve(mutants, solve::Goal::kProveUnique, outcomes, solutions);
    if (tools_.stop.stop_requested()) return {};

    std::vector<Draft> unique;
    std::vector<Grid> ambiguous;
    for (size_t i = 0; i < mutants.size() && unique.size() < kJudgedPerStep; ++i) {
      if (outcomes[i].status == Status::kMultiple) ambiguous.push_back(mutants[i]);
      if (outcomes[i].status == Status::kUnique && IsNew(mutants[i])) {
        unique.push_back({mutants[i], solutions[i], Random(random_.Next())});
      }
    }
    if (unique.empty() && parent.candidate.distance >= kAmbiguous) return LeastAmbiguous(ambiguous);
    if (!tools_.plan.pattern) DigAgain(parent.candidate, unique);
    return Judge(unique, rated_, tools_);
  }

 private:
  struct Entry {
    Candidate candidate;
    int rank;
  };

  bool IsNew(const Grid& puzzle) { return seen_.insert(Fingerprint(puzzle)).second; }

  std::vector<Grid> Mutants(const Candidate& parent) {
    std::vector<Grid> mutants;
    mutants.reserve(kMutantsPerStep);
    for (int i = 0; i < kMutantsPerStep; ++i) {
      const std::optional<Grid> mutant = Mutate(parent, tools_, random_);
      if (mutant && *mutant != parent.puzzle) mutants.push_back(*mutant);
    }
    if (tools_.plan.completions != 1 && CountClues(tools_.plan.solution) > 0) {
      KeepCompatible(mutants);
    }
    return mutants;
  }

  // Keeps the mutants that have a solution with the plan's fixed cells.
  void KeepCompatible(std::vector<Grid>& mutants) {
    std::vector<Grid> joined = mutants;
    for (const int cell : ClueCells(tools_.plan.solution)) {
      for (Grid& grid : joined) grid[cell] = tools_.plan.solution[cell];
    }
    std::vector<solve::Outcome> outcomes(joined.size());
    tools_.solver.Solve(joined, solve::Goal::kFirstSolution, outcomes);
    size_t kept = 0;
    for (size_t i = 0; i < mutants.size(); ++i) {
      if (outcomes[i].status == Status::kSolved) mutants[kept++] = mutants[i];
    }
    mutants.resize(kept);
  }

  // The new clues are tried last, or digging would often just undo the move.
  void DigAgain(const Candidate& parent, std::vector<Draft>& drafts) {
    const CellSet old_clues = ClueCells(parent.puzzle);
    std::vector<Grid> before;
    for (Draft& draft : drafts) {
      draft.enough = tools_.plan.minimal ? 0 : tools_.plan.clues.max;
      draft.last = ~old_clues;
      before.push_back(draft.puzzle);
    }
    Dig(drafts, tools_.orbits, tools_.solver, tools_.stop);
    size_t kept = 0;
    for (size_t i = 0; i < drafts.size(); ++i) {
      if (drafts[i].puzzle == before[i] || IsNew(drafts[i].puzzle)) drafts[kept++] = drafts[i];
    }
    drafts.erase(drafts.begin() + static_cast<ptrdiff_t>(kept), drafts.end());
  }

  // A pattern starts with many solutions, and counting them is dear. So counting stops at a limit
  // that rises only until some mutant comes in under it, and fewer mutants try the higher limits.
  std::vector<Candidate> LeastAmbiguous(std::vector<Grid>& mutants) {
    std::erase_if(mutants, [&](const Grid& grid) { return seen_.contains(Fingerprint(grid)); });
    if (tools_.effort != nullptr) tools_.effort->candidates += mutants.size();
    std::vector<Candidate> least;
    std::vector<uint64_t> counts;
    for (uint64_t limit = 8; least.empty() && limit <= kMostSolutionsCounted; limit *= 4) {
      mutants.resize(std::min(mutants.size(), 4 + kSolutionsPerLimit / limit));
      counts.resize(mutants.size());
      tools_.solver.Count(mutants, limit, counts);
      if (tools_.stop.stop_requested()) break;
      for (size_t i = 0; i < mutants.size(); ++i) {
        if (counts[i] == limit && limit < kMostSolutionsCounted) continue;
        least.push_back({.puzzle = mutants[i], .distance = AmbiguousDistance(counts[i])});
      }
    }
    return least;
  }

  bool rated_;
  Random& random_;
  Tools& tools_;
  std::vector<Entry> pool_;
  absl::flat_hash_set<uint64_t> seen_;
};

}  // namespace

Candidate Climb(const Candidate& start, int patience, bool rated, Random& random, Tools& tools,
                int64_t& steps) {
  Climber climber(rated, random, tools);
  Candidate best = start;
  if (start.distance >= kAmbiguous) best.distance = AmbiguousDistance(kMostSolutionsCounted);
  climber.Add(best);
  for (int idle = 0; idle < patience; ++idle, ++steps) {
    const std::vector<Candidate> found = climber.Step();
    if (tools.stop.stop_requested()) break;
    for (const Candidate& candidate : found) {
      if (candidate.distance == 0) return candidate;
      if (candidate.distance < best.distance) {
        best = candidate;
        idle = 0;
      }
      climber.Add(candidate);
    }
  }
  return best;
}

}  // namespace ninefold::generate
