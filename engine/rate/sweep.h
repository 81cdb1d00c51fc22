// Follows static links from every start at once, one bit (a lane) for each, a level at a time.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "rate/links.h"

namespace ninefold::rate {

// 128 lanes to a word, which every target has a register for.
template <int kWords>
class Lanes {
 public:
  static constexpr int kCount = 128 * kWords;

  static Lanes Of(int lane) {
    Lanes lanes{};
    const uint64_t bit = uint64_t{1} << lane % 64;
    const uint64_t high = -static_cast<uint64_t>(lane / 64 % 2);
    lanes.words_[kWords == 1 ? 0 : lane / 128] = Word{bit & ~high, bit & high};
    return lanes;
  }

  Lanes& operator|=(const Lanes& other) {
    for (int word = 0; word < kWords; ++word) words_[word] |= other.words_[word];
    return *this;
  }
  friend Lanes operator|(Lanes left, const Lanes& right) { return left |= right; }
  friend Lanes operator&(Lanes left, const Lanes& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= right.words_[word];
    return left;
  }
  friend Lanes operator-(Lanes left, const Lanes& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= ~right.words_[word];
    return left;
  }

  Lanes If(bool wanted) const {
    Lanes lanes = *this;
    for (Word& word : lanes.words_) word &= -static_cast<uint64_t>(wanted);
    return lanes;
  }

  bool any() const {
    Word all = words_[0];
    for (int word = 1; word < kWords; ++word) all |= words_[word];
    return (all[0] | all[1]) != 0;
  }
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (int half = 0; half < 2 * kWords; ++half) {
      for (const int bit : BitsOf(words_[half / 2][half % 2])) visit(64 * half + bit);
    }
  }

 private:
  using Word = uint64_t __attribute__((vector_size(16)));
  Word words_[kWords];
};

// Holds a `Sized` of each width, made when first needed.
template <template <int> typename Sized>
class ByWidth {
 public:
  // Calls `run` with the narrowest that has `lanes`.
  template <typename Run>
  void With(int lanes, Run run) {
    if (lanes <= Lanes<1>::kCount) return run(narrow());
    if (lanes <= Lanes<2>::kCount) return run(Made(wide_));
    run(Made(widest_));
  }
  Sized<1>& narrow() { return Made(narrow_); }

 private:
  template <typename Item>
  static Item& Made(std::unique_ptr<Item>& item) {
    if (!item) item = std::make_unique<Item>();
    return *item;
  }

  std::unique_ptr<Sized<1>> narrow_;
  std::unique_ptr<Sized<2>> wide_;
  std::unique_ptr<Sized<6>> widest_;
};

template <int kWords>
class Sweep {
 public:
  using Set = Lanes<kWords>;

  struct Node {
    Set on;
    Set off;
    Set own;      // its own lane
    Set rivals;   // its rivals' lanes
    Set closers;  // the lanes of those rivals with which it shares a unit and a third place
    Set near;     // for the caller
  };

  Node& operator[](int mark) { return nodes_[mark]; }
  const Node& operator[](int mark) const { return nodes_[mark]; }

  // Lane i assumes that starts[i] is on. `marks` includes those, and whatever else may go off.
  template <Links kLinks>
  void StartOn(const MarkList& starts, const MarkList& marks) {
    Clear<kLinks>(marks);
    for (int lane = 0; lane < starts.size(); ++lane) {
      nodes_[starts[lane]].own = Set::Of(lane);
      Light<kLinks>(starts[lane], Set::Of(lane));
    }
  }

  // Lane i assumes that linked[i] is off. `marks` includes those, and whatever else may go off.
  template <Links kLinks>
  void StartOff(const LinkGraph& graph, const MarkList& linked, const MarkList& marks) {
    Clear<kLinks>(marks);
    for (int lane = 0; lane < linked.size(); ++lane) {
      const Set own = Set::Of(lane);
      nodes_[linked[lane]].off = nodes_[linked[lane]].own = own;
      ForEachTally<kLinks>(linked[lane], [&](Tally& tally, int) { tally.lanes |= own; });
    }
    if constexpr (kLinks == Links::kY) return;
    for (const int mark : marks) {
      Set rivals{};
      ForEachTally<kLinks>(mark, [&](const Tally& tally, int) { rivals |= tally.lanes; });
      nodes_[mark].rivals = rivals - nodes_[mark].own;
    }
    for (const int mark : linked) {
      Set closers{};
      ForEachTally<kLinks>(mark, [&](const Tally& tally, int kind) {
        if (kind != kCellKind) closers |= tally.lanes.If(graph.partners[mark][kind] == kNoMark);
      });
      nodes_[mark].closers = closers - nodes_[mark].own;
    }
  }

  // Follows one more strong link, and calls `visit(node, lanes in which it is newly on)`. Returns
  // whether anything is newly on.
  template <Links kLinks, typename Visit>
  bool TurnOn(const LinkGraph& graph, const MarkList& linked, Visit visit) {
    Set any{};
    for (const int mark : linked) {
      Set fresh{};
      for (int kind = FirstStrongKind(kLinks); kind < StrongKindsEnd(kLinks); ++kind) {
        fresh |= nodes_[graph.partners[mark][kind]].off;
      }
      fresh = fresh - nodes_[mark].on;
      Light<kLinks>(mark, fresh);
      any |= fresh;
      visit(nodes_[mark], fresh);
    }
    return any.any();
  }

  // Follows one more weak link, and calls `visit(mark, lanes in which it was off before)`.
  template <Links kLinks, typename Visit>
  void TurnOff(const MarkList& marks, Visit visit) {
    for (const int mark : marks) {
      Node& node = nodes_[mark];
      Set once{};
      Set twice{};
      ForEachTally<kLinks>(mark, [&](const Tally& tally, int) {
        once |= tally.once;
        twice |= tally.twice;
      });
      const Set before = node.off;
      node.off = twice | (once - node.on);
      visit(mark, before);
    }
  }

 private:
  struct Tally {
    Set lanes;  // of the group's members
    Set once;   // the lanes in which a member is on
    Set twice;  // and in which two are
  };

  template <Links kLinks, typename Visit>
  void ForEachTally(int mark, Visit visit) {
    for (int kind = FirstWeakKind(kLinks); kind < kKinds; ++kind) {
      visit(tallies_[kMemberships[mark].group[kind]], kind);
    }
  }

  template <Links kLinks>
  void Clear(const MarkList& marks) {
    for (const int mark : marks) {
      nodes_[mark].on = nodes_[mark].off = nodes_[mark].own = {};
      ForEachTally<kLinks>(mark, [](Tally& tally, int) { tally = {}; });
    }
  }

  template <Links kLinks>
  void Light(int mark, Set fresh) {
    nodes_[mark].on |= fresh;
    ForEachTally<kLinks>(mark, [&](Tally& tally, int) {
      tally.twice |= tally.once & fresh;
      tally.once |= fresh;
    });
  }

  std::array<Node, kMarks + 1> nodes_{};  // kNoMark is never off
  std::array<Tally, kGroups> tallies_{};
};

}  // namespace ninefold::rate
