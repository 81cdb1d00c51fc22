// Deductions in plain words, with r1c1 notation.
#pragma once

#include <string>
#include <vector>

#include "rate/deduction.h"

namespace ninefold::rate {

std::string CellName(int cell);  // "r1c1"
std::string UnitName(int unit);  // "row 1", "column 1" or "box 1"

// Why the step holds, in a sentence or two. It leaves the chains to SpellChains.
std::string Reason(const Deduction& step);
// What the step does: "Place 5 in r1c2." or "Remove 5 from r1c2 and r1c3."
std::string Effect(const Deduction& step);
// A line for each statement of each chain, with inner chains indented. None for a pattern.
std::vector<std::string> SpellChains(const Deduction& step);

}  // namespace ninefold::rate
