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

Verdicts WideSearch::Propagate(std::span<const Node> group) const {
  std::array<Frame*, kGroup> frames;
  std::ranges::transform(group, frames.begin(), &Node::frame);
  return kernel_.propagate({frames.data(), group.size()});
}

Verdicts WideSearch::Branch(std::span<Node> group) {
  ready_.insert(ready_.end(), group.begin(), group.end());
  std::array<Frame*, kGroup> seconds;
  std::array<Frame*, kGroup> firsts;
  for (size_t i = 0; i < group.size(); ++i) {
    const int depth = group[i].depth + 1;
    seconds[i] = group[i].frame;
    firsts[i] = NewFrame();
    group[i] = {firsts[i], depth};
    progress_.effort += static_cast<uint64_t>(depth * depth * depth);
    progress_.deepest = std::max(progress_.deepest, depth);
  }
  progress_.guesses += group.size();
  return kernel_.branch({seconds.data(), group.size()}, {firsts.data(), group.size()});
}

uint64_t WideSearch::Run(const Frame& puzzle, uint64_t limit, const Visitor& visit) {
  Start(std::array{&puzzle});
  return Continue(limit, UINT64_MAX, visit);
}

void WideSearch::Start(std::span<const Frame* const> stack) {
  for (std::vector<Node>* queue : {&ready_, &parked_}) {
    for (const Node& node : *queue) spare_.push_back(node.frame);
    queue->clear();
  }
  for (int depth = 0; depth < std::ssize(stack); ++depth) {
    ready_.push_back({NewFrame(), depth});
    *ready_.back().frame = *stack[depth];
  }
  progress_ = {};
}

uint64_t WideSearch::Continue(uint64_t limit, uint64_t budget, const Visitor& visit) {
  uint64_t found = 0;
  while (found < limit && progress_.effort < budget && !exhausted() && !stop_.stop_requested()) {
    const bool splitting = parked_.size() >= std::min<size_t>(ready_.size() + 1, kGroup);
    std::vector<Node>& queue = splitting ? parked_ : ready_;
    const size_t size = std::min<size_t>(queue.size(), kGroup);
    std::array<Node, kGroup> group;
    std::copy(queue.end() - size, queue.end(), group.begin());
    queue.resize(queue.size() - size);

    const Verdicts verdicts =
        splitting ? Branch({group.data(), size}) : Propagate({group.data(), size});
    ForEachMember(verdicts.moving, [&](int i) { ready_.push_back(group[i]); });
    ForEachMember(verdicts.slowing | verdicts.stalled, [&](int i) { parked_.push_back(group[i]); });
    ForEachMember(verdicts.solved, [&](int i) {
      if (found++ < limit) visit(*group[i].frame);
    });
    ForEachMember(verdicts.solved | verdicts.failed,
                  [&](int i) { spare_.push_back(group[i].frame); });
  }
  return std::min(found, limit);
}

}  // namespace ninefold::solve
