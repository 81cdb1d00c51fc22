#include "harness/entrant.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

namespace ninefold::harness {
namespace {

// Nothing if a quote is left open.
std::optional<std::vector<std::string>> SplitCommand(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    const bool gap = quote == 0 && absl::ascii_isspace(c);
    if (!gap && !in_word) words.emplace_back();
    in_word = !gap;
    if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else if (!gap) {
      words.back() += c;
    }
  }
  if (quote != 0) return std::nullopt;
  return words;
}

}  // namespace

Entrant Kernel(simd::Target target, int threads) {
  std::string name = "ninefold " + std::string(simd::Name(target));
  if (threads > 1) absl::StrAppend(&name, ", ", threads, " threads");
  return {.name = name, .target = target, .threads = threads};
}

Entrant Textbook(textbook::Method method) {
  return {.name = std::string(Name(method)), .method = method};
}

absl::StatusOr<Entrant> Peer(const std::string& text, bool only_counts) {
  const size_t equals = text.find('=');
  const auto command = SplitCommand(text.substr(equals + 1));
  if (!command) return absl::InvalidArgumentError("a quote is not closed in the peer " + text);
  if (equals == 0 || equals == std::string::npos || command->empty()) {
    return absl::InvalidArgumentError("a peer is written 'NAME=COMMAND {in} {out}', not " + text);
  }
  return Entrant{.name = text.substr(0, equals), .command = *command, .only_counts = only_counts};
}

}  // namespace ninefold::harness
