#include "generate/sample.h"

#include <algorithm>

#include "generate/grids.h"

namespace ninefold::generate {
namespace {

std::vector<Candidate> SampleOnPattern(std::span<const Draft> drafts, bool rated, Tools& tools) {
  std::vector<Grid> puzzles;
  puzzles.reserve(drafts.size());
  for (const Draft& draft : drafts)
    puzzles.push_back(KeepCells(draft.solution, *tools.plan.pattern));
  std::vector<solve::Outcome> outcomes(puzzles.size());
  tools.solver.Solve(puzzles, solve::Goal::kProveUnique, outcomes);

  std::vector<Draft> unique;
  for (size_t i = 0; i < drafts.size(); ++i) {
    if (outcomes[i].status == Status::kUnique) unique.emplace_back(drafts[i]).puzzle = puzzles[i];
  }
  if (tools.effort != nullptr) tools.effort->candidates += drafts.size() - unique.size();
  const std::vector<Candidate> judged = Judge(unique, rated, tools);

  std::vector<Candidate> candidates;
  candidates.reserve(drafts.size());
  for (size_t i = 0, next = 0; i < drafts.size(); ++i) {
    candidates.push_back(outcomes[i].status == Status::kUnique ? judged[next++]
                                                               : Candidate{.puzzle = puzzles[i]});
  }
  return candidates;
}

}  // namespace

std::vector<Grid> SampleGrids(std::span<Random> randoms, Tools& tools) {
  const Plan& plan = tools.plan;
  std::vector<Grid> grids(randoms.size(), plan.solution);
  if (CountClues(plan.solution) == 0) {
    std::ranges::transform(randoms, grids.begin(), RandomGrid);
  } else if (plan.completions != 1) {
    RandomCompletions(plan.solution, randoms, grids, tools.solver, tools.stop);
  }
  return grids;
}

std::vector<Candidate> Sample(std::span<Random> randoms, bool rated, Tools& tools) {
  const Plan& plan = tools.plan;
  const std::vector<Grid> grids = SampleGrids(randoms, tools);
  if (tools.stop.stop_requested()) return {};

  std::vector<Draft> drafts;
  drafts.reserve(grids.size());
  for (size_t i = 0; i < grids.size(); ++i) drafts.push_back({grids[i], grids[i], randoms[i]});
  if (plan.pattern) return SampleOnPattern(drafts, rated, tools);

  if (!plan.minimal) {
    for (Draft& draft : drafts) {
      draft.enough = plan.clues.min + draft.random.Below(plan.clues.max - plan.clues.min + 1);
    }
  }
  Dig(drafts, tools.orbits, tools.solver, tools.stop);
  return Judge(drafts, rated, tools);
}

}  // namespace ninefold::generate
