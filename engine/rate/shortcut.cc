#include "rate/shortcut.h"

namespace ninefold::rate {

// Removes all that chains within `rating` remove, and returns whether that is anything.
template <Links kLinks>
bool Shortcut::RemoveByChains(Tenths rating) {
  const auto within_rating = [&](int strong_links) {
    return ToTenths(ChainRating(BaseRating(kLinks), 2 * strong_links + 2)) <= rating;
  };
  MarkList wrong;
  for (const int mark : graph_.marks) {
    wrong.AddIf(!ahead_->truth(DigitOf(mark)).contains(CellOf(mark)), mark);
  }
  Deduction step;
  sweeps_.With(wrong.size(), [&]<int kWords>(Sweep<kWords>& sweep) {
    sweep.template StartOn<kLinks>(wrong, graph_.marks);
    for (int strong_links = 1; within_rating(strong_links); ++strong_links) {
      sweep.template TurnOff<kLinks>(graph_.linked, [](auto&&...) {});
      if (!sweep.template TurnOn<kLinks>(graph_, graph_.linked, [](auto&&...) {})) break;
    }
    sweep.template TurnOff<kLinks>(wrong, [&](int mark, auto) {
      if ((sweep[mark].off & sweep[mark].own).any()) Conclude(step, Literal::Off(mark));
    });
  });
  ahead_->Apply(step);
  return !step.eliminations.empty();
}

bool Shortcut::Finishes(const Position& position, Tenths rating) {
  if (ahead_) {
    ahead_->KeepOnly(position);
  } else {
    ahead_ = position;
    patterns_.Begin(false);
  }
  const bool mixed = rating >= Info(Technique::kMixedChain).lowest;
  // Mixed chains do nearly all that the larger patterns would.
  const Tenths patterns = mixed ? Info(Technique::kNakedPair).lowest : kPatterns;
  while (true) {
    PlaceSingles(*ahead_, rating);
    if (ahead_->open().empty()) return true;
    if (const Finding step = patterns_.Next(*ahead_, patterns, rating)) {
      ahead_->Apply(*step);
      continue;
    }
    graph_.Build(ahead_->groups());
    if (!(mixed ? RemoveByChains<Links::kMixed>(rating) : RemoveByChains<Links::kX>(rating))) {
      return false;
    }
  }
}

}  // namespace ninefold::rate
