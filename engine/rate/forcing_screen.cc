#include "rate/forcing_screen.h"

#include <algorithm>

namespace ninefold::rate {
namespace {

constexpr int kMaxCountedLinks = 24;

}  // namespace

// The fewest strong links, over all the group's chains, that remove one mark; or `limit` + 1.
template <int kWords>
int ForcingScreen::FewestLinks(const Scratch<kWords>& scratch, int group, int limit) const {
  const int stride = graph_.marks.size();
  const int levels = static_cast<int>(scratch.history.size()) / stride;
  // within[n]: what the members so far all remove, with at most n links among them.
  std::array<Lanes<kWords>, kMaxCountedLinks + 1> within;
  bool first = true;
  for (const int bit : BitsOf((*graph_.groups)[group])) {
    const Lanes<kWords>* const removed = &scratch.history[lanes_[kMembers[group][bit]]];
    for (int total = limit; total >= 0; --total) {
      const int most = std::min(total, levels - 1);
      Lanes<kWords> common = first ? removed[most * stride] : Lanes<kWords>{};
      for (int own = 0; own <= most && !first; ++own) {
        common |= removed[own * stride] & within[total - own];
      }
      within[total] = common;
    }
    if (!within[limit].any()) return limit + 1;
    first = false;
  }
  int links = 0;
  while (!within[links].any()) ++links;
  return links;
}

template <int kWords>
void ForcingScreen::Screen(Scratch<kWords>& scratch, bool all) {
  Sweep<kWords>& sweep = scratch.sweep;
  scratch.history.clear();
  sweep.template StartOn<Links::kMixed>(graph_.marks, graph_.marks);
  do {
    sweep.template TurnOff<Links::kMixed>(graph_.marks, [](int, const auto&) {});
    if (all) continue;
    for (const int mark : graph_.marks) scratch.history.push_back(sweep[mark].off);
  } while (sweep.template TurnOn<Links::kMixed>(graph_, graph_.linked, [](auto&&...) {}));

  const Groups& groups = *graph_.groups;
  MarkList crowded;  // of groups; a pair that agreed would be a static chain
  for (int group = 0; group < kGroups; ++group) crowded.AddIf(SizeOf(groups[group]) > 2, group);
  int best_size = 2 * kMarks * 9;
  for (const int group : crowded) {
    Lanes<kWords> common = sweep[kMembers[group][std::countr_zero(groups[group])]].off;
    for (const int bit : BitsOf(groups[group])) common = common & sweep[kMembers[group][bit]].off;
    if (!common.any() || !MayForceStatically(groups, group)) continue;

    // A chain has two statements, and two more for each strong link. One that ends with a mark on
    // stops a statement before the rivals that this turns off.
    const int chains = SizeOf(groups[group]);
    const int limit = std::min(kMaxCountedLinks, (best_size - chains) / 2);
    if (limit < 0) continue;
    const int links = all ? 0 : FewestLinks(scratch, group, limit);
    if (!all && links <= limit) best_size = std::min(best_size, 2 * links + 2 * chains);
    leads_.push_back({2 * links + chains, group});
  }
}

const std::vector<ForcingScreen::Lead>& ForcingScreen::Run(const Groups& groups, bool all) {
  graph_.Build(groups);
  for (int lane = 0; lane < graph_.marks.size(); ++lane) lanes_[graph_.marks[lane]] = lane;
  leads_.clear();
  if (graph_.marks.size() == 0) return leads_;
  scratch_.With(graph_.marks.size(), [&](auto& scratch) { Screen(scratch, all); });
  std::sort(leads_.begin(), leads_.end());
  return leads_;
}

}  // namespace ninefold::rate
