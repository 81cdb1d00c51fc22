#include "pipeline/crew.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <condition_variable>
#include <map>
#include <thread>

namespace ninefold::pipeline {
namespace {

// Arenas are kept for the life of the process and reused, because oneTBB 2021.8 leaks some memory
// with each one that is made.
void InArena(int threads, absl::FunctionRef<void()> body) {
  static std::mutex mutex;
  static auto& idle = *new std::multimap<int, tbb::task_arena>;
  std::unique_lock lock(mutex);
  if (!idle.contains(threads)) idle.emplace(threads, threads);
  auto arena = idle.extract(threads);
  lock.unlock();
  arena.mapped().execute(body);
  lock.lock();
  idle.insert(std::move(arena));
}

}  // namespace

Crew::Crew(int threads, const std::stop_token& stop)
    : posts_(threads), on_stop_(stop, [this] { Dismiss(); }) {}

void Crew::Run(absl::FunctionRef<void()> body, const std::function<void()>& tick) {
  const std::jthread watch([&](const std::stop_token& over) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!never.wait_for(lock, over, std::chrono::milliseconds(100),
                           [&] { return over.stop_requested(); })) {
      StopOverdue();
      if (tick) tick();
    }
  });
  // TBB starts no more threads than there are cores unless it is told to.
  std::optional<tbb::global_control> more_threads;
  if (threads() > tbb::this_task_arena::max_concurrency()) {
    more_threads.emplace(tbb::global_control::max_allowed_parallelism, threads());
  }
  InArena(threads(), body);
}

void Crew::Spread(size_t count, absl::FunctionRef<void(size_t)> body) {
  // Isolation keeps a waiting thread from taking up a read, which might block it.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(size_t{0}, count, body, tbb::simple_partitioner()); });
}

int Crew::Thread() { return tbb::this_task_arena::current_thread_index(); }

void Crew::Dismiss() {
  const std::lock_guard lock(mutex_);
  dismissal_.request_stop();
  for (Post& post : posts_) post.source.request_stop();
}

std::stop_token Crew::Begin(bool divisible) {
  const std::lock_guard lock(mutex_);
  Post& post = posts_[Thread()];
  if (divisible) post.deadline = Clock::now() + std::chrono::seconds(1);
  return post.source.get_token();
}

bool Crew::End() {
  const std::lock_guard lock(mutex_);
  Post& post = posts_[Thread()];
  post.deadline.reset();
  if (!post.source.stop_requested()) return true;
  if (!dismissed()) post.source = {};
  return false;
}

void Crew::Abandon() {
  const std::lock_guard lock(mutex_);
  posts_[Thread()].source.request_stop();
}

void Crew::StopOverdue() {
  const std::lock_guard lock(mutex_);
  for (Post& post : posts_) {
    if (post.deadline && *post.deadline < Clock::now()) post.source.request_stop();
  }
}

}  // namespace ninefold::pipeline
