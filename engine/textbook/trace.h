#pragma once

#include <cstdint>
#include <string>

#include "textbook/search.h"

namespace ninefold::textbook {

// Appends one line of JSON: the event, and both stacks as it left them, bottom first.
//
//   {"record":1,"event":"place","cell":"r1c4","digit":2,"cells":["r1c3","r1c4"],"untried":[[4],[]]}
//
// A "dead_end" has no digit, and a "solution" has "grid" in place of the cell and digit.
void AppendTraceLine(uint64_t record, const Event& event, const Search& search, std::string& out);

}  // namespace ninefold::textbook
