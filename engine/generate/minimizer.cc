#include "generate/minimizer.h"

#include <vector>

#include "generate/digger.h"

namespace ninefold::generate {

void Minimizer::Minimize(std::span<const Grid> puzzles, uint64_t seed, uint64_t first_index,
                         std::span<Minimized> results) {
  Run(puzzles, seed, first_index, true, results);
}

void Minimizer::Check(std::span<const Grid> puzzles, std::span<Minimized> results) {
  Run(puzzles, 0, 0, false, results);
}

void Minimizer::Run(std::span<const Grid> puzzles, uint64_t seed, uint64_t first_index,
                    bool to_the_end, std::span<Minimized> results) {
  std::vector<solve::Outcome> outcomes(puzzles.size());
  std::vector<Grid> solutions(puzzles.size());
  solver_.Solve(puzzles, solve::Goal::kProveUnique, outcomes, solutions);
  if (stop_.stop_requested()) return;

  std::vector<Draft> drafts;
  for (size_t i = 0; i < puzzles.size(); ++i) {
    if (outcomes[i].status != Status::kUnique) continue;
    const int enough = to_the_end ? 0 : CountClues(puzzles[i]) - 1;
    drafts.push_back({puzzles[i], solutions[i], Random(seed, first_index + i), enough});
  }
  Dig(drafts, orbits_, solver_, stop_);

  for (size_t i = 0, next = 0; i < puzzles.size(); ++i) {
    const bool unique = outcomes[i].status == Status::kUnique;
    const Grid& dug = unique ? drafts[next++].puzzle : puzzles[i];
    results[i] = {outcomes[i].status, unique && dug == puzzles[i], to_the_end ? dug : puzzles[i]};
  }
}

}  // namespace ninefold::generate
