#include "io/escapes.h"

#include <nlohmann/json.hpp>

#include "io/text.h"

namespace ninefold::io {
namespace {

// The length of the valid UTF-8 sequence of several bytes that starts `text`, or 0.
size_t Utf8Length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t point = lead & (0x7F >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    point = point << 6 | (next & 0x3F);
  }
  constexpr std::array<uint32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return point >= kLeast[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

char* WriteJsonEscape(char c, char* out) {
  *out++ = '\\';
  if (const size_t at = std::string_view("\"\\\n\r\t").find(c); at != std::string_view::npos) {
    *out++ = "\"\\nrt"[at];
    return out;
  }
  constexpr std::string_view kHex = "0123456789abcdef";
  return std::ranges::copy(std::array{'u', '0', '0', kHex[(c >> 4) & 15], kHex[c & 15]}, out).out;
}

bool SkipDigits(std::string_view& text) {
  const size_t count = std::ranges::find_if_not(text, IsDigit) - text.begin();
  text.remove_prefix(count);
  return count > 0;
}

bool SkipOneOf(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool IsUnsignedNumber(std::string_view text) {
  if (!SkipDigits(text)) return false;
  if (SkipOneOf(text, ".") && !SkipDigits(text)) return false;
  if (SkipOneOf(text, "eE")) {
    SkipOneOf(text, "+-");
    if (!SkipDigits(text)) return false;
  }
  return text.empty();
}

}  // namespace

char* WriteJsonString(std::string_view text, char* out) {
  *out++ = '"';
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    const char* special = FindByte(
        at, end, [](auto c) { return (c < 0x20) | (c > 0x7F) | (c == '"') | (c == '\\'); });
    out = std::copy(at, special, out);
    if (special == end) break;
    const size_t length = Utf8Length({special, end});
    out = length > 0 ? std::copy_n(special, length, out) : WriteJsonEscape(*special, out);
    at = special + std::max<size_t>(length, 1);
  }
  *out++ = '"';
  return out;
}

std::string JsonString(std::string_view text) {
  std::string quoted(6 * text.size() + 2, '\0');
  quoted.resize(WriteJsonString(text, quoted.data()) - quoted.data());
  return quoted;
}

std::string ReadJsonString(std::string_view quoted) {
  const auto value = nlohmann::json::parse(quoted, nullptr, false);
  return value.is_string() ? value.get<std::string>()
                           : std::string(quoted.substr(1, quoted.size() - 2));
}

std::optional<std::vector<std::string>> ReadJsonStrings(std::string_view array) {
  const auto value = nlohmann::json::parse(array, nullptr, false);
  const auto is_string = [](const nlohmann::json& item) { return item.is_string(); };
  if (!value.is_array() || !std::all_of(value.begin(), value.end(), is_string)) return std::nullopt;
  return value.get<std::vector<std::string>>();
}

bool IsJsonScalar(std::string_view text) {
  if (text == "true" || text == "false") return true;
  SkipOneOf(text, "-");
  return IsUnsignedNumber(text) && !(text.size() > 1 && text[0] == '0' && IsDigit(text[1]));
}

std::optional<std::string> OneLineJson(std::string_view text) {
  if (!nlohmann::json::accept(text)) return std::nullopt;
  std::string line;
  while (!text.empty()) line += Trim(TakeLine(text));  // JSON strings hold no raw line ends
  return line;
}

bool NeedsApostrophe(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) return !IsUnsignedNumber(text.substr(1));
  const size_t first = text.find_first_not_of("' ");
  if (first == std::string_view::npos) return false;
  text.remove_prefix(first);
  return SkipOneOf(text, "=+-@\t\r");
}

std::string GridWord(std::string_view text) {
  std::string quoted = JsonString(text);
  const bool safe = quoted.size() == text.size() + 2 && !text.empty() && Trim(text) == text &&
                    text.find(": ") == std::string_view::npos;
  return safe ? std::string(text) : quoted;
}

}  // namespace ninefold::io
