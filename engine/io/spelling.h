// The ways to spell a puzzle, and how to tell a damaged one from other text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/records.h"

namespace ninefold::io {

inline constexpr size_t kPencilmarkLength = size_t{kCells} * 9;

// A row of a grid, however damaged, has at most this many cells. Anything longer is a puzzle.
inline constexpr size_t kLongestRow = 20;

// A puzzle is a run of words of equal length that hold only cells: one word of 81, nine of 9, 27 of
// 3 or 81 of 1. Equal lengths are what stop 80 cells and a one-digit rating from passing for one.
// If closing brackets, or else line ends, divide the words, it must be into nine rows of nine.
std::optional<Grid> ReadGrid(std::string_view text);
std::optional<Candidates> ReadPencilmarks(std::string_view text);
std::string SpellPencilmarks(const Candidates& candidates);

// Adds the record whose puzzle is all of `text`. If that is none, the record is malformed.
Cell* AddPuzzle(std::string_view text, uint32_t line, Batch& batch);

// Says what keeps `text` from being a puzzle.
std::string Diagnose(std::string_view text);

enum class LineKind : uint8_t {
  kBlank,
  kComment,
  kRuler,
  kTitle,
  kForeignRow,  // like "--- 8-- 25-": a stray, but several together are a damaged grid
  kStray,       // a title, unless it lies inside a grid, where it is a damaged row
  kRow,
  kDamagedRow,
  kPuzzle,
  kDamagedPuzzle,
};

struct Line {
  LineKind kind = LineKind::kBlank;
  std::string_view puzzle = {};     // for kPuzzle: the part of the line that spells it
  std::array<uint8_t, 9> row = {};  // for kRow
};

Line Classify(std::string_view line);

constexpr bool IsTitle(LineKind kind) {
  return kind >= LineKind::kTitle && kind <= LineKind::kStray;
}

// Whether a line could be the number of puzzles that follow it.
bool IsCount(std::string_view line);

// The cell characters in `text`, with each null counted as one.
size_t CountCells(std::string_view text);

}  // namespace ninefold::io
