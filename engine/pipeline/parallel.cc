#include "pipeline/parallel.h"

#include "pipeline/crew.h"

namespace ninefold::pipeline {

bool ParallelFor(size_t count, int threads, const std::stop_token& stop,
                 const std::function<RangeWork(std::stop_token)>& make_work, size_t least) {
  if (count > 1 && threads == 0) threads = UsableCores();
  if (count <= 1 || threads == 1) {
    make_work(stop)(0, count);
    return !stop.stop_requested();
  }
  constexpr size_t kLargestRange = 8192;
  Crew crew(threads, stop);
  Workers<RangeWork> workers(crew, make_work);
  Pace pace(kLargestRange, threads);
  std::atomic<size_t> next = 0;
  const auto attempt = [&](size_t begin, size_t end) {
    return workers.Attempt(end - begin > 1, [&](RangeWork& work) { work(begin, end); });
  };
  const auto take_ranges = [&](size_t) {
    while (!crew.dismissed()) {
      // Ranges shrink towards the end, so that the threads finish together.
      const size_t share = (count - std::min<size_t>(next, count)) / threads;
      const size_t size = std::max(least, std::min(pace.next(), share));
      const size_t begin = next.fetch_add(size);
      if (begin >= count) return;
      const size_t end = std::min(begin + size, count);
      const Clock::time_point start = Clock::now();
      const bool done = attempt(begin, end);
      pace.Observe(end - begin, SecondsSince(start));
      if (!done)
        Crew::Spread(end - begin, [&](size_t item) { attempt(begin + item, begin + item + 1); });
    }
  };
  crew.Run([&] { Crew::Spread(threads, take_ranges); });
  return !crew.dismissed();
}

}  // namespace ninefold::pipeline
