// What a user asks of the generator, and its checked form. See docs/generating.md.
#pragma once

#include <absl/status/statusor.h>

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>

#include "board/grid.h"
#include "generate/clue_symmetry.h"
#include "rate/technique.h"

namespace ninefold::generate {

inline constexpr uint64_t kMaxCount = 1'000'000'000'000;

// The options of `ninefold generate`, as typed. An empty text sets no constraint.
struct Request {
  uint64_t count = 1;
  uint64_t seed = 0;
  std::string level{};     // "hard"
  std::string er{};        // "8.5..9.0", "7..", "..3.2" or "4.2"
  std::string clues{};     // "26..28", likewise
  std::string symmetry{};  // one of kSymmetryNames
  std::string pattern{};   // 81 cells: . 0 _ or - for a blank, and x X * # or 1 to 9 for a clue
  std::string solution{};  // 81 cells, full or partial
  std::string require{};   // technique names, separated by commas
  std::string forbid{};
  bool minimal = false;   // even with a pattern or a high clue count
  bool tireless = false;  // never give a search up; for a caller that sets its own time limit
};

// Both ends are included.
struct Range {
  int min;
  int max;

  constexpr bool contains(int value) const { return min <= value && value <= max; }
  constexpr bool operator==(const Range&) const = default;
};

inline constexpr Range kAnyRating = {0, rate::kBeyondScale};
inline constexpr Range kAnyClueCount = {17, 80};

using TechniqueSet = std::bitset<rate::kTechniqueCount>;

// A request with no known contradiction, and what follows from it.
struct Plan {
  uint64_t count = 1;
  uint64_t seed = 0;
  Range er = kAnyRating;  // in tenths
  Range clues = kAnyClueCount;
  Symmetry symmetry = Symmetry::kNone;
  std::optional<CellSet> pattern;
  Grid solution{};           // the cells that every solution must have
  uint64_t completions = 0;  // of `solution`; 0 if there are too many to count quickly
  TechniqueSet require;
  TechniqueSet forbid;
  bool minimal = true;
  bool tireless = false;

  // Whether the choice is so wide that puzzles made apart do not repeat. Then row i of the set is
  // the generator's puzzle i. Otherwise its puzzles must pass through a Sieve.
  bool independent = true;

  bool ConstrainsTechniques() const { return require.any() || forbid.any(); }
  bool ConstrainsRating() const { return er != kAnyRating || ConstrainsTechniques(); }
  bool ConstrainsPuzzle() const { return ConstrainsRating() || clues != kAnyClueCount; }
};

// Fails with the reason if the request is unreadable or impossible.
absl::StatusOr<Plan> MakePlan(const Request& request);

absl::StatusOr<Symmetry> ReadSymmetry(const std::string& name);

}  // namespace ninefold::generate
