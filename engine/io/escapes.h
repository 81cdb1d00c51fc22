// How text is disguised in the formats that Ninefold both writes and reads.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ninefold::io {

// Needs room for six times the text and two quotes. Returns the end. A byte that is not part of
// valid UTF-8 is taken as Latin-1.
char* WriteJsonString(std::string_view text, char* out);
std::string JsonString(std::string_view text);
// `quoted` includes its quotes. A string with a bad escape keeps its backslashes.
std::string ReadJsonString(std::string_view quoted);
std::optional<std::vector<std::string>> ReadJsonStrings(std::string_view array);
// A number, true or false.
bool IsJsonScalar(std::string_view text);
// An array or object on one line, or nothing if it is not valid JSON.
std::optional<std::string> OneLineJson(std::string_view text);

// Whether CSV puts an apostrophe before `text`: a spreadsheet would run it as a formula, or it
// could be mistaken for such a text that has its apostrophe already.
bool NeedsApostrophe(std::string_view text);

// The grid format names its columns in a first line that starts like this.
inline constexpr std::string_view kGridColumnsPrefix = "# columns after each grid: ";
// A name or value in the grid format: as it is if that is safe, and otherwise a JSON string.
std::string GridWord(std::string_view text);

}  // namespace ninefold::io
