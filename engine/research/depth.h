// Two measures of how far a puzzle lies beyond naked and hidden singles. See docs/research.md.
//
// Both take puzzles that have exactly one solution, together with those solutions, and write one
// result per puzzle. Once `stop` is requested they return promptly and their results mean nothing.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "board/grid.h"
#include "simd/target.h"

namespace ninefold::research {

// Each further step multiplies the work by tens or hundreds, so the searches end here, and these
// values mean "this or more". Only pencilmark puzzles are known to reach them.
inline constexpr int kMaxTrialDepth = 4;
inline constexpr int kMaxBackdoor = 6;

// Denis Berthier's trial-and-error depth: 0 if singles solve the puzzle, and otherwise the least
// nesting of "assume a candidate, and remove it if that leads to a contradiction" that does.
void TrialDepths(std::span<const Candidates> puzzles, std::span<const Grid> solutions,
                 std::span<uint8_t> depths, simd::Target target = simd::BestTarget(),
                 const std::stop_token& stop = {});

// The fewest digits of the solution that must be revealed for singles to finish the puzzle.
void BackdoorSizes(std::span<const Candidates> puzzles, std::span<const Grid> solutions,
                   std::span<uint8_t> sizes, simd::Target target = simd::BestTarget(),
                   const std::stop_token& stop = {});

}  // namespace ninefold::research
