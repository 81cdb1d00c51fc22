#include "solve/wide_search.h"

#include <algorithm>
#include <utility>

namespace ninefold::solve {

WideSearch::WideSearch(const Kernel& kernel, std::stop_token stop)
    : kernel_(kernel), stop_(std::move(stop)) {}

Frame* WideSearch::NewFrame() {
  if (spare_.empty()) return &pool_.emplace_back();
  Frame* frame = spare_.back();
  spare_.pop_back();
  return frame;
}

Verdicts WideSearch::Branch(std::span<Frame*> group) {
  ready_.insert(ready_.end(), group.begin(), group.end());
  for (Frame*& frame : group) frame = NewFrame();
  return kernel_.branch(std::span(ready_).last(group.size()), group);
}

uint64_t WideSearch::Run(const Frame& puzzle, uint64_t limit,
                         const std::function<void(const Frame&)>& visit) {
  ready_.push_back(NewFrame());
  *ready_.back() = puzzle;
  uint64_t found = 0;
  while (found < limit && !(ready_.empty() && parked_.empty()) && !stop_.stop_requested()) {
    const bool splitting = parked_.size() >= std::min<size_t>(ready_.size() + 1, kGroup);
    std::vector<Frame*>& queue = splitting ? parked_ : ready_;
    const size_t size = std::min<size_t>(queue.size(), kGroup);
    std::array<Frame*, kGroup> group;
    std::copy(queue.end() - size, queue.end(), group.begin());
    queue.resize(queue.size() - size);

    const Verdicts verdicts =
        splitting ? Branch({group.data(), size}) : kernel_.propagate({group.data(), size});
    ForEachMember(verdicts.moving, [&](int i) { ready_.push_back(group[i]); });
    ForEachMember(verdicts.slowing | verdicts.stalled, [&](int i) { parked_.push_back(group[i]); });
    ForEachMember(verdicts.solved, [&](int i) {
      if (found++ < limit) visit(*group[i]);
    });
    ForEachMember(verdicts.solved | verdicts.failed, [&](int i) { spare_.push_back(group[i]); });
  }
  for (std::vector<Frame*>* queue : {&ready_, &parked_}) {
    spare_.insert(spare_.end(), queue->begin(), queue->end());
    queue->clear();
  }
  return std::min(found, limit);
}

}  // namespace ninefold::solve
