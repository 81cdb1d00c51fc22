#include "rate/ladder.h"

namespace ninefold::rate {
namespace {

template <auto kFind, int... kSize>
Finding InChanges(Ladder& /*ladder*/, const Position& position, Changes& changes) {
  return kFind(position, changes, kSize...);
}

template <auto kFind>
Finding Anywhere(Ladder& /*ladder*/, const Position& position, Changes& /*changes*/) {
  return kFind(position);
}

constexpr Tenths Lowest(Technique technique) { return Info(technique).lowest; }

}  // namespace

Finding Ladder::FindStaticChain(Ladder& ladder, const Position& position, Changes& changes) {
  if (!ladder.static_chains_) ladder.static_chains_ = std::make_unique<StaticChains>();
  return ladder.static_chains_->FindBest(position.groups(), changes, ladder.with_chains_);
}

template <Reach kReach, int kLevel>
constexpr Ladder::Rung Ladder::ForcingRung() {
  return {BaseRating({kReach, kLevel}),
          [](Ladder& ladder, const Position& position, Changes& changes) {
            auto& finder = ladder.forcing_chains_[static_cast<int>(kReach) + kLevel];
            if (!finder)
              finder = std::make_unique<ForcingChains>(Forcing{kReach, kLevel}, ladder.stop_);
            return finder->FindBest(position.groups(), position.UnitsWithOpen(5), changes.digits,
                                    ladder.with_chains_);
          }};
}

constexpr std::array<Ladder::Rung, Ladder::kRungCount> Ladder::kRungs = {{
    {Lowest(Technique::kDirectPointing), InChanges<FindDirectPointing>},
    {Lowest(Technique::kDirectHiddenPair), InChanges<FindDirectHiddenSet, 2>},
    {Lowest(Technique::kNakedSingle), Anywhere<FindNakedSingle>},
    {Lowest(Technique::kDirectHiddenTriple), InChanges<FindDirectHiddenSet, 3>},
    {Lowest(Technique::kPointing), InChanges<FindPointingOrClaiming>},
    {Lowest(Technique::kNakedPair), InChanges<FindNakedSet, 2>},
    {Lowest(Technique::kXWing), InChanges<FindFish, 2>},
    {Lowest(Technique::kHiddenPair), InChanges<FindHiddenSet, 2>},
    {Lowest(Technique::kNakedTriple), InChanges<FindNakedSet, 3>},
    {Lowest(Technique::kSwordfish), InChanges<FindFish, 3>},
    {Lowest(Technique::kHiddenTriple), InChanges<FindHiddenSet, 3>},
    {Lowest(Technique::kXyWing), InChanges<FindXyWing>},
    {Lowest(Technique::kXyzWing), InChanges<FindXyzWing>},
    {Lowest(Technique::kUniqueRectangle), InChanges<FindUniqueLoop>},
    {Lowest(Technique::kNakedQuad), InChanges<FindNakedSet, 4>},
    {Lowest(Technique::kJellyfish), InChanges<FindFish, 4>},
    {Lowest(Technique::kHiddenQuad), InChanges<FindHiddenSet, 4>},
    {Lowest(Technique::kBug), Anywhere<FindBug>},
    {Lowest(Technique::kAlignedPair), Anywhere<FindAlignedPair>},
    {Lowest(Technique::kXCycle), FindStaticChain},
    {Lowest(Technique::kAlignedTriple), InChanges<FindAlignedTriple>},
    ForcingRung<Reach::kOneDigit>(),
    ForcingRung<Reach::kStatic>(),
    ForcingRung<Reach::kDynamic>(),
    ForcingRung<Reach::kDynamic, 1>(),
    ForcingRung<Reach::kDynamic, 2>(),
    ForcingRung<Reach::kDynamic, 3>(),
    ForcingRung<Reach::kDynamic, 4>(),
    ForcingRung<Reach::kDynamic, 5>(),
}};

void Ladder::Begin(bool with_chains) {
  with_chains_ = with_chains;
  rungs_reached_ = 0;
}

Finding Ladder::Next(Position& position, Tenths max_rating, Tenths free) {
  if (free < Info(Technique::kHiddenSingle).highest) {
    if (Finding found = FindFullHouse(position)) return found;
    if (Finding found = FindHiddenSingle(position)) return found;
  }
  if (max_rating < kRungs[0].lowest) return std::nullopt;

  // The rungs before pointing only place what the locked sets and singles would in the end.
  const Tenths needed = free >= Lowest(Technique::kHiddenTriple) ? Lowest(Technique::kPointing) : 0;
  const Changes changes = position.Refresh();
  for (int rung = 0; rung < rungs_reached_; ++rung) unseen_[rung] |= changes;
  for (int rung = 0; rung < kRungCount && kRungs[rung].lowest <= max_rating; ++rung) {
    if (rung == rungs_reached_) unseen_[rungs_reached_++] = Changes::Everything();
    if (kRungs[rung].lowest < needed) continue;
    if (Finding found = kRungs[rung].find(*this, position, unseen_[rung])) return found;
    unseen_[rung] = {};
  }
  return std::nullopt;
}

}  // namespace ninefold::rate
