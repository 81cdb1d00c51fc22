// Numbers as people read them, and users' text made safe to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ninefold::report {

// "1,234,567"
std::string Grouped(uint64_t count);
// At least three significant digits and no exponent: "0.00123", "12.3", "12,345".
std::string Rounded(double value);
// "12.3%" for 0.123. Only none is "0.0%" and only all is "100.0%".
std::string Percent(double share);

// Replaces control characters, and bytes that are not UTF-8, with '?'.
std::string Printable(std::string_view text);
// Printable, and fit for the text of an HTML or SVG element.
std::string XmlText(std::string_view text);
// The terminal columns that Printable(text) takes.
size_t Width(std::string_view text);

// Printable(text) broken at spaces into lines of `width` columns. The first line starts with
// `indent` spaces and the others with `hanging`.
std::vector<std::string> Wrap(std::string_view text, size_t width, size_t indent, size_t hanging);

// Names for `paths` in tables: without their folders if that leaves them distinct.
std::vector<std::string> ShortNames(const std::vector<std::string>& paths);

}  // namespace ninefold::report
