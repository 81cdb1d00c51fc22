// The Sudoku Explainer scale: its ratings, techniques and levels. See docs/rating.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ninefold::rate {

// A rating in tenths: 72 is 7.2.
using Tenths = uint8_t;

// The rating of a puzzle that no technique on the scale can finish. Nothing is higher.
inline constexpr Tenths kBeyondScale = 200;

// "7.2"
std::string FormatRating(Tenths rating);

// The highest rating that is not above `limit`, which must not be negative: 7.25 gives 7.2.
Tenths RatingAtMost(double limit);

// In the order in which they are tried.
enum class Technique : uint8_t {
  kFullHouse,
  kHiddenSingle,
  kDirectPointing,
  kDirectHiddenPair,
  kNakedSingle,
  kDirectHiddenTriple,
  kPointing,
  kClaiming,
  kNakedPair,
  kXWing,
  kHiddenPair,
  kNakedTriple,
  kSwordfish,
  kHiddenTriple,
  kXyWing,
  kXyzWing,
  kUniqueRectangle,
  kUniqueLoop,
  kNakedQuad,
  kJellyfish,
  kHiddenQuad,
  kBug,
  kAlignedPair,
  kXCycle,
  kYCycle,
  kXChain,
  kMixedCycle,
  kMixedChain,
  kAlignedTriple,
  kNishio,
  kCellForcingChain,
  kUnitForcingChain,
  kDynamicChain,
  kDynamicChainPlus,
  kNestedChain,
};
inline constexpr int kTechniqueCount = static_cast<int>(Technique::kNestedChain) + 1;

struct TechniqueInfo {
  std::string_view name;   // stable, for columns and options
  std::string_view title;  // for people
  // No step is rated outside these. Chains near their upper bound are far longer than any seen.
  Tenths lowest;
  Tenths highest;
};

inline constexpr std::array<TechniqueInfo, kTechniqueCount> kTechniques = {{
    {"full_house", "Full house", 10, 10},
    {"hidden_single", "Hidden single", 12, 15},
    {"direct_pointing", "Direct pointing", 17, 17},
    {"direct_hidden_pair", "Direct hidden pair", 20, 20},
    {"naked_single", "Naked single", 23, 23},
    {"direct_hidden_triple", "Direct hidden triple", 25, 25},
    {"pointing", "Pointing", 26, 26},
    {"claiming", "Claiming", 28, 28},
    {"naked_pair", "Naked pair", 30, 30},
    {"x_wing", "X-wing", 32, 32},
    {"hidden_pair", "Hidden pair", 34, 34},
    {"naked_triple", "Naked triple", 36, 36},
    {"swordfish", "Swordfish", 38, 38},
    {"hidden_triple", "Hidden triple", 40, 40},
    {"xy_wing", "XY-wing", 42, 42},
    {"xyz_wing", "XYZ-wing", 44, 44},
    {"unique_rectangle", "Unique rectangle", 45, 48},
    {"unique_loop", "Unique loop", 46, 53},
    {"naked_quad", "Naked quad", 50, 50},
    {"jellyfish", "Jellyfish", 52, 52},
    {"hidden_quad", "Hidden quad", 54, 54},
    {"bug", "Bivalue universal grave", 56, 62},
    {"aligned_pair", "Aligned pair exclusion", 62, 62},
    {"x_cycle", "X-cycle", 65, 76},
    {"y_cycle", "Y-cycle", 65, 76},
    {"x_chain", "X-chain", 66, 77},
    {"mixed_cycle", "Mixed cycle", 70, 87},
    {"mixed_chain", "Mixed chain", 70, 87},
    {"aligned_triple", "Aligned triple exclusion", 75, 75},
    {"nishio", "Nishio", 75, 88},
    {"cell_forcing_chain", "Cell forcing chains", 80, 104},
    {"unit_forcing_chain", "Unit forcing chains", 80, 104},
    {"dynamic_chain", "Dynamic forcing chains", 85, 109},
    {"dynamic_chain_plus", "Dynamic forcing chains with patterns", 90, 114},
    {"nested_chain", "Nested forcing chains", 95, kBeyondScale},
}};

constexpr const TechniqueInfo& Info(Technique technique) {
  return kTechniques[static_cast<int>(technique)];
}
constexpr std::string_view Name(Technique technique) { return Info(technique).name; }
std::optional<Technique> ParseTechnique(std::string_view name);

// The number of steps of each technique on a path, indexed by Technique.
using TechniqueCounts = std::array<uint16_t, kTechniqueCount>;

// "full_house:21 hidden_single:33 x_wing:1", leaving out the techniques that were not used.
std::string FormatCounts(const TechniqueCounts& counts);

enum class Level : uint8_t { kEasy, kMedium, kHard, kDiabolical, kExtreme };

struct LevelInfo {
  std::string_view name;
  Tenths lowest;
  Tenths highest;
};

inline constexpr std::array<LevelInfo, 5> kLevels = {{
    {"easy", 0, 14},
    {"medium", 15, 24},
    {"hard", 25, 49},
    {"diabolical", 50, 89},
    {"extreme", 90, kBeyondScale},
}};

constexpr const LevelInfo& Info(Level level) { return kLevels[static_cast<int>(level)]; }
constexpr std::string_view Name(Level level) { return Info(level).name; }
std::optional<Level> ParseLevel(std::string_view name);

constexpr Level LevelOf(Tenths er) {
  int level = 0;
  while (level + 1 < static_cast<int>(kLevels.size()) && er > kLevels[level].highest) ++level;
  return static_cast<Level>(level);
}

}  // namespace ninefold::rate
