#include "cli/help.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

namespace ninefold::cli {
namespace {

constexpr size_t kHelpWidth = 80;

// Appends `text` after `lead`, wrapped, with each line starting at the column `indent`.
void AppendWrapped(std::string lead, const std::string& text, size_t indent, std::string& help) {
  std::string line = std::move(lead);
  const auto end_line = [&] {
    absl::StrAppend(&help, absl::StripTrailingAsciiWhitespace(std::exchange(line, "")), "\n");
  };
  if (!line.empty() && line.size() + 2 > indent) end_line();
  for (const auto paragraph : absl::StrSplit(text, '\n')) {
    for (const auto word : absl::StrSplit(paragraph, ' ')) {
      if (line.size() > indent && line.size() + word.size() > kHelpWidth) end_line();
      if (line.size() < indent) line.resize(indent, ' ');
      absl::StrAppend(&line, word, " ");
    }
    end_line();
  }
}

}  // namespace

std::string ProgramHelp(const std::vector<Command>& commands) {
  std::string help =
      "Ninefold is a batch Sudoku engine.\n\nUsage: ninefold COMMAND [OPTION...] "
      "[FILE...]\n\nCommands:\n";
  for (const Command& command : commands)
    AppendWrapped("  " + command.name, command.summary, 13, help);
  return help +
         "\nExamples:\n"
         "  ninefold solve corpus.csv.zst -o solved.tsv\n"
         "  ninefold generate -n 1000 --level hard --seed 1 | ninefold stats\n\n"
         "'ninefold COMMAND --help' describes a command. 'ninefold --version' gives the\n"
         "version and the vector instructions in use.\n";
}

std::string CommandHelp(const Command& command, const std::vector<Option>& options) {
  const bool reads = (command.uses & kInput) != 0;
  std::string help;
  AppendWrapped("", command.summary + ".", 0, help);
  absl::StrAppend(&help, "\nUsage: ninefold ", command.name, " [OPTION...]",
                  reads ? " [FILE...]" : "", "\n\n");
  if (!command.details.empty()) AppendWrapped("", command.details + "\n", 0, help);
  if (reads)
    AppendWrapped("",
                  "A FILE is a path, - for standard input, or a puzzle itself. Its format and "
                  "compression are recognised.\n",
                  0, help);
  help += "Options:\n";
  for (const Option& option : options) {
    std::string text = option.help;
    if (!option.choices.empty())
      absl::StrAppend(&text, ". One of: ", absl::StrJoin(option.choices, ", "));
    if (option.required) text += " (required)";
    const std::string names = absl::StrReplaceAll(option.name, {{",", ", "}});
    AppendWrapped(
        absl::StrCat("  ", names, option.value_name.empty() ? "" : " ", option.value_name), text,
        22, help);
  }
  AppendWrapped("  -h, --help", "Show this help", 22, help);
  help += "\nExamples:\n";
  for (const Example& example : command.examples)
    absl::StrAppend(&help, "  # ", example.purpose, "\n  ", example.command, "\n");
  return help;
}

}  // namespace ninefold::cli
