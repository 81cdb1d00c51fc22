#include "rate/forcing_chains.h"

#include <algorithm>
#include <bitset>

namespace ninefold::rate {
namespace {

// Among hints of one size, the order is by argument, then by the mark at which Sudoku Explainer
// comes to the hint, then by its turn there. The low 16 bits are left for the conclusion.
uint32_t TieBreak(Argument argument, int mark, int turn) {
  using enum Argument;
  const uint32_t kind = argument == kBothWays     ? 0
                        : argument == kEveryDigit ? 1
                        : argument == kEveryPlace ? 2
                                                  : 3;
  return (kind << 12 | mark << 2 | turn) << 16;
}

int CellSize(const Groups& groups, int mark) {
  return SizeOf(groups[kMemberships[mark].group[kCellKind]]);
}

}  // namespace

ForcingChains::ForcingChains(Forcing rules, const std::stop_token& stop)
    : rules_(rules), stop_(stop), propagator_(rules, stop) {}

// The hint's legs, without their ends.
ForcingChains::Legs ForcingChains::StartsOf(const Hint& hint) {
  Legs legs;
  const auto add = [&](Literal start) { legs.legs[legs.count++] = {&BranchOf(start), {}}; };
  if (hint.argument == Argument::kContradiction) {
    add(!hint.conclusion);
    add(!hint.conclusion);
  } else if (hint.argument == Argument::kBothWays) {
    add(Literal::On(hint.origin));
    add(Literal::Off(hint.origin));
  } else {
    for (const int bit : BitsOf((*board_)[hint.origin]))
      add(Literal::On(kMembers[hint.origin][bit]));
  }
  return legs;
}

ForcingChains::Legs ForcingChains::LegsOf(const Hint& hint) {
  Legs legs = StartsOf(hint);
  for (int index = 0; index < legs.count; ++index) {
    Leg& leg = legs.legs[index];
    const auto& clash = leg.branch->clash;
    const bool to_clash = hint.argument == Argument::kContradiction && clash;
    leg.end = to_clash ? (*clash)[index] : leg.branch->Find(hint.conclusion);
  }
  return legs;
}

// Statements count once in each chain. An inner chain counts once in the whole hint.
int ForcingChains::ExactSize(Legs& legs) {
  int size = 0;
  fingerprints_.clear();
  for (const Leg& leg : legs) {
    leg.branch->ListAncestry(leg.end, ancestry_);
    size += static_cast<int>(ancestry_.size());
    for (const Branch::Node node : ancestry_) {
      const int index = leg.branch->CauseAt(node).lemma;
      if (index < 0) continue;
      const Branch::Lemma& lemma = leg.branch->lemmas[index];
      if (lemma.size == 0 || std::find(fingerprints_.begin(), fingerprints_.end(),
                                       lemma.fingerprint) != fingerprints_.end()) {
        continue;
      }
      fingerprints_.push_back(lemma.fingerprint);
      size += lemma.size;
    }
  }
  return size;
}

void ForcingChains::Offer(Hint hint, Legs& legs, uint32_t tie_break) {
  Hint& best = hints_[all_ ? propagator_.index()(hint.conclusion) : 0];
  const auto rank = [&](int size) { return static_cast<uint64_t>(size) << 32 | tie_break; };
  int statements = 0;
  int inner_size = 0;
  bool exact = true;
  for (const Leg& leg : legs) {
    leg.branch->Measure();
    const Branch::Cause& cause = leg.branch->CauseAt(leg.end);
    statements += cause.statements + (leg.end.on ? 0 : 1);
    inner_size = std::max(inner_size, cause.inner_size);
    if (rank(statements + inner_size) > best.rank) return;
    exact = exact && leg.branch->BoundsAreExact();
  }
  hint.rank = rank(exact ? statements : ExactSize(legs));
  if (hint.rank < best.rank) best = hint;
}

// Offers what all the branches of `hint` agree on: what is on before what is off, each in the
// order of the first branch.
void ForcingChains::Compare(Hint hint, int tie_break) {
  Legs legs = StartsOf(hint);
  const MarkIndex& index = propagator_.index();
  for (int word = 0; word < index.words(); ++word) {
    uint64_t common = ~uint64_t{0};
    for (const Leg& leg : legs) common &= leg.branch->reached[word];
    for (const int bit : BitsOf(common)) {
      hint.conclusion = index.LiteralAt(64 * word + bit);
      for (Leg& leg : legs) leg.end = leg.branch->Find(hint.conclusion);
      Offer(hint, legs, tie_break | (hint.conclusion.on ? 0 : 1U << 15) | legs.begin()->end.place);
    }
  }
}

// Works out the branch, and offers its clash if it has one.
bool ForcingChains::Assume(Literal assumption) {
  Branch& branch = BranchOf(assumption);
  propagator_.Run(assumption, branch);
  if (rules_.reach != Reach::kOneDigit) branch.ListReached();
  if (!branch.clash) return false;
  const Hint hint{
      .argument = Argument::kContradiction, .origin = assumption.mark, .conclusion = !assumption};
  Legs legs = LegsOf(hint);
  Offer(hint, legs, TieBreak(hint.argument, assumption.mark, assumption.on ? 0 : 1));
  return true;
}

// Whether assuming a mark off can give a hint. If the mark has a strong link, that assumption and
// its partner's being on lead to each other, and so in the end to the same statements. That fails
// at levels 3 and 5, where a rule may miss on a smaller board what it finds on a larger.
bool ForcingChains::NeedsOffBranch(int mark) {
  if (rules_.level == 3 || rules_.level == 5) return true;
  for (const int group : kMemberships[mark].group) {
    if (SizeOf((*board_)[group]) != 2) continue;
    const Membership& of = kMemberships[mark];
    const unsigned other = (*board_)[group] & ~of.bit[kKindOfGroup[group]];
    const Branch& partner = BranchOf(Literal::On(kMembers[group][std::countr_zero(other)]));
    return partner.clash ||
           (CellSize(*board_, mark) > 2 && partner.Meets(BranchOf(Literal::On(mark))));
  }
  return rules_.level > 0;
}

void ForcingChains::SearchGroup(int group) {
  const int first = kMembers[group][std::countr_zero((*board_)[group])];
  const Argument argument = IsCellGroup(group) ? Argument::kEveryDigit : Argument::kEveryPlace;
  Compare({.argument = argument, .origin = group}, TieBreak(argument, first, kKindOfGroup[group]));
}

void ForcingChains::SearchStatic() {
  if (!screen_) screen_ = std::make_unique<ForcingScreen>();
  std::bitset<kMarks> assumed;
  for (const auto [min_size, group] : screen_->Run(*board_, all_)) {
    if (!all_ && hints_[0].rank != Hint::kNone && min_size > hints_[0].size()) return;
    for (const int bit : BitsOf((*board_)[group])) {
      const int mark = kMembers[group][bit];
      if (!assumed[mark]) Assume(Literal::On(mark));
      assumed[mark] = true;
    }
    SearchGroup(group);
  }
}

void ForcingChains::SearchNishio(DigitSet& digits) {
  for (const int digit : DigitSet(digits)) {
    bool found = false;
    for (CellSet untried = PlacesOf(*board_, digit); !untried.empty();) {
      const Literal start = Literal::On(MarkOf(untried.lowest(), digit));
      untried.erase(CellOf(start.mark));
      if (Assume(start)) {
        found = true;
        continue;
      }
      // What follows from an assumption without a clash cannot lead to one.
      for (const Branch::Cause& cause : BranchOf(start).causes) untried.erase(CellOf(cause.mark));
    }
    // A mark's being off can clash only through a partner whose being on does.
    if (!found) {
      digits.erase(digit);
      continue;
    }
    for (const int cell : PlacesOf(*board_, digit)) Assume(Literal::Off(MarkOf(cell, digit)));
  }
}

void ForcingChains::Search(const Groups& groups, UnitMask roomy_units, DigitSet& digits, bool all) {
  board_ = &groups;
  all_ = all;
  propagator_.Start(groups, roomy_units);
  const size_t literals = 2 * propagator_.index().count;
  if (branches_.size() < literals) branches_.resize(literals);
  hints_.assign(all ? literals : 1, {});
  if (rules_.reach == Reach::kOneDigit) return SearchNishio(digits);
  if (rules_.reach == Reach::kStatic) return SearchStatic();

  ForEachMark(groups, [&](int mark) { Assume(Literal::On(mark)); });
  MarkList open;  // of groups
  for (int group = 0; group < kGroups; ++group) open.AddIf(groups[group] != 0, group);
  for (const int group : open) SearchGroup(group);
  ForEachMark(groups, [&](int mark) {
    if (!NeedsOffBranch(mark)) return;
    Assume(Literal::Off(mark));
    if (CellSize(groups, mark) < 3) return;
    Compare({.argument = Argument::kBothWays, .origin = mark},
            TieBreak(Argument::kBothWays, mark, 0));
  });
}

Deduction ForcingChains::Describe(const Hint& hint, bool with_chains) {
  using enum Technique;
  Technique technique =
      std::array{kDynamicChain, kDynamicChainPlus, kNestedChain}[std::min(rules_.level, 2)];
  if (rules_.reach == Reach::kOneDigit) technique = kNishio;
  if (rules_.reach == Reach::kStatic) {
    technique = hint.argument == Argument::kEveryDigit ? kCellForcingChain : kUnitForcingChain;
  }
  Deduction step = StepOf(technique);
  step.rating = ToTenths(ChainRating(BaseRating(rules_) / 10.0, hint.size()));
  step.argument = hint.argument;
  if (hint.argument == Argument::kEveryPlace) step.units = UnitBit(UnitOfGroup(hint.origin));
  Conclude(step, hint.conclusion);
  if (!with_chains) return step;

  Branch proven;
  for (const Leg& leg : LegsOf(hint)) {
    if (rules_.level > 0) propagator_.Run(leg.branch->assumption, proven, true);
    if (stop_.stop_requested()) break;
    step.chains.push_back((rules_.level > 0 ? proven : *leg.branch).Spell(leg.end));
  }
  return step;
}

Finding ForcingChains::FindBest(const Groups& groups, UnitMask roomy_units, DigitSet& digits,
                                bool with_chains) {
  Search(groups, roomy_units, digits, false);
  if (hints_[0].rank == Hint::kNone) return std::nullopt;
  return Describe(hints_[0], with_chains);
}

void ForcingChains::FindAll(const Groups& groups, UnitMask roomy_units, Lemmas& lemmas) {
  DigitSet digits = DigitSet::All();
  Search(groups, roomy_units, digits, true);
  std::erase_if(hints_, [](const Hint& hint) { return hint.rank == Hint::kNone; });
  std::sort(hints_.begin(), hints_.end(),
            [](const Hint& left, const Hint& right) { return left.rank < right.rank; });

  // At level 2, which only level 5 runs inside it, the outer branch may have to ignore a lemma.
  const bool may_be_ignored = rules_.level > 0;
  std::bitset<kMarks> removed;
  for (const Hint& hint : hints_) {
    bool useful = false;
    ForEachVictim(groups, hint.conclusion, [&](int mark) {
      if (removed[mark] && !may_be_ignored) return;
      removed[mark] = useful = true;
      lemmas.AddVictim(mark);
    });
    if (!useful) continue;

    if (hint.argument == Argument::kEveryDigit || hint.argument == Argument::kEveryPlace) {
      lemmas.AddSupport(hint.origin);
    }
    uint64_t fingerprint = 0;
    for (const Leg& leg : LegsOf(hint)) {
      leg.branch->ListAncestry(leg.end, ancestry_);
      for (const Branch::Node node : ancestry_) {
        fingerprint = Fingerprint(fingerprint, leg.branch->LiteralAt(node));
        const Support support = leg.branch->CauseAt(node).support;
        if (node.on && support.members != 0) lemmas.AddSupport(support.group);
      }
    }
    lemmas.Close(hint.size(), fingerprint, [&] { return Describe(hint, true); });
  }
}

}  // namespace ninefold::rate
