// The finders in the order in which they are tried. The first that has a step gives the next one,
// even if a later finder has a step with a lower rating.
#pragma once

#include <array>
#include <memory>
#include <stop_token>
#include <utility>

#include "rate/forcing_chains.h"
#include "rate/patterns.h"
#include "rate/static_chains.h"

namespace ninefold::rate {

class Ladder {
 public:
  explicit Ladder(std::stop_token stop) : stop_(std::move(stop)) {}

  // Call this before each puzzle. Steps have their chains only if `with_chains`.
  void Begin(bool with_chains);

  // The next step, from the finders that can have one rated up to `max_rating`. If the order of
  // steps up to some rating does not matter, the caller may run PlaceSingles() that far and pass
  // it as `free`, which must not fall within a puzzle.
  Finding Next(Position& position, Tenths max_rating, Tenths free = 0);

 private:
  // One for each finder after hidden singles.
  struct Rung {
    Tenths lowest;
    Finding (*find)(Ladder&, const Position&, Changes&);
  };
  static constexpr int kRungCount = 29;
  static const std::array<Rung, kRungCount> kRungs;

  static Finding FindStaticChain(Ladder& ladder, const Position& position, Changes& changes);
  template <Reach kReach, int kLevel = 0>
  static constexpr Rung ForcingRung();

  std::stop_token stop_;
  bool with_chains_ = false;
  // What has changed since each rung last found nothing. It is kept only for the rungs that this
  // puzzle has reached.
  std::array<Changes, kRungCount> unseen_;
  int rungs_reached_ = 0;
  // Made when first needed.
  std::unique_ptr<StaticChains> static_chains_;
  std::array<std::unique_ptr<ForcingChains>, 8> forcing_chains_;
};

}  // namespace ninefold::rate
