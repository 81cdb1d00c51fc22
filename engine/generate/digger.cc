#include "generate/digger.h"

#include <algorithm>
#include <vector>

#include "generate/clues.h"

namespace ninefold::generate {
namespace {

// Enough to hide the half-empty lanes at the end of each kernel call, few enough to stay in cache.
constexpr size_t kDigsInStep = 768;

// One draft being dug. An orbit's clues come out one at a time, and all go back if one is needed.
class Pit {
 public:
  Pit(Draft& draft, const Orbits& orbits)
      : draft_(&draft), orbits_(&orbits), clues_(draft.puzzle, draft.solution) {
    const std::span order(order_.data(), orbits.leaders().size());
    std::ranges::copy(orbits.leaders(), order.begin());
    draft.random.Shuffle(order);
    if (!draft.last.empty()) {
      std::stable_partition(order.begin(), order.end(),
                            [&](int cell) { return !draft.last.contains(cell); });
    }
  }

  // Digs until it needs the kernel, and then writes a `test` that is solvable just when the latest
  // clue is needed. Returns false when the draft is finished instead.
  bool Advance(Candidates& test) {
    while (!pending_.empty() || OpenNextOrbit()) {
      const int cell = pending_.lowest();
      pending_.erase(cell);
      clues_.Remove(cell);
      if (clues_.GiveSingle(cell)) continue;
      if (clues_.AllowExchange(cell)) {
        KeepOrbit();
        continue;
      }
      clues_.Contradict(cell, test);
      return true;
    }
    draft_->puzzle = clues_.ToGrid();
    return false;
  }

  void KeepOrbit() {
    for (const int cell : orbit_ - pending_) clues_.Restore(cell);
    pending_ = {};
  }

 private:
  bool OpenNextOrbit() {
    while (next_ < orbits_->leaders().size() && clues_.count() > draft_->enough) {
      pending_ = orbit_ = orbits_->Of(order_[next_++]) & clues_.cells();
      if (!orbit_.empty()) return true;
    }
    return false;
  }

  Draft* draft_;
  const Orbits* orbits_;
  CellSet orbit_;    // the clues of the orbit being tried
  CellSet pending_;  // those still in place
  size_t next_ = 0;
  std::array<uint8_t, kCells> order_;
  Clues clues_;
};

}  // namespace

void Dig(std::span<Draft> drafts, const Orbits& orbits, solve::Solver& solver,
         const std::stop_token& stop) {
  const size_t width = std::min(drafts.size(), kDigsInStep);
  std::vector<Pit> pits;
  pits.reserve(width);
  size_t started = 0;
  while (started < width) pits.emplace_back(drafts[started++], orbits);

  std::vector<Candidates> tests(width);
  std::vector<solve::Outcome> outcomes(width);
  while (!pits.empty() && !stop.stop_requested()) {
    for (size_t i = 0; i < pits.size();) {
      if (pits[i].Advance(tests[i])) {
        ++i;
      } else if (started < drafts.size()) {
        pits[i] = Pit(drafts[started++], orbits);
      } else {
        pits[i] = pits.back();
        pits.pop_back();
      }
    }
    solver.Solve(std::span<const Candidates>(tests.data(), pits.size()),
                 solve::Goal::kFirstSolution, {outcomes.data(), pits.size()});
    for (size_t i = 0; i < pits.size(); ++i) {
      if (outcomes[i].status == Status::kSolved) pits[i].KeepOrbit();
    }
  }
}

}  // namespace ninefold::generate
