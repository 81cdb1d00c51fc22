#include "rate/locked_sets.h"
#include "rate/patterns.h"

namespace ninefold::rate {

Finding FindFish(const Position& position, const Changes& changes, int size) {
  const Groups& groups = position.groups();
  std::optional<LockedSet> first;
  for (const int digit : changes.digits) {
    unsigned open_columns = 0;
    for (const int row : kFishTables[digit - 1].covers) open_columns |= groups[row];
    // With fewer open lines, the other lines hold a smaller fish.
    if (SizeOf(open_columns) < 2 * size) continue;
    for (const int table : {digit - 1, digit + 8}) {
      AnyLockedSet(groups, kFishTables[table], size, [&](const LockedSet& fish) {
        if (!first || FishOrder(fish) < FishOrder(*first)) first = fish;
        return true;
      });
    }
  }
  if (!first) return std::nullopt;
  return Describe(groups, *first);
}

}  // namespace ninefold::rate
