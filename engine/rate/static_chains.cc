#include "rate/static_chains.h"

#include <algorithm>
#include <bitset>

namespace ninefold::rate {
namespace {

constexpr int kAnySize = 2 * kMarks;

template <typename Sweeper>
Sweeper& Allocated(std::unique_ptr<Sweeper>& sweep) {
  if (!sweep) sweep = std::make_unique<Sweeper>();
  return *sweep;
}

// The ends of those shortest chains to `victim` that a further strong link, or none, would close
// into a cycle that removes it.
template <typename Sweeper>
auto ClosableEnds(const Sweeper& sweep, const MarkList& linked, int victim) {
  typename Sweeper::Set ends{};
  const auto& rivals = sweep[victim].rivals;
  (rivals & sweep[victim].off).ForEach([&](int lane) {
    const auto& end = sweep[linked[lane]];
    if (DigitOf(linked[lane]) != DigitOf(victim)) return;
    (end.on & rivals).ForEach([&](int other) {
      if ((sweep[linked[other]].near & end.rivals).any()) ends |= end.own;
    });
  });
  return ends;
}

int GroupOf(const LinkTree::Node& node) { return kMemberships[node.literal.mark].group[node.kind]; }

}  // namespace

StaticChains::Hint StaticChains::MakeHint(Links links, Form form, int start, int size) {
  const double base = links == Links::kMixed ? 7.0 : form == Form::kCycle ? 6.5 : 6.6;
  return {ChainRating(base, size), size, links, start, form};
}

bool StaticChains::CanWin(const Hint& hint) const {
  return all_ || hints_.empty() || hint.rank() < hints_[0].rank();
}

void StaticChains::Offer(const Hint& hint) {
  if (!CanWin(hint)) return;
  if (!all_) hints_.clear();
  hints_.push_back(hint);
}

template <typename Run>
auto StaticChains::WithSweep(int lanes, Run run) {
  if (lanes <= Lanes<1>::kCount) return run(Allocated(narrow_));
  if (lanes <= Lanes<2>::kCount) return run(Allocated(wide_));
  return run(Allocated(widest_));
}

// Offers the chains, and notes in cycle_sizes_ where mixed cycles may start. A cycle beats the
// chains to its victims only if it is no longer than they are, and is at most two shorter.
// Returns false if there is certainly no chain at all.
template <Links kLinks, typename Sweeper>
bool StaticChains::SweepChains(Sweeper& sweep, const MarkList& linked, const MarkList& marks) {
  sweep.template Start<kLinks>(graph_, linked, marks);
  MarkList victims;
  typename Sweeper::Set ends{};
  bool found = false;
  for (int size = 2;; size += 2) {
    const auto progress = sweep.template TurnOn<kLinks>(graph_, linked);
    progress.denied.ForEach(
        [&](int lane) { Offer(MakeHint(kLinks, Form::kFromOff, linked[lane], size)); });
    ends |= progress.closing;
    if (kLinks == Links::kMixed && ends.any()) {
      for (const int mark : linked) {
        const auto& node = sweep[mark];
        if ((node.on & ends).any() && ((node.off | node.own) & ends).any())
          cycle_sizes_[mark] = size;
      }
    }
    if (!progress.fresh.any()) return found;
    if (!CanWin(MakeHint(kLinks, Form::kCycle, 0, size + 2))) return true;

    sweep.template TurnOff<kLinks>(marks, size == 2, victims);
    ends = {};
    for (const int victim : victims) {
      found = true;
      Offer(MakeHint(kLinks, Form::kFromOn, victim, size + 2));
      if (kLinks == Links::kMixed) ends |= ClosableEnds(sweep, linked, victim);
    }
  }
}

bool StaticChains::SearchDigit(int digit) {
  MarkList marks;
  MarkList linked;
  for (const int cell : PlacesOf(*graph_.groups, digit)) {
    const int mark = MarkOf(cell, digit);
    const auto& partners = graph_.partners[mark];
    marks.AddIf(true, mark);
    linked.AddIf(partners[1] + partners[2] + partners[3] != 3 * kNoMark, mark);
  }
  if (linked.size() < 3 || !SweepChains<Links::kX>(Allocated(narrow_), linked, marks)) return false;
  for (const int start : linked) SearchCycles(Links::kX, start, kAnySize);
  return true;
}

void StaticChains::SearchBivalueCells() {
  MarkList linked;
  for (const int mark : graph_.linked)
    linked.AddIf(graph_.partners[mark][kCellKind] != kNoMark, mark);
  WithSweep(linked.size(), [&](auto& sweep) {
    MarkList unused;
    sweep.template Start<Links::kY>(graph_, linked, linked);
    for (int size = 2; CanWin(MakeHint(Links::kY, Form::kCycle, 0, size)); size += 2) {
      if (!sweep.template TurnOn<Links::kY>(graph_, linked).fresh.any()) break;
      sweep.template TurnOff<Links::kY>(linked, false, unused);
    }
    for (const int start : linked) {
      if ((sweep[start].off & sweep[start].own).any()) SearchCycles(Links::kY, start, kAnySize);
    }
  });
}

void StaticChains::SearchMixed() {
  if (!CanWin(MakeHint(Links::kMixed, Form::kCycle, 0, 4))) return;
  for (const int mark : graph_.linked) cycle_sizes_[mark] = 0;
  WithSweep(graph_.linked.size(),
            [&](auto& sweep) { SweepChains<Links::kMixed>(sweep, graph_.linked, graph_.marks); });
  for (const int start : graph_.linked) {
    if (cycle_sizes_[start] != 0) SearchCycles(Links::kMixed, start, cycle_sizes_[start]);
  }
}

// A cycle is a path in the tree to a mark that is on, and then a rival of that mark which is
// strongly linked to the start and is not off on the path already.
void StaticChains::SearchCycles(Links links, int start, int max_size) {
  if (!all_ && !hints_.empty()) {
    int size = 2;
    while (size < max_size && CanWin(MakeHint(links, Form::kCycle, start, size + 2))) size += 2;
    max_size = size;
  }
  if (max_size < 4) return;
  tree_.Grow(graph_, links, Literal::On(start), max_size - 2);

  const auto& partners = graph_.partners[start];
  for (int size = 4; size <= max_size; size += 2) {
    const int begin = tree_.LevelBegin(size - 2);
    const int end = tree_.LevelBegin(size - 1);
    if (begin == end) return;
    for (int kind = FirstStrongKind(links); kind < StrongKindsEnd(links); ++kind) {
      const int closer = partners[kind];
      if (closer == kNoMark || (kind > 1 && closer == partners[1])) continue;
      for (int index = begin; index < end; ++index) {
        const int mark = tree_[index].literal.mark;
        const int shared = SharedKind(mark, closer);
        if (shared == kKinds || mark == closer) continue;
        Hint hint = MakeHint(links, Form::kCycle, start, size);
        hint.turn = (index * kKinds + shared) * kMarks + closer;
        if (CanWin(hint)) TryCycle(hint, index, closer);
      }
    }
  }
}

void StaticChains::TryCycle(Hint hint, int last_on, int last_off) {
  for (int index = last_on; index != 0; index = tree_[index].parent) {
    if (tree_[index].literal.index() == Literal::Off(last_off).index()) return;
  }
  hint.path = static_cast<int>(paths_.size());
  tree_.AppendPath(last_on, paths_);
  const auto& partners = graph_.partners[hint.start];
  const auto weak = static_cast<uint16_t>(SharedKind(tree_[last_on].literal.mark, last_off));
  const auto strong = static_cast<uint16_t>(std::find(partners.begin(), partners.end(), last_off) -
                                            partners.begin());
  paths_.push_back({Literal::Off(last_off), 0, weak});
  paths_.push_back({Literal::On(hint.start), 0, strong});
  if (CycleVictims(PathOf(hint)).empty()) {
    paths_.resize(hint.path);
  } else {
    Offer(hint);
  }
}

// A cycle's path ends with its start again. A chain's path lasts until the next call.
StaticChains::Path StaticChains::PathOf(const Hint& hint) {
  if (hint.form == Form::kCycle) return Path(paths_).subspan(hint.path, hint.size + 1);

  const Literal start = {static_cast<uint16_t>(hint.start), hint.form == Form::kFromOn};
  tree_.Grow(graph_, hint.links, start, hint.size - 2);
  for (int index = tree_.LevelBegin(hint.size - 2);; ++index) {
    const int mark = tree_[index].literal.mark;
    const auto& partners = graph_.partners[mark];
    const int kind =
        start.on ? SharedKind(mark, start.mark)
                 : static_cast<int>(std::find(partners.begin(), partners.end(), start.mark) -
                                    partners.begin());
    if (kind == kKinds) continue;
    tree_.AppendPath(index, paths_);
    paths_.push_back({!start, 0, static_cast<uint16_t>(kind)});
    return Path(paths_).last(hint.size);
  }
}

// What sees the same digit both on and off in the cycle, outside its cells.
CandidateSet StaticChains::CycleVictims(Path cycle) const {
  CandidateSet seeing_on;
  CandidateSet seeing_off;
  CellSet cells;
  for (const LinkTree::Node& node : cycle) {
    const auto [cell, digit] = CandidateOf(node.literal.mark);
    (node.literal.on ? seeing_on : seeing_off)[digit] |= kPeers[cell];
    cells.insert(cell);
  }
  for (int digit = 1; digit <= 9; ++digit) {
    CellSet& victims = seeing_on[digit];
    victims &= seeing_off[digit] - cells;
    if (!victims.empty()) victims &= PlacesOf(*graph_.groups, digit);
  }
  return seeing_on;
}

// A chain's `path` may be empty, to leave the chain out.
Deduction StaticChains::Describe(const Hint& hint, Path path) const {
  using enum Technique;
  const bool cycle = hint.form == Form::kCycle;
  const Technique as_cycle =
      std::array{kXCycle, kYCycle, kMixedCycle}[static_cast<int>(hint.links)];
  Deduction step = StepOf(cycle ? as_cycle : hint.links == Links::kX ? kXChain : kMixedChain);
  step.rating = ToTenths(hint.rating);
  step.argument = cycle ? Argument::kCycle : Argument::kSelfDenial;
  if (cycle) {
    step.eliminations = CycleVictims(Path(paths_).subspan(hint.path, hint.size));
  } else {
    Conclude(step, {static_cast<uint16_t>(hint.start), hint.form == Form::kFromOff});
  }
  if (path.empty()) return step;

  Chain& chain = step.chains.emplace_back();
  for (const LinkTree::Node& node : path) {
    Inference inference = InferenceIn(GroupOf(node), node.literal);
    if (chain.empty()) {
      inference.cause = Inference::Cause::kAssumption;
    } else {
      inference.premises = {static_cast<int>(chain.size()) - 1};
    }
    chain.push_back(std::move(inference));
  }
  return step;
}

void StaticChains::Search(const Groups& groups, DigitSet& digits, bool all) {
  all_ = all;
  hints_.clear();
  paths_.clear();
  graph_.Build(groups);
  for (const int digit : DigitSet(digits)) {
    if (!SearchDigit(digit)) digits.erase(digit);
  }
  SearchBivalueCells();
  SearchMixed();
}

Finding StaticChains::FindBest(const Groups& groups, DigitSet& digits, bool with_chain) {
  Search(groups, digits, false);
  if (hints_.empty()) return std::nullopt;
  return Describe(hints_[0], with_chain ? PathOf(hints_[0]) : Path());
}

void StaticChains::FindAll(const Groups& groups, DigitSet& digits, Lemmas& lemmas) {
  Search(groups, digits, true);
  std::sort(hints_.begin(), hints_.end(),
            [](const Hint& left, const Hint& right) { return left.rank() < right.rank(); });

  std::bitset<kMarks> removed;
  for (const Hint& hint : hints_) {
    bool useful = false;
    const auto remove = [&](int mark) {
      if (removed[mark]) return;
      removed[mark] = useful = true;
      lemmas.AddVictim(mark);
    };
    const bool cycle = hint.form == Form::kCycle;
    if (cycle) {
      const CandidateSet victims = CycleVictims(PathOf(hint));
      for (int digit = 1; digit <= 9; ++digit) {
        for (const int cell : victims[digit]) remove(MarkOf(cell, digit));
      }
    } else {
      ForEachVictim(groups, {static_cast<uint16_t>(hint.start), hint.form == Form::kFromOff},
                    remove);
    }
    if (!useful) continue;

    // A cycle is also read backwards, so it relies on the groups of its weak links too.
    const Path path = PathOf(hint);
    uint64_t fingerprint = 0;
    for (const LinkTree::Node& node : path.subspan(1)) {
      fingerprint = Fingerprint(fingerprint, node.literal);
      if (cycle || node.literal.on) lemmas.AddSupport(GroupOf(node));
    }
    lemmas.Close(hint.size, fingerprint, [&] { return Describe(hint, path); });
  }
}

}  // namespace ninefold::rate
