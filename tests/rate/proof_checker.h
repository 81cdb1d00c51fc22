// Checks a step's chains against the rules of Sudoku, sharing no logic with the finders.
#pragma once

#include <string>

#include "rate/deduction.h"

namespace ninefold::rate {

// What is wrong with the step's chains on a board with `marks`, or nothing.
std::string FaultIn(const Deduction& step, const Candidates& marks);

}  // namespace ninefold::rate
