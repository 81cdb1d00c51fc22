// A textbook search, paced for watching. It ends at the first solution.
#pragma once

#include <cstdint>
#include <optional>

#include "textbook/search.h"

namespace ninefold::play {

class Bot {
 public:
  Bot(const Grid& grid, textbook::Method method)
      : method_(method), search_(ToCandidates(grid), method) {}

  textbook::Method method() const { return method_; }
  const textbook::Search& search() const { return search_; }
  const std::optional<textbook::Event>& last_event() const { return last_event_; }
  uint64_t placements() const { return placements_; }
  uint64_t dead_ends() const { return dead_ends_; }
  int events_per_second() const { return 1 << (2 * gear_); }
  bool paused() const { return pace_ == Pace::kPaused; }
  bool rushing() const { return pace_ == Pace::kRushing; }
  bool finished() const { return pace_ == Pace::kFinished; }

  // Plays the events that fall due as time passes.
  void Tick(double seconds);

  void TogglePause();
  // Plays one event and pauses.
  void StepOnce();
  // By a factor of four for each gear up or down.
  void ChangeSpeed(int gears);
  // Some searches take minutes even at full speed, so the ticks do the work and keys still act.
  void RushToEnd() { SetPace(Pace::kRushing); }

 private:
  enum class Pace : uint8_t { kRunning, kPaused, kRushing, kFinished };

  void SetPace(Pace pace);
  void Play(int events);

  textbook::Method method_;
  textbook::Search search_;
  std::optional<textbook::Event> last_event_;
  uint64_t placements_ = 0;
  uint64_t dead_ends_ = 0;
  Pace pace_ = Pace::kRunning;
  int gear_ = 1;
  double events_due_ = 0;
};

}  // namespace ninefold::play
