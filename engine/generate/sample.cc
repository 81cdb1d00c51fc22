#include "generate/sample.h"

#include <algorithm>

#include "generate/grids.h"

namespace ninefold::generate {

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

std::vector<Draft> SampleDrafts(std::span<Random> randoms, Tools& tools) {
  const Plan& plan = tools.plan;
  const std::vector<Grid> grids = SampleGrids(randoms, tools);
  if (tools.stop.stop_requested()) return {};

  std::vector<Draft> drafts;
  drafts.reserve(grids.size());
  for (size_t i = 0; i < grids.size(); ++i) {
    const Grid puzzle = plan.pattern ? KeepCells(grids[i], *plan.pattern) : grids[i];
    const int spread = plan.clues.max - plan.clues.min + 1;
    const int enough = plan.minimal ? 0 : plan.clues.min + randoms[i].Below(spread);
    drafts.push_back({puzzle, grids[i], randoms[i], enough});
  }
  if (!plan.pattern) Dig(drafts, tools.orbits, tools.solver, tools.stop);
  return drafts;
}

std::vector<Candidate> JudgeSamples(std::span<const Draft> drafts, bool rated, Tools& tools) {
  if (!tools.plan.pattern) return Judge(drafts, rated, tools);

  std::vector<Grid> puzzles(drafts.size());
  std::ranges::transform(drafts, puzzles.begin(), &Draft::puzzle);
  std::vector<solve::Outcome> outcomes(puzzles.size());
  tools.solver.Solve(puzzles, solve::Goal::kProveUnique, outcomes);

  std::vector<Draft> unique;
  for (size_t i = 0; i < drafts.size(); ++i) {
    if (outcomes[i].status == Status::kUnique) unique.push_back(drafts[i]);
  }
  if (tools.effort != nullptr) tools.effort->candidates += drafts.size() - unique.size();
  const std::vector<Candidate> judged = Judge(unique, rated, tools);

  std::vector<Candidate> candidates;
  candidates.reserve(drafts.size());
  for (size_t i = 0, next = 0; i < drafts.size(); ++i) {
    const bool is_unique = outcomes[i].status == Status::kUnique;
    candidates.push_back(is_unique ? judged[next++] : Candidate{.puzzle = puzzles[i]});
  }
  return candidates;
}

}  // namespace ninefold::generate
