// Fresh puzzles, drawn without regard to one another.
#pragma once

#include <span>
#include <vector>

#include "generate/judge.h"

namespace ninefold::generate {

// A full grid with the plan's fixed cells, from each of `randoms`.
std::vector<Grid> SampleGrids(std::span<Random> randoms, Tools& tools);

// A draft from each of `randoms`: a random grid, dug out or cut to the plan's pattern. On a pattern
// it may have several solutions.
std::vector<Draft> SampleDrafts(std::span<Random> randoms, Tools& tools);

// As Judge, for sampled drafts.
std::vector<Candidate> JudgeSamples(std::span<const Draft> drafts, bool rated, Tools& tools);

}  // namespace ninefold::generate
