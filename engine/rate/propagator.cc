#include "rate/propagator.h"

namespace ninefold::rate {
namespace {

constexpr int FirstKind(Reach reach) { return reach == Reach::kOneDigit ? 1 : kCellKind; }

constexpr auto kIsSingle = [] {
  std::array<uint8_t, kWholeGroup + 1> single{};
  for (int bit = 0; bit < 9; ++bit) single[1 << bit] = 1;
  return single;
}();

uint16_t Narrow(size_t value) { return static_cast<uint16_t>(value); }

}  // namespace

Propagator::Propagator(Forcing rules, const std::stop_token& stop) : rules_(rules), stop_(stop) {
  if (rules.level > 0) inner_.emplace(rules.level, stop);
}

void Propagator::Start(const Groups& groups, UnitMask roomy_units) {
  board_ = &groups;
  roomy_units_ = roomy_units;
  index_.Build(groups);
}

// Turns off the rivals of the mark at `place` in the causes. Returns false on a clash.
template <Reach kReach>
bool Propagator::FollowOn(int place, Branch& branch) {
  const int mark = branch.causes[place].mark;
  uint16_t* const slots = branch.slots.data();
  Branch::Off* const offs = branch.offs.data();
  int count = branch.off_count;
  const uint64_t rivals =
      RivalBits(kReach == Reach::kStatic ? *board_ : working_, mark, FirstKind(kReach));
  for (const int bit : BitsOf{rivals}) {
    const uint16_t rival = RivalAt(mark, bit);
    uint16_t* const slot = slots + index_.twice[rival];
    offs[count] = {rival, Narrow(place)};
    if (slot[1] != 0) [[unlikely]] {
      branch.off_count = count;
      branch.clash = {{{Narrow(slot[1] - 1), true}, {Narrow(count), false}}};
      return false;
    }
    const int fresh = slot[0] == 0 ? 1 : 0;
    count += fresh;
    slot[0] |= count & -fresh;
  }
  branch.off_count = count;
  if constexpr (kReach != Reach::kStatic) {
    for (const int group : kMemberships[mark].group) working_[group] = 0;
  }
  return true;
}

// Turns on what the mark at `place` in the offs leaves alone in a group, and follows that. Returns
// false on a clash.
template <Reach kReach>
bool Propagator::FollowOff(int place, Branch& branch) {
  const Membership& of = kMemberships[branch.offs[place].mark];
  std::array<unsigned, kKinds> left;
  unsigned singles = 0;
  for (int kind = FirstKind(kReach); kind < kKinds; ++kind) {
    left[kind] = (kReach == Reach::kStatic ? *board_ : working_)[of.group[kind]] & ~of.bit[kind];
    if constexpr (kReach != Reach::kStatic) working_[of.group[kind]] = left[kind];
    singles |= kIsSingle[left[kind]] << kind;
  }
  if (singles == 0) return true;

  const size_t first = branch.causes.size();
  for (const int kind : BitsOf(singles)) {
    const uint16_t group = of.group[kind];
    const uint16_t mark = kMembers[group][std::countr_zero(left[kind])];
    uint16_t* const slot = &branch.slots[index_.twice[mark]];
    if (slot[1] != 0) continue;
    const size_t next = branch.causes.size();
    branch.causes.push_back({mark, Narrow(place), {group, Narrow((*board_)[group] & ~left[kind])}});
    if (slot[0] != 0) {
      branch.clash = {{{Narrow(next), true}, {Narrow(slot[0] - 1), false}}};
      return false;
    }
    slot[1] = next + 1;
  }
  for (size_t next = first; next < branch.causes.size(); ++next) {
    if (!FollowOn<kReach>(next, branch)) return false;
  }
  return true;
}

template <Reach kReach>
void Propagator::Propagate(Literal assumption, Branch& branch) {
  if constexpr (kReach != Reach::kStatic) working_ = *board_;
  branch.slots[index_(assumption)] = 1;
  if (assumption.on) {
    branch.causes.push_back({assumption.mark});
    FollowOn<kReach>(0, branch);
  } else {
    branch.causes.emplace_back();
    branch.offs[branch.off_count++] = {assumption.mark, 0};
  }

  for (int next = 0; next < branch.off_count;) {
    const int first = next;
    for (; next < branch.off_count; ++next) {
      if (!FollowOff<kReach>(next, branch)) return;
    }
    if (!inner_ || stop_.stop_requested()) return;
    inner_->NoteRemoved(working_, std::span(branch.offs).subspan(first, next - first));
    for (int rule = 0; rule < inner_->rule_count(); ++rule) {
      if (AddLemmas(inner_->Apply(rule, working_), branch)) break;
    }
  }
}

// Returns whether anything was turned off. A lemma that owes nothing to the branch is ignored.
bool Propagator::AddLemmas(const Lemmas& lemmas, Branch& branch) {
  const int before = branch.off_count;
  for (int index = 0; index < lemmas.size(); ++index) {
    const int begin = static_cast<int>(branch.supports.size());
    for (const auto [group, members] : lemmas.supports(index)) {
      const uint16_t removed = members & (*board_)[group] & ~working_[group];
      if (removed != 0) branch.supports.push_back({group, removed});
    }
    const int end = static_cast<int>(branch.supports.size());
    if (begin == end) continue;

    const int first_victim = branch.off_count;
    for (const uint16_t mark : lemmas.victims(index)) {
      uint16_t& slot = branch.slots[index_.twice[mark]];
      if (slot != 0) continue;
      branch.offs[branch.off_count] = {mark, Narrow(branch.causes.size())};
      slot = ++branch.off_count;
    }
    if (branch.off_count == first_victim) continue;
    branch.causes.push_back({.lemma = static_cast<int16_t>(branch.lemmas.size())});
    branch.lemmas.push_back(
        {lemmas[index].size, lemmas[index].fingerprint, begin, end, lemmas.proof(index)});
  }
  return branch.off_count > before;
}

void Propagator::Run(Literal assumption, Branch& branch, bool with_proofs) {
  branch.Reset(index_, assumption);
  if (inner_) inner_->Begin(roomy_units_, with_proofs);
  switch (rules_.reach) {
    case Reach::kStatic:
      return Propagate<Reach::kStatic>(assumption, branch);
    case Reach::kOneDigit:
      return Propagate<Reach::kOneDigit>(assumption, branch);
    case Reach::kDynamic:
      return Propagate<Reach::kDynamic>(assumption, branch);
  }
}

}  // namespace ninefold::rate
