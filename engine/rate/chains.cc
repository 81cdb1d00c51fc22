#include "rate/chains.h"

#include <algorithm>

namespace ninefold::rate {

void Lemmas::SortVictims() {
  std::sort(victims_.begin() + Before(size()).victims_end, victims_.end());
}

}  // namespace ninefold::rate
