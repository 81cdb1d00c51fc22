// Finds the few groups that have static forcing chains, without tracing any chain.
//
// Static links work both ways: s on turns z off in as many links as z on turns s off. So a sweep
// that starts from every mark on shows, at each member of a group, the lanes of what it removes.
#pragma once

#include <vector>

#include "rate/links.h"
#include "rate/sweep.h"

namespace ninefold::rate {

// Static forcing chains start only from cells of three or more candidates, and Sudoku Explainer
// looks at a unit only from the first cell that holds the digit.
constexpr bool MayForceStatically(const Groups& groups, int group) {
  const int first = kMembers[group][std::countr_zero(groups[group])];
  return SizeOf(groups[kMemberships[first].group[kCellKind]]) > 2;
}

class ForcingScreen {
 public:
  struct Lead {
    int min_size;  // no hint from the group is smaller
    int group;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison
    auto operator<=>(const Lead&) const = default;
  };

  // In ascending order. Unless `all`, groups that cannot have the smallest hint may be left out.
  const std::vector<Lead>& Run(const Groups& groups, bool all);

 private:
  template <int kWords>
  struct Scratch {
    Sweep<kWords> sweep;
    // For 0, 1, 2... strong links in turn: what each mark removes within that many.
    std::vector<Lanes<kWords>> history;
  };

  template <int kWords>
  void Screen(Scratch<kWords>& scratch, bool all);
  template <int kWords>
  int FewestLinks(const Scratch<kWords>& scratch, int group, int limit) const;

  LinkGraph graph_;
  std::array<uint16_t, kMarks> lanes_;  // by mark
  ByWidth<Scratch> scratch_;
  std::vector<Lead> leads_;
};

}  // namespace ninefold::rate
