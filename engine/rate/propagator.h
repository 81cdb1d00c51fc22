// Works out a branch. The order is part of the scale, because a statement keeps its first
// derivation: marks that are on are followed at once, and marks that are off wait in a queue.
#pragma once

#include <optional>
#include <stop_token>

#include "rate/branch.h"
#include "rate/inner_rules.h"

namespace ninefold::rate {

enum class Reach : uint8_t {
  kStatic,    // only the strong links of the board
  kOneDigit,  // dynamic, but never from one digit to another
  kDynamic,   // marks that are off leave a working board, which makes new strong links
};

struct Forcing {
  Reach reach;
  int level = 0;  // of the InnerRules; 0 for none
};

// The rating before the bonus for length.
constexpr Tenths BaseRating(Forcing rules) {
  if (rules.reach == Reach::kOneDigit) return 75;
  return rules.reach == Reach::kStatic ? 80 : 85 + 5 * rules.level;
}

class Propagator {
 public:
  Propagator(Forcing rules, const std::stop_token& stop);

  // The board must outlive the calls to Run().
  void Start(const Groups& groups, UnitMask roomy_units);
  const MarkIndex& index() const { return index_; }

  // Stops at the first clash. Lemmas keep their proofs only if `with_proofs`.
  void Run(Literal assumption, Branch& branch, bool with_proofs = false);

 private:
  template <Reach kReach>
  void Propagate(Literal assumption, Branch& branch);
  template <Reach kReach>
  bool FollowOn(int place, Branch& branch);
  template <Reach kReach>
  bool FollowOff(int place, Branch& branch);
  bool AddLemmas(const Lemmas& lemmas, Branch& branch);

  Forcing rules_;
  std::stop_token stop_;
  std::optional<InnerRules> inner_;
  const Groups* board_ = nullptr;
  UnitMask roomy_units_ = 0;
  MarkIndex index_;
  Groups working_;  // a mark that is on empties its groups, as a placement does
};

}  // namespace ninefold::rate
