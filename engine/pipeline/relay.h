#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <vector>

namespace ninefold::pipeline {

// Keeps items in the order that they started, while each stays on its own thread.
//
// TBB's ordered stages would too, but they shelve an item that comes early and start a new one.
// Soon every token holds a cold buffer, which costs a quick job a tenth of its time.
template <typename Item>
class Relay {
 public:
  // Items are reused, and the one used last is used next, while it is still in the cache.
  Item& Start() {
    const std::lock_guard lock(mutex_);
    if (spare_.empty()) spare_.push_back(&items_.emplace_back());
    Item& item = *spare_.back();
    spare_.pop_back();
    started_.push_back({&item});
    turns_.push_back(&item);
    return item;
  }

  // Runs `step` once every earlier item has had its turn, so it suits only a short wait.
  template <typename Step>
  void InTurn(const Item& item, const std::stop_token& stop, const Step& step) {
    std::unique_lock lock(mutex_);
    if (!turn_over_.wait(lock, stop, [&] { return turns_.front() == &item; })) return;
    step();
    turns_.pop_front();
    turn_over_.notify_all();
  }

  // Calls `pass` for each finished item whose turn has come, unless another thread is doing so.
  template <typename Pass>
  void Finish(const Item& item, const Pass& pass) {
    std::unique_lock lock(mutex_);
    std::ranges::find(started_, &item, &Entry::item)->finished = true;
    if (&item != started_.front().item) return;
    while (!started_.empty() && started_.front().finished) {
      Item& next = *started_.front().item;
      lock.unlock();
      pass(next);
      lock.lock();
      started_.pop_front();
      spare_.push_back(&next);
    }
  }

 private:
  struct Entry {
    Item* item;
    bool finished = false;
  };

  std::mutex mutex_;
  std::deque<Item> items_;
  std::vector<Item*> spare_;
  std::deque<Entry> started_;
  std::deque<const Item*> turns_;
  std::condition_variable_any turn_over_;
};

}  // namespace ninefold::pipeline
