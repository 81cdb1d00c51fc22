#pragma once

#include "board/grid.h"

namespace ninefold {

// How many of the puzzle's blanks `answer` fills as `solution` does.
inline int BlanksRight(const Grid& answer, const Grid& puzzle, const Grid& solution) {
  uint8_t right = 0;  // a byte, so that the loop vectorises without widening
  for (int cell = 0; cell < kCells; ++cell) {
    right += static_cast<uint8_t>(puzzle[cell] == 0) & (answer[cell] == solution[cell] ? 1 : 0);
  }
  return right;
}

}  // namespace ninefold
