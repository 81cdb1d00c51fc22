// Forcing chains: Nishio, static cell and unit forcing, and dynamic chains of every level.
//
// Each assumption is worked out once, and its branch is shared by all the arguments that use it. A
// conclusion's true size is counted only if a cheap lower bound leaves it a chance.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "rate/branch.h"
#include "rate/forcing_screen.h"
#include "rate/patterns.h"
#include "rate/propagator.h"

namespace ninefold::rate {

// `roomy_units` is for InnerRules. No easier technique may apply to the board.
class ForcingChains {
 public:
  ForcingChains(Forcing rules, const std::stop_token& stop);

  // The step has its chains only if `with_chains`. Nishio tries only `digits`, and takes out of it
  // those that give nothing.
  Finding FindBest(const Groups& groups, UnitMask roomy_units, DigitSet& digits, bool with_chains);
  // For each mark that can be removed, the best step that removes it.
  void FindAll(const Groups& groups, UnitMask roomy_units, Lemmas& lemmas);

 private:
  struct Hint {
    static constexpr uint64_t kNone = ~uint64_t{0};

    uint64_t rank = kNone;  // the size above 32 bits that break ties
    Argument argument = Argument::kNone;
    int origin = 0;  // a group for kEveryDigit and kEveryPlace; otherwise the assumed mark
    Literal conclusion{};

    int size() const { return static_cast<int>(rank >> 32); }
  };

  // One of a hint's chains.
  struct Leg {
    Branch* branch;
    Branch::Node end;
  };
  struct Legs {
    std::array<Leg, 9> legs;
    int count = 0;

    Leg* begin() { return legs.data(); }
    Leg* end() { return legs.data() + count; }
  };

  void Search(const Groups& groups, UnitMask roomy_units, DigitSet& digits, bool all);
  void SearchStatic();
  void SearchNishio(DigitSet& digits);
  bool Assume(Literal assumption);
  bool NeedsOffBranch(int mark);
  void SearchGroup(int group);
  void Compare(Hint hint, int tie_break);

  void Offer(Hint hint, Legs& legs, uint32_t tie_break);
  int ExactSize(Legs& legs);

  Branch& BranchOf(Literal assumption) { return branches_[propagator_.index()(assumption)]; }
  Legs StartsOf(const Hint& hint);
  Legs LegsOf(const Hint& hint);
  Deduction Describe(const Hint& hint, bool with_chains);

  Forcing rules_;
  std::stop_token stop_;
  Propagator propagator_;
  std::unique_ptr<ForcingScreen> screen_;
  const Groups* board_ = nullptr;
  std::vector<Branch> branches_;  // by assumption
  bool all_ = false;
  std::vector<Hint> hints_;  // the best for each conclusion if all_, and otherwise just the best
  std::vector<Branch::Node> ancestry_;
  std::vector<uint64_t> fingerprints_;
};

}  // namespace ninefold::rate
