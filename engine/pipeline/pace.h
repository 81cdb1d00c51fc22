#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

namespace ninefold::pipeline {

using Clock = std::chrono::steady_clock;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Sizes chunks from what earlier ones cost. The first is one unit, since a unit may take minutes.
class Pace {
 public:
  Pace(size_t most, int threads) : most_(static_cast<double>(most)), alone_(threads == 1) {}

  size_t next() const { return next_; }

  void Observe(size_t units, double seconds, size_t output_bytes = 0) {
    const std::lock_guard lock(mutex_);
    units_ = units_ * kMemory + static_cast<double>(units);
    seconds_ = seconds_ * kMemory + seconds;
    bytes_ = bytes_ * kMemory + static_cast<double>(output_bytes);
    // Threads finish within a chunk of one another, so chunks stay a small part of the whole run.
    const double aim =
        alone_ ? kLongest : std::clamp(SecondsSince(start_) / 16, kShortest, kLongest);
    const double growth = static_cast<double>(std::max(units * 8, next()));
    const double fits = units_ * std::min(aim / (seconds_ + 1e-9), kOutputBytes / (bytes_ + 1));
    next_ = static_cast<size_t>(std::clamp(std::min(fits, growth), 1.0, most_));
  }

 private:
  static constexpr double kShortest = 0.004;
  static constexpr double kLongest = 0.2;
  static constexpr double kOutputBytes = 400 << 10;
  static constexpr double kMemory = 0.8;  // the weight that the past keeps at each chunk

  double most_;
  bool alone_;
  Clock::time_point start_ = Clock::now();
  std::atomic<size_t> next_ = 1;
  std::mutex mutex_;
  double units_ = 0;
  double seconds_ = 0;
  double bytes_ = 0;
};

}  // namespace ninefold::pipeline
