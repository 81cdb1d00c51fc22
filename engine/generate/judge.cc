#include "generate/judge.h"

#include <algorithm>

namespace ninefold::generate {
namespace {

// A climb tires of a puzzle by one unit for each step that it takes from there, so these weights
// say how long it persists before it accepts a worse one.
constexpr int kPerTenth = 8;
constexpr int kPerTechnique = 32;
constexpr int kTooHard = 4 * kPerTenth;
constexpr int kPerClue = 64;
// Rating is the costly test, so it waits until the clues are right.
constexpr int kWrongClues = 1 << 12;

int Gap(int value, Range range) { return std::max({range.min - value, value - range.max, 0}); }

std::vector<int> ClueGaps(std::span<const Draft> drafts, Tools& tools) {
  const Plan& plan = tools.plan;
  std::vector<Draft> dug;
  if (plan.pattern && plan.minimal) {
    dug.assign(drafts.begin(), drafts.end());
    Dig(dug, tools.orbits, tools.solver, tools.stop);
    drafts = dug;
  }
  std::vector<int> gaps;
  gaps.reserve(drafts.size());
  for (const Draft& draft : drafts) gaps.push_back(Gap(CountClues(draft.puzzle), plan.clues));
  return gaps;
}

int TechniqueMisses(const rate::TechniqueCounts& counts, const Plan& plan) {
  TechniqueSet used;
  for (int technique = 0; technique < rate::kTechniqueCount; ++technique) {
    used[technique] = counts[technique] > 0;
  }
  return static_cast<int>(((plan.require & ~used) | (plan.forbid & used)).count());
}

void AddRatings(std::span<Candidate* const> candidates, Tools& tools) {
  const Plan& plan = tools.plan;
  std::vector<Grid> puzzles;
  std::vector<Grid> solutions;
  for (const Candidate* candidate : candidates) {
    puzzles.push_back(candidate->puzzle);
    solutions.push_back(candidate->solution);
  }
  std::vector<rate::Rating> ratings(candidates.size());
  std::vector<rate::TechniqueCounts> counts(plan.ConstrainsTechniques() ? candidates.size() : 0);
  tools.rater.RateUnique(puzzles, solutions, plan.er.max, ratings, counts);

  for (size_t i = 0; i < candidates.size(); ++i) {
    Candidate& candidate = *candidates[i];
    candidate.rating = ratings[i];
    if (ratings[i].status != Status::kUnique) {
      candidate.distance = kTooHard + kPerTechnique * static_cast<int>(plan.require.count());
      continue;
    }
    candidate.distance = kPerTenth * Gap(ratings[i].er, plan.er);
    if (!counts.empty()) candidate.distance += kPerTechnique * TechniqueMisses(counts[i], plan);
  }
}

}  // namespace

std::vector<Candidate> Judge(std::span<const Draft> drafts, bool rated, Tools& tools) {
  const std::vector<int> gaps = ClueGaps(drafts, tools);
  std::vector<Candidate> candidates;
  candidates.reserve(drafts.size());
  std::vector<Candidate*> to_rate;
  for (size_t i = 0; i < drafts.size(); ++i) {
    const int distance = gaps[i] == 0 ? 0 : kWrongClues + kPerClue * gaps[i];
    candidates.push_back({drafts[i].puzzle, drafts[i].solution, {}, distance});
    if (distance == 0 && (rated || tools.plan.ConstrainsRating())) {
      to_rate.push_back(&candidates.back());
    }
  }
  if (!to_rate.empty()) AddRatings(to_rate, tools);

  if (tools.effort != nullptr && !tools.stop.stop_requested()) {
    tools.effort->candidates += candidates.size();
    tools.effort->hits += std::ranges::count(candidates, 0, &Candidate::distance);
  }
  return candidates;
}

}  // namespace ninefold::generate
