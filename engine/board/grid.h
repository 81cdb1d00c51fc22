// Whole boards, as digits or as candidates, and the rules of Sudoku on them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "board/digit_set.h"
#include "board/units.h"
#include "ninefold/types.h"

namespace ninefold {

// The digits still possible in each cell: a pencilmark puzzle.
using Candidates = std::array<DigitSet, kCells>;

// A clue allows its digit and a blank allows all nine. Nothing is eliminated.
Candidates ToCandidates(const Grid& grid);
// The cells with exactly one candidate, as clues.
Grid SinglesOf(const Candidates& candidates);

int CountClues(const Grid& grid);
CellSet ClueCells(const Grid& grid);

// Whether some unit holds a digit twice.
bool HasClash(const Grid& grid);
// Whether `answer` is full, obeys the rules and agrees with the puzzle.
bool Solves(const Grid& answer, const Grid& puzzle);
bool Solves(const Grid& answer, const Candidates& puzzle);

// 81 characters, with '.' for a blank.
std::string ToString(const Grid& grid);
// Accepts exactly 81 digits and dots. Files go through io/, which accepts much more.
std::optional<Grid> ParseGrid(std::string_view text);

}  // namespace ninefold
