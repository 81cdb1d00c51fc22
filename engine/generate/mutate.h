#pragma once

#include <optional>

#include "board/random.h"
#include "generate/judge.h"

namespace ninefold::generate {

// `parent`'s puzzle with a few clues moved or changed, keeping the plan's pattern and symmetry.
// No two clues clash, but it may have any number of solutions. Some draws give nothing.
std::optional<Grid> Mutate(const Candidate& parent, const Tools& tools, Random& random);

}  // namespace ninefold::generate
