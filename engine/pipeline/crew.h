// The threads of one run, and the watch kept over them.
//
// No chunk size is safe against ten slow puzzles after a million quick ones. So a batch that has
// run for a second is stopped, and its items are handed out one by one. That wastes at most the
// second.
#pragma once

#include <absl/functional/function_ref.h>

#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "pipeline/pace.h"

namespace ninefold::pipeline {

class Crew {
 public:
  Crew(int threads, const std::stop_token& stop);

  // Runs `body` with this crew's threads at its disposal, and `tick` ten times a second meanwhile.
  void Run(absl::FunctionRef<void()> body, const std::function<void()>& tick = {});
  // Within Run: calls `body` for each index below `count`, as a task of its own.
  static void Spread(size_t count, absl::FunctionRef<void(size_t)> body);

  int threads() const { return static_cast<int>(posts_.size()); }
  // The calling thread, from 0.
  static int Thread();

  // Stops all work, for good.
  void Dismiss();
  bool dismissed() const { return dismissal_.stop_requested(); }
  std::stop_token dismissal() const { return dismissal_.get_token(); }

  // Bracket a batch on the calling thread. Begin returns the token that stops it, which stays the
  // same until one is stopped. End returns false if it was.
  std::stop_token Begin(bool divisible);
  bool End();
  // Stops the calling thread's batch.
  void Abandon();

 private:
  struct Post {
    std::stop_source source;
    std::optional<Clock::time_point> deadline;
  };

  void StopOverdue();

  std::mutex mutex_;
  std::vector<Post> posts_;
  std::stop_source dismissal_;
  std::stop_callback<std::function<void()>> on_stop_;
};

// The work of each thread of a crew, made when first needed and again after being stopped.
template <typename Work>
class Workers {
 public:
  Workers(Crew& crew, const std::function<Work(std::stop_token)>& make)
      : crew_(crew), make_(make), works_(crew.threads()) {}

  // Returns false if `body` was stopped. Only one that is `divisible` is stopped for being slow.
  bool Attempt(bool divisible, absl::FunctionRef<void(Work&)> body) {
    if (crew_.dismissed()) return false;
    Work& work = works_[Crew::Thread()];
    const std::stop_token stop = crew_.Begin(divisible);
    if (!work) work = make_(stop);
    body(work);
    if (crew_.End()) return true;
    work = nullptr;
    return false;
  }

 private:
  Crew& crew_;
  const std::function<Work(std::stop_token)>& make_;
  std::vector<Work> works_;
};

}  // namespace ninefold::pipeline
