#include "rate/inner_rules.h"

#include <algorithm>
#include <utility>

#include "rate/forcing_chains.h"
#include "rate/geometry.h"
#include "rate/static_chains.h"

namespace ninefold::rate {
namespace {

constexpr int kPatternRules = 4;

// What a group may be part of once it has two members, as fields of one word.
constexpr int kNakedShift = 27;
struct PairLeads {
  uint64_t units;  // for hidden pairs, and from kNakedShift on for naked pairs
  uint64_t fish_tables;
};

constexpr auto kPairLeads = [] {
  std::array<PairLeads, kGroups> leads{};
  for (int cell = 0; cell < kCells; ++cell)
    leads[cell].units = uint64_t{UnitsOf(cell)} << kNakedShift;
  for (int unit = 0; unit < kUnits; ++unit) {
    for (const int group : kHiddenTables[unit].bases) leads[group].units = UnitBit(unit);
  }
  for (size_t table = 0; table < kFishTables.size(); ++table) {
    for (const int group : kFishTables[table].bases) leads[group].fish_tables = 1U << table;
  }
  return leads;
}();

constexpr auto kChutesOfMark = [] {
  std::array<Chutes, kMarks> chutes{};
  for (int mark = 0; mark < kMarks; ++mark) chutes[mark] = ChutesOf(mark);
  return chutes;
}();

}  // namespace

InnerRules::InnerRules(int level, std::stop_token stop) {
  if (level == 2 || level == 3) static_chains_ = std::make_unique<StaticChains>();
  const auto add = [&](Forcing rules) {
    forcing_chains_.push_back(std::make_unique<ForcingChains>(rules, stop));
  };
  if (level == 3) add({Reach::kStatic});
  if (level >= 4) add({Reach::kDynamic});
  if (level == 5) add({Reach::kDynamic, 2});
}

InnerRules::~InnerRules() = default;

void InnerRules::Begin(UnitMask roomy_units, bool with_proofs) {
  roomy_units_ = roomy_units;
  with_proofs_ = with_proofs;
  leads_ = {};
}

void InnerRules::NoteRemoved(const Groups& groups, std::span<const Branch::Off> offs) {
  Chutes chutes = 0;
  PairLeads pairs{};
  for (const Branch::Off& off : offs) {
    chutes |= kChutesOfMark[off.mark];
    for (const int group : kMemberships[off.mark].group) {
      const uint64_t if_pair = -static_cast<uint64_t>(SizeOf(groups[group]) == 2);
      pairs.units |= kPairLeads[group].units & if_pair;
      pairs.fish_tables |= kPairLeads[group].fish_tables & if_pair;
    }
  }
  leads_.chutes |= chutes;
  leads_.hidden_pairs |= pairs.units & roomy_units_;
  leads_.naked_pairs |= pairs.units >> kNakedShift;
  leads_.fish_tables |= pairs.fish_tables;
  if (!static_chains_) return;
  leads_.strong_links |= pairs.units != 0;
  for (const Branch::Off& off : offs) {
    leads_.static_chains.cells.insert(CellOf(off.mark));
    leads_.static_chains.digits.insert(DigitOf(off.mark));
  }
}

int InnerRules::rule_count() const {
  return kPatternRules + (static_chains_ ? 1 : 0) + static_cast<int>(forcing_chains_.size());
}

const Lemmas& InnerRules::Apply(int rule, const Groups& groups) {
  lemmas_.Clear(with_proofs_);
  if (rule == 0) {
    FindLockedDigits(groups);
  } else if (rule == 1) {
    FindPairs(groups, kHiddenTables, std::exchange(leads_.hidden_pairs, 0));
  } else if (rule == 2) {
    FindPairs(groups, kNakedTables, std::exchange(leads_.naked_pairs, 0));
  } else if (rule == 3) {
    FindXWings(groups);
  } else if (rule == kPatternRules && static_chains_) {
    if (std::exchange(leads_.strong_links, false)) {
      static_chains_->FindAll(groups, leads_.static_chains, lemmas_);
    }
  } else {
    forcing_chains_[rule - kPatternRules - (static_chains_ ? 1 : 0)]->FindAll(groups, roomy_units_,
                                                                              lemmas_);
  }
  return lemmas_;
}

void InnerRules::FindLockedDigits(const Groups& groups) {
  LockedDigitBuffer buffer;
  for (const LockedDigit& locked :
       ListLockedDigits(groups, std::exchange(leads_.chutes, 0), buffer)) {
    const int cross = PlaceGroup(locked.cross, locked.digit);
    for (const int index : BitsOf(groups[cross] & locked.CrossOutside())) {
      lemmas_.AddVictim(kMembers[cross][index]);
    }
    lemmas_.AddSupport(PlaceGroup(locked.unit, locked.digit), locked.UnitOutside());
    lemmas_.Close(0, 0, [&] { return locked.Describe(groups); });
  }
}

void InnerRules::FindPairs(const Groups& groups, const std::array<Table, kUnits>& tables,
                           UnitMask units) {
  AnyUnit(units, [&](int unit) {
    return AnyLockedSet(groups, tables[unit], 2, [&](const LockedSet& pair) {
      AddSet(groups, pair);
      return false;
    });
  });
}

void InnerRules::FindXWings(const Groups& groups) {
  fish_.clear();
  for (const int table : BitsOf(std::exchange(leads_.fish_tables, 0))) {
    AnyLockedSet(groups, kFishTables[table], 2, [&](const LockedSet& fish) {
      fish_.push_back(fish);
      return false;
    });
  }
  std::sort(fish_.begin(), fish_.end(), [](const LockedSet& left, const LockedSet& right) {
    return FishOrder(left) < FishOrder(right);
  });
  for (const LockedSet& fish : fish_) AddSet(groups, fish);
}

void InnerRules::AddSet(const Groups& groups, const LockedSet& set) {
  set.ForEachVictim(groups, [&](int mark) { lemmas_.AddVictim(mark); });
  for (const int base : BitsOf(set.bases)) lemmas_.AddSupport(set.table->bases[base]);
  lemmas_.Close(0, 0, [&] { return Describe(groups, set); });
}

}  // namespace ninefold::rate
