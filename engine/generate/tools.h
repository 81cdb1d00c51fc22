#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>

#include "generate/request.h"
#include "rate/rater.h"
#include "solve/solver.h"

namespace ninefold::generate {

// Counts of a search under way, which other threads may add to and watch.
struct Effort {
  std::atomic<uint64_t> candidates = 0;
  std::atomic<uint64_t> hits = 0;
};

// What one thread needs to work on a plan.
struct Tools {
  Tools(const Plan& plan, simd::Target target, const std::stop_token& stop,
        Effort* effort = nullptr)
      : plan(plan),
        orbits(plan.symmetry),
        solver(target, stop),
        rater(target, stop),
        target(target),
        stop(stop),
        effort(effort) {}

  Plan plan;
  Orbits orbits;
  solve::Solver solver;
  rate::Rater rater;
  simd::Target target;
  std::stop_token stop;
  Effort* effort;
};

}  // namespace ninefold::generate
