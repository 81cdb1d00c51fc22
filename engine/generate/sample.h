// Fresh puzzles, drawn without regard to one another.
#pragma once

#include <span>
#include <vector>

#include "generate/judge.h"

namespace ninefold::generate {

// A full grid with the plan's fixed cells, from each of `randoms`.
std::vector<Grid> SampleGrids(std::span<Random> randoms, Tools& tools);

// A candidate from each of `randoms`: a random grid, dug out or cut to the plan's pattern.
std::vector<Candidate> Sample(std::span<Random> randoms, bool rated, Tools& tools);

}  // namespace ninefold::generate
