// The rule that turns the generator's puzzles, taken in order, into a set.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "generate/request.h"
#include "simd/target.h"

namespace ninefold::generate {

// Fingerprints, which are not negative.
struct Identity {
  int64_t form = 0;  // shared by a puzzle's isomorphs
  int64_t solution = 0;
};
Identity Identify(const Grid& puzzle, const Grid& solution, simd::Target target);

// Ends the set when it is full or at the first puzzle that was not found. Unless the plan is
// independent, it also drops any isomorph of an earlier puzzle, and any puzzle that repeats a
// solution while the plan still has unused ones.
class Sieve {
 public:
  enum class State : uint8_t { kOpen, kFull, kGaveUp, kExhausted };

  explicit Sieve(const Plan& plan);
  ~Sieve();

  // Whether the next puzzle belongs to the set.
  bool Admit(bool found, Identity identity);
  State state() const { return state_; }
  bool finished() const { return state_ != State::kOpen; }

  // Carry the sieve over to a resumed run of the same plan.
  std::string Save() const;
  void Restore(std::string_view saved);

 private:
  bool IsNew(Identity identity);

  struct Memory;
  Plan plan_;
  State state_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace ninefold::generate
