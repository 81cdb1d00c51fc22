#include "rate/static_chains.h"

#include <algorithm>
#include <bitset>

namespace ninefold::rate {
namespace {

constexpr int kAnySize = 2 * kMarks;

// The ends of those shortest chains to `victim` that a further strong link, or none, would close
// into a cycle that removes it. A node's `near` is where it is off within three links.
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

// What sees a digit on, and what sees it off.
class Sightings {
 public:
  void Add(Literal literal) {
    const auto [cell, digit] = CandidateOf(literal.mark);
    seeing_[literal.on ? 1 : 0][digit] |= kPeers[cell];
    digits_.insert(digit);
  }

  // The candidates that see both, outside `spared`.
  CandidateSet Victims(const Groups& groups, CellSet spared) const {
    CandidateSet victims;
    for (const int digit : digits_) {
      victims[digit] = (seeing_[0][digit] & seeing_[1][digit] & PlacesOf(groups, digit)) - spared;
    }
    return victims;
  }

 private:
  std::array<CandidateSet, 2> seeing_;
  DigitSet digits_;
};

// The bivalue cells that could lie on a cycle of them: each digit is in another that they see.
CellSet CycleCells(const LinkGraph& graph) {
  MarkList marks;
  for (const int mark : graph.linked) marks.AddIf(graph.partners[mark][kCellKind] != kNoMark, mark);
  CandidateSet seeing;
  for (const int mark : marks) seeing[DigitOf(mark)] |= kPeers[CellOf(mark)];
  CellSet cells;
  for (int first = 0; first < marks.size(); first += 2) {
    cells |= CellSet::Of(CellOf(marks[first])) & seeing[DigitOf(marks[first])] &
             seeing[DigitOf(marks[first + 1])];
  }
  return cells;
}

int GroupOf(const LinkTree::Node& node) { return kMemberships[node.literal.mark].group[node.kind]; }

}  // namespace

StaticChains::Hint StaticChains::MakeHint(Links links, Form form, int start, int size) {
  const double base = form == Form::kCycle && links != Links::kMixed ? 6.5 : BaseRating(links);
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

// Offers the chains, and notes in cycle_sizes_ where mixed cycles may start. A mixed cycle beats
// the chains to its victims only if it is no longer than they are, and it is at most two shorter.
//
// A chain that starts with a mark on turns a rival off and comes back through a rival that is on,
// so lanes that start with a mark off show both sorts.
template <Links kLinks, int kWords>
StaticChains::Swept StaticChains::SweepChains(Sweep<kWords>& sweep, const MarkList& linked,
                                              const MarkList& marks) {
  using Set = Lanes<kWords>;
  sweep.template StartOff<kLinks>(graph_, linked, marks);
  MarkList victims;
  Set ends{};  // of chains that may close into a useful cycle of `size`
  bool found = false;
  for (int size = 2;; size += 2) {
    Set denied{};
    const bool grew =
        sweep.template TurnOn<kLinks>(graph_, linked, [&](const auto& node, Set fresh) {
          ends |= fresh & node.closers;
          denied |= fresh & node.own;
        });
    denied.ForEach([&](int lane) { Offer(MakeHint(kLinks, Form::kFromOff, linked[lane], size)); });
    found = found || ends.any();
    if (kLinks == Links::kMixed && ends.any()) NoteCycleStarts(sweep, ends, size);
    if (!grew) return found ? Swept::kChains : Swept::kNothing;
    if (!CanWin(MakeHint(kLinks, Form::kCycle, 0, size + 2))) {
      return found ? Swept::kChains : Swept::kNothingShort;
    }

    victims.clear();
    sweep.template TurnOff<kLinks>(marks, [&](int mark, Set before) {
      auto& node = sweep[mark];
      if (size == 2) node.near = node.off;
      if ((node.off & node.rivals).any()) victims.AddIf(!(before & node.rivals).any(), mark);
    });
    ends = {};
    for (const int victim : victims) {
      found = true;
      Offer(MakeHint(kLinks, Form::kFromOn, victim, size + 2));
      if (kLinks == Links::kMixed) ends |= ClosableEnds(sweep, linked, victim);
    }
  }
}

// A cycle can be read both ways, so its ends turn each of its marks both on and off.
template <int kWords>
void StaticChains::NoteCycleStarts(const Sweep<kWords>& sweep, Lanes<kWords> ends, int size) {
  for (const int mark : graph_.linked) {
    const auto& node = sweep[mark];
    if ((node.on & ends).any() && ((node.off | node.own) & ends).any()) cycle_sizes_[mark] = size;
  }
}

// Returns whether the digit may have chains.
bool StaticChains::SearchDigit(int digit) {
  MarkList marks;
  MarkList linked;
  for (const int cell : PlacesOf(*graph_.groups, digit)) {
    const int mark = MarkOf(cell, digit);
    const auto& partners = graph_.partners[mark];
    marks.AddIf(true, mark);
    linked.AddIf(partners[1] + partners[2] + partners[3] != 3 * kNoMark, mark);
  }
  if (linked.size() < 3) return false;
  const Swept swept = SweepChains<Links::kX>(sweeps_.narrow(), linked, marks);
  if (swept == Swept::kChains) {
    for (const int start : linked) SearchCycles(graph_.LinkedGroups(), Links::kX, start, kAnySize);
  }
  return swept != Swept::kNothing;
}

// Statements that lead to one another form a cluster, and a cycle stays inside one. Most clusters
// could remove nothing even if all of their statements were in one cycle. A cluster never
// shrinks, since one placement settles all of it, so only one with a changed cell can gain a cycle.
// Returns a cell of each of those that may have one.
CellSet StaticChains::SearchBivalueCells(CellSet changed) {
  CellSet hopeful;
  MarkList linked;  // a cell's two marks are lanes 2i and 2i + 1
  const CellSet cells = CycleCells(graph_);
  if ((cells & changed).empty()) return hopeful;
  for (const int cell : cells) {
    const int mark = kMembers[CellGroup(cell)][std::countr_zero((*graph_.groups)[CellGroup(cell)])];
    linked.AddIf(true, mark);
    linked.AddIf(true, graph_.partners[mark][kCellKind]);
  }
  sweeps_.With(linked.size(), [&](auto& sweep) {
    sweep.template StartOff<Links::kY>(graph_, linked, linked);
    while (sweep.template TurnOn<Links::kY>(graph_, linked, [](auto&&...) {})) {
      sweep.template TurnOff<Links::kY>(linked, [](auto&&...) {});
    }
    auto seen = sweep[kNoMark].own;
    MarkList cluster;
    for (const int start : linked) {
      const auto& node = sweep[start];
      if (!((node.off & node.own) - seen).If(changed.contains(CellOf(start))).any()) continue;
      cluster.clear();
      node.off.ForEach([&](int lane) {
        cluster.AddIf((node.on & sweep[linked[lane ^ 1]].own).any(), linked[lane]);
      });
      for (const int mark : cluster) seen |= sweep[mark].own;
      if (!MayRemove(cluster)) continue;
      Groups within{};
      for (const int mark : cluster) AddMark(within, graph_.partners[mark][kCellKind]);
      for (const int mark : cluster) SearchCycles(within, Links::kY, mark, kAnySize);
      if (!hints_.empty()) hopeful.insert(CellOf(start));
    }
  });
  return hopeful;
}

// Whether anything sees its digit both on and off when the marks of bivalue cells are on.
bool StaticChains::MayRemove(const MarkList& marks) const {
  Sightings sightings;
  for (const int mark : marks) {
    sightings.Add(Literal::On(mark));
    sightings.Add(Literal::Off(graph_.partners[mark][kCellKind]));
  }
  return !sightings.Victims(*graph_.groups, {}).empty();
}

void StaticChains::SearchMixed() {
  if (!CanWin(MakeHint(Links::kMixed, Form::kCycle, 0, 4))) return;
  for (const int mark : graph_.linked) cycle_sizes_[mark] = 0;
  sweeps_.With(graph_.linked.size(), [&](auto& sweep) {
    SweepChains<Links::kMixed>(sweep, graph_.linked, graph_.marks);
  });
  for (const int start : graph_.linked) {
    if (cycle_sizes_[start] != 0)
      SearchCycles(graph_.LinkedGroups(), Links::kMixed, start, cycle_sizes_[start]);
  }
}

// A cycle is a path in the tree to a mark that is on, and then a rival of that mark which is
// strongly linked to the start and is not off on the path already.
void StaticChains::SearchCycles(const Groups& within, Links links, int start, int max_size) {
  if (!all_ && !hints_.empty()) {
    int size = 2;
    while (size < max_size && CanWin(MakeHint(links, Form::kCycle, start, size + 2))) size += 2;
    max_size = size;
  }
  if (max_size < 4) return;
  tree_.Grow(graph_, within, links, Literal::On(start), max_size - 2);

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
  tree_.Grow(graph_, graph_.LinkedGroups(), hint.links, start, hint.size - 2);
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
  Sightings sightings;
  CellSet cells;
  for (const LinkTree::Node& node : cycle) {
    sightings.Add(node.literal);
    cells.insert(CellOf(node.literal.mark));
  }
  return sightings.Victims(*graph_.groups, cells);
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

void StaticChains::Search(const Groups& groups, Changes& changes, bool all) {
  all_ = all;
  hints_.clear();
  paths_.clear();
  graph_.Build(groups);
  for (const int digit : DigitSet(changes.digits)) {
    if (!SearchDigit(digit)) changes.digits.erase(digit);
  }
  bool new_bivalue = false;
  for (const int cell : changes.cells) new_bivalue |= SizeOf(groups[CellGroup(cell)]) == 2;
  // Inside a chain, the board may have started with cycles.
  const CellSet changed = all ? CellSet::All() : changes.cells;
  changes.cells = new_bivalue ? SearchBivalueCells(changed) : CellSet();
  SearchMixed();
}

Finding StaticChains::FindBest(const Groups& groups, Changes& changes, bool with_chain) {
  Search(groups, changes, false);
  if (hints_.empty()) return std::nullopt;
  return Describe(hints_[0], with_chain ? PathOf(hints_[0]) : Path());
}

void StaticChains::FindAll(const Groups& groups, Changes& changes, Lemmas& lemmas) {
  Search(groups, changes, true);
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
