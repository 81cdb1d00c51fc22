// Directed search, for requests that fresh puzzles seldom meet.
#pragma once

#include "board/random.h"
#include "generate/judge.h"

namespace ninefold::generate {

// Changes a few clues of `start` at a time, following the changes that bring it nearer to the
// plan. Returns a hit, or a miss once it has gone `patience` steps without getting any nearer.
// `steps` is increased by the number taken.
Candidate Climb(const Candidate& start, int patience, bool rated, Random& random, Tools& tools,
                int64_t& steps);

}  // namespace ninefold::generate
