#include "play/bot.h"

#include <algorithm>

namespace ninefold::play {
namespace {

constexpr int kTopGear = 8;
constexpr int kMostEventsPerTick = 1 << 19;

}  // namespace

void Bot::Tick(double seconds) {
  if (pace_ == Pace::kRushing) Play(kMostEventsPerTick);
  if (pace_ != Pace::kRunning) return;
  events_due_ = std::min<double>(events_due_ + seconds * events_per_second(), kMostEventsPerTick);
  const int events = static_cast<int>(events_due_);
  events_due_ -= events;
  Play(events);
}

void Bot::TogglePause() { SetPace(paused() ? Pace::kRunning : Pace::kPaused); }

void Bot::StepOnce() {
  SetPace(Pace::kPaused);
  Play(1);
}

void Bot::ChangeSpeed(int gears) { gear_ = std::clamp(gear_ + gears, 0, kTopGear); }

void Bot::SetPace(Pace pace) {
  if (!finished()) pace_ = pace;
}

void Bot::Play(int events) {
  using textbook::Event;
  for (; events > 0 && !finished(); --events) {
    last_event_ = search_.Step();
    if (!last_event_ || last_event_->kind == Event::kSolution) {
      pace_ = Pace::kFinished;
    } else {
      placements_ += last_event_->kind == Event::kPlace ? 1 : 0;
      dead_ends_ += last_event_->kind == Event::kDeadEnd ? 1 : 0;
    }
  }
}

}  // namespace ninefold::play
