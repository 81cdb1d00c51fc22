#include "report/words.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cwchar>
#include <cwctype>
#include <set>

namespace ninefold::report {
namespace {

struct ShownText {
  std::string text;
  size_t width = 0;
};

ShownText Show(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  ShownText shown;
  while (!text.empty()) {
    wchar_t character = 0;
    std::mbstate_t state{};
    const size_t bytes = std::mbrtowc(&character, text.data(), text.size(), &state);
    const bool good = bytes <= text.size() && std::iswprint(character) != 0;
    shown.text += good ? text.substr(0, bytes) : "?";
    shown.width += good ? wcwidth(character) : 1;
    text.remove_prefix(good ? bytes : 1);
  }
  uselocale(before);
  return shown;
}

}  // namespace

std::string Grouped(uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return absl::StrFormat("%s,%03d", Grouped(count / 1000), count % 1000);
}

std::string Rounded(double value) {
  if (value <= 0) return "0";
  if (value >= 100) return Grouped(std::llround(value));
  return absl::StrFormat("%.*f", 2 - static_cast<int>(std::floor(std::log10(value))), value);
}

std::string Percent(double share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return absl::StrFormat("%.1f%%", 100 * share);
}

std::string Printable(std::string_view text) { return Show(text).text; }

std::string XmlText(std::string_view text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

size_t Width(std::string_view text) { return Show(text).width; }

std::vector<std::string> Wrap(std::string_view text, size_t width, size_t indent, size_t hanging) {
  const std::vector<std::string> words = absl::StrSplit(Printable(text), ' ', absl::SkipEmpty());
  std::vector<std::string> lines;
  for (const std::string& word : words) {
    if (lines.empty() || Width(lines.back()) + 1 + Width(word) > width) {
      lines.push_back(std::string(lines.empty() ? indent : hanging, ' ') + word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

std::vector<std::string> ShortNames(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths) {
    names.push_back(path == "-" ? "standard input" : path.substr(path.rfind('/') + 1));
  }
  return std::set(names.begin(), names.end()).size() == names.size() ? names : paths;
}

}  // namespace ninefold::report
