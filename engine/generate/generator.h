// Makes puzzles to order. See docs/generating.md.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "generate/request.h"
#include "generate/sieve.h"
#include "generate/tools.h"

namespace ninefold::generate {

// How much of each puzzle the caller needs. Asking for less changes nothing but the time taken.
enum class Detail : uint8_t { kSolution, kPuzzle, kRating };

struct Generated {
  bool found = false;  // if not, the search gave up and the rest is unset
  Grid puzzle{};
  Grid solution{};
  rate::Rating rating{};
  Identity identity{};  // set unless the plan is independent
};

// Keep one per thread. Once `stop` is requested, calls return promptly and their results mean
// nothing.
class Generator {
 public:
  explicit Generator(const Plan& plan, simd::Target target = simd::BestTarget(),
                     const std::stop_token& stop = {}, Effort* effort = nullptr)
      : tools_(plan, target, stop, effort) {}

  // Makes puzzles `first`, `first` + 1 and so on. Each depends only on the plan and its index. A
  // thousand or more at a time keep the lanes full. After one that is not found, later ones may be
  // missing too.
  void Make(uint64_t first, Detail detail, std::span<Generated> puzzles);

 private:
  Tools tools_;
};

// Does what Generator::Make does, on as many threads as it likes. Returns false if it was stopped.
using MakeRange = std::function<bool(uint64_t first, std::span<Generated> puzzles)>;

// The plan's set, as `ninefold generate` writes it. It is short if the search gave up, ran out of
// new puzzles or was stopped. `make` gets `first_batch` puzzles at a time, or more if that is
// quick.
std::vector<Generated> GenerateSet(const Plan& plan, const MakeRange& make,
                                   uint64_t first_batch = 16);
// The same on the calling thread.
std::vector<Generated> GenerateSet(const Plan& plan, Detail detail = Detail::kRating,
                                   simd::Target target = simd::BestTarget(),
                                   const std::stop_token& stop = {});

}  // namespace ninefold::generate
