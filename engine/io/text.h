// Scanning text, 16 bytes at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "board/plain_grid.h"

namespace ninefold::io {

// The first byte that passes `test`, or `end`. The test is given both vectors and single bytes.
template <typename Test>
const char* FindByte(const char* at, const char* end, Test test) {
  static_assert(std::endian::native == std::endian::little);
  for (; end - at >= 16; at += 16) {
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(test(LoadBytes(at)));
    if ((halves[0] | halves[1]) == 0) continue;
    return at +
           (halves[0] != 0 ? std::countr_zero(halves[0]) : 64 + std::countr_zero(halves[1])) / 8;
  }
  while (at < end && !test(static_cast<uint8_t>(*at))) ++at;
  return at;
}

inline bool IsBlankGrid(const Grid& grid) {
  if (grid[0] != 0) return false;
  return grid == Grid{};
}

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool IsLineEnd(char c) { return c == '\n' || c == '\r'; }
constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

inline const char* FindLineEnd(const char* at, const char* end) {
  return FindByte(at, end, [](auto c) { return (c == '\n') | (c == '\r'); });
}

// Steps over the line end at `at`: LF, CR, CRLF, or the CRCRLF of a twice converted file.
inline const char* SkipLineEnd(const char* at, const char* end) {
  if (at == end) return at;
  if (*at == '\n') return at + 1;
  if (end - at > 1 && at[1] == '\n') return at + 2;
  return end - at > 2 && at[1] == '\r' && at[2] == '\n' ? at + 3 : at + 1;
}

// Removes the first line from `text` and returns it, without its line end.
inline std::string_view TakeLine(std::string_view& text) {
  const char* end = text.data() + text.size();
  const std::string_view line(text.data(), FindLineEnd(text.data(), end));
  text = {SkipLineEnd(line.data() + line.size(), end), end};
  return line;
}

// The part of `text` whose lines have certainly ended, whatever follows it.
inline std::string_view WholeLines(std::string_view text) {
  for (int undecided = 0; undecided < 2 && text.ends_with('\r'); ++undecided) text.remove_suffix(1);
  while (!text.empty() && !IsLineEnd(text.back())) text.remove_suffix(1);
  return text;
}

inline uint32_t CountLineEnds(std::string_view text) {
  uint32_t count = 0;
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); (at = FindLineEnd(at, end)) != end; ++count) {
    at = SkipLineEnd(at, end);
  }
  return count;
}

inline std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool IsFieldGap(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }

inline std::string_view TrimGaps(std::string_view text) {
  while (!text.empty() && IsFieldGap(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsFieldGap(text.back())) text.remove_suffix(1);
  return text;
}

// Both texts, with a space between them.
inline std::string Joined(std::string_view first, std::string_view second) {
  std::string both(first.size() + 1 + second.size(), ' ');
  first.copy(both.data(), first.size());
  second.copy(&both[first.size() + 1], second.size());
  return both;
}

inline bool SameIgnoringCase(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return IsLetter(c) ? c | 0x20 : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

}  // namespace ninefold::io
