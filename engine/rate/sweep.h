// Follows static links from every start at once, one bit (a lane) for each, a level at a time.
//
// Lane i assumes that the i-th linked mark is off. Every chain is seen this way. One that starts
// with a mark on turns a rival off, and comes back through a rival that is on.
#pragma once

#include <array>
#include <cstdint>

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
    Set near;     // the lanes whose start, if on, turns it off within three links
  };

  const Node& operator[](int mark) const { return nodes_[mark]; }

  // `linked` get lanes. `marks` includes them, and whatever else may be turned off.
  template <Links kLinks>
  void Start(const LinkGraph& graph, const MarkList& linked, const MarkList& marks) {
    nodes_[kNoMark].off = {};
    for (const int mark : marks) {
      nodes_[mark].on = nodes_[mark].off = nodes_[mark].own = {};
      ForEachTally<kLinks>(mark, [](Tally& tally, int) { tally = {}; });
    }
    for (int lane = 0; lane < linked.size(); ++lane) {
      const Set own = Set::Of(lane);
      nodes_[linked[lane]].off = nodes_[linked[lane]].own = own;
      ForEachTally<kLinks>(linked[lane], [&](Tally& tally, int) { tally.lanes |= own; });
    }
    if constexpr (kLinks == Links::kY) return;
    for (const int mark : marks) {
      Set rivals{};
      Set closers{};
      ForEachTally<kLinks>(mark, [&](const Tally& tally, int kind) {
        rivals |= tally.lanes;
        if (kind == kCellKind) return;
        const bool pair = graph.partners[mark][kind] != kNoMark;
        closers |= *(pair ? &nodes_[kNoMark].off : &tally.lanes);
      });
      nodes_[mark].rivals = rivals - nodes_[mark].own;
      nodes_[mark].closers = closers - nodes_[mark].own;
    }
  }

  struct Progress {
    Set fresh{};    // the lanes that turned something new on
    Set closing{};  // those that did so to a closer of their start, which makes a cycle
    Set denied{};   // those that did so to their own start
  };

  // Follows one more strong link.
  template <Links kLinks>
  Progress TurnOn(const LinkGraph& graph, const MarkList& linked) {
    Progress progress;
    for (const int mark : linked) {
      Node& node = nodes_[mark];
      Set fresh{};
      for (int kind = FirstStrongKind(kLinks); kind < StrongKindsEnd(kLinks); ++kind) {
        fresh |= nodes_[graph.partners[mark][kind]].off;
      }
      fresh = fresh - node.on;
      node.on |= fresh;
      ForEachTally<kLinks>(mark, [&](Tally& tally, int) {
        tally.twice |= tally.once & fresh;
        tally.once |= fresh;
      });
      progress.fresh |= fresh;
      if constexpr (kLinks != Links::kY) {
        progress.closing |= fresh & node.closers;
        progress.denied |= fresh & node.own;
      }
    }
    return progress;
  }

  // Follows one more weak link. `victims` gets the marks that, as of now, deny themselves when on.
  template <Links kLinks>
  void TurnOff(const MarkList& marks, bool first, MarkList& victims) {
    victims.clear();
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
      if constexpr (kLinks == Links::kY) continue;
      if (first) node.near = node.off;
      if ((node.off & node.rivals).any()) victims.AddIf(!(before & node.rivals).any(), mark);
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
#pragma GCC unroll 4
    for (int kind = FirstWeakKind(kLinks); kind < kKinds; ++kind) {
      visit(tallies_[kMemberships[mark].group[kind]], kind);
    }
  }

  std::array<Node, kMarks + 1> nodes_;
  std::array<Tally, kGroups> tallies_;
};

}  // namespace ninefold::rate
