// The techniques that a dynamic chain may use on its working board when it runs out of links.
#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "rate/branch.h"
#include "rate/chains.h"
#include "rate/locked_digits.h"
#include "rate/locked_sets.h"
#include "rate/position.h"

namespace ninefold::rate {

class ForcingChains;
class StaticChains;

// Level 1 has pointing and claiming, hidden pairs, naked pairs and X-wings. To those, level 2 adds
// static chains; level 3, static chains and static forcing chains; level 4, dynamic chains; and
// level 5, dynamic chains and then chains of level 2.
class InnerRules {
 public:
  InnerRules(int level, std::stop_token stop);
  ~InnerRules();

  // Begins a branch, on a board where no rule applies. Hidden pairs count only in `roomy_units`.
  void Begin(UnitMask roomy_units, bool with_proofs);
  void NoteRemoved(const Groups& groups, std::span<const Branch::Off> offs);

  int rule_count() const;
  // All that a rule removes. The rules before it must have found nothing.
  const Lemmas& Apply(int rule, const Groups& groups);

 private:
  // Where each rule may find something that it has not yet.
  struct Leads {
    Chutes chutes = 0;
    UnitMask hidden_pairs = 0;
    UnitMask naked_pairs = 0;
    unsigned fish_tables = 0;
    Changes static_chains;
    bool strong_links = false;
  };

  void FindLockedDigits(const Groups& groups);
  void FindPairs(const Groups& groups, const std::array<Table, kUnits>& tables, UnitMask units);
  void FindXWings(const Groups& groups);
  void AddSet(const Groups& groups, const LockedSet& set);

  UnitMask roomy_units_ = 0;
  bool with_proofs_ = false;
  Leads leads_;
  Lemmas lemmas_;
  std::vector<LockedSet> fish_;
  std::unique_ptr<StaticChains> static_chains_;
  std::vector<std::unique_ptr<ForcingChains>> forcing_chains_;
};

}  // namespace ninefold::rate
