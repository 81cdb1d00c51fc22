// The vocabulary that the engine and its public API share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ninefold {

// 81 cells, row by row: a digit from 1 to 9, or 0 for a blank.
using Grid = std::array<uint8_t, 81>;

enum class Status : uint8_t {
  kUnique,
  kMultiple,
  kUnsolvable,  // clashing clues included
  kSolved,      // a solution was found and uniqueness was not tested
  kMalformed,   // not readable as a puzzle
  kTooHard,     // unique, but rated above the caller's limit
};

inline constexpr std::array<std::string_view, 6> kStatusNames = {
    "unique", "multiple", "unsolvable", "solved", "malformed", "too_hard"};

constexpr std::string_view Name(Status status) { return kStatusNames[static_cast<int>(status)]; }

}  // namespace ninefold
