#include "cli/command.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ninefold::cli {
namespace {

absl::Status NotA(std::string_view text, const std::string& wanted) {
  return absl::InvalidArgumentError(absl::StrCat("'", std::string(text), "' is not ", wanted));
}

}  // namespace

Option Flag(std::string name, std::string help, bool* value) {
  return {std::move(name), "", std::move(help), [value](std::string_view) {
            *value = true;
            return absl::OkStatus();
          }};
}

absl::Status ParseInteger(std::string_view text, uint64_t least, uint64_t most, uint64_t& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) {
    return absl::OkStatus();
  }
  return NotA(text, absl::StrCat("a whole number from ", least, " to ", most));
}

Option Real(std::string name, std::string value_name, std::string help,
            std::optional<double>* value) {
  return {
      std::move(name), std::move(value_name), std::move(help), [value](std::string_view text) {
        double number = 0;
        if (!absl::SimpleAtod(std::string(text), &number) || !std::isfinite(number) || number < 0) {
          return NotA(text, "a number of 0 or more");
        }
        *value = number;
        return absl::OkStatus();
      }};
}

Option Text(std::string name, std::string value_name, std::string help, std::string* value) {
  return {std::move(name), std::move(value_name), std::move(help), [value](std::string_view text) {
            *value = text;
            return text.empty() ? absl::InvalidArgumentError("the value is empty")
                                : absl::OkStatus();
          }};
}

Option List(std::string name, std::string value_name, std::string help,
            std::vector<std::string>* values, bool split) {
  Option option = {std::move(name), std::move(value_name), std::move(help),
                   [=](std::string_view typed) {
                     const std::string text(typed);
                     if (!split) {
                       values->push_back(text);
                       return absl::OkStatus();
                     }
                     for (const auto part : absl::StrSplit(text, ','))
                       values->emplace_back(absl::StripAsciiWhitespace(part));
                     return absl::OkStatus();
                   }};
  option.repeats = true;
  return option;
}

Option ChoiceByPosition(std::string name, std::string help, std::span<const std::string_view> names,
                        std::function<void(int)> set) {
  const std::vector<std::string> choices(names.begin(), names.end());
  return {std::move(name), "NAME", std::move(help),
          [choices, set = std::move(set)](std::string_view text) {
            const auto found = std::ranges::find(choices, text);
            if (found == choices.end()) return NotA(text, "one of " + absl::StrJoin(choices, ", "));
            set(static_cast<int>(found - choices.begin()));
            return absl::OkStatus();
          },
          choices};
}

}  // namespace ninefold::cli
