#include "textbook/trace.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

namespace ninefold::textbook {
namespace {

constexpr std::array kEventNames = {"place", "dead_end", "undo", "solution"};

void AppendQuotedCell(std::string* out, int cell) {
  absl::StrAppend(out, "\"r", RowOf(cell) + 1, "c", ColumnOf(cell) + 1, "\"");
}

void AppendDigitList(std::string* out, DigitSet digits) {
  out->push_back('[');
  for (const int digit : digits) absl::StrAppend(out, digit == digits.lowest() ? "" : ",", digit);
  out->push_back(']');
}

}  // namespace

void AppendTraceLine(uint64_t record, const Event& event, const Search& search, std::string& out) {
  absl::StrAppend(&out, R"({"record":)", record, R"(,"event":")", kEventNames[event.kind], "\"");
  if (event.kind == Event::kSolution) {
    absl::StrAppend(&out, R"(,"grid":")", ToString(search.grid()), "\"");
  } else {
    out += R"(,"cell":)";
    AppendQuotedCell(&out, event.cell);
  }
  if (event.digit != 0) absl::StrAppend(&out, R"(,"digit":)", int{event.digit});
  absl::StrAppend(&out, R"(,"cells":[)", absl::StrJoin(search.cells(), ",", AppendQuotedCell),
                  R"(],"untried":[)", absl::StrJoin(search.untried(), ",", AppendDigitList),
                  "]}\n");
}

}  // namespace ninefold::textbook
