#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "cli/session.h"

namespace ninefold::cli {
namespace {

enum class Shell : uint8_t { kBash, kZsh };
constexpr std::array<std::string_view, 2> kShellNames = {"bash", "zsh"};

// Only their declarations are of use: what they would store into is gone.
std::vector<Option> OptionsToComplete(const Command& command) {
  Settings settings;
  std::vector<Option> options = AllOptions(command, settings);
  options.push_back({"-h,--help", "", "Show help", {}});
  return options;
}

std::string BashValue(const Option& option) {
  if (option.value_name == "FILE") return "compopt -o default";
  if (option.value_name == "DIR") return "compopt -o dirnames";
  return absl::StrCat("words='", absl::StrJoin(option.choices, " "), "'");
}

std::string BashCase(const Command& command) {
  std::string text = "    " + command.name + ")\n      case $previous in\n";
  std::string names;
  for (const Option& option : OptionsToComplete(command)) {
    absl::StrAppend(&names, absl::StrReplaceAll(option.name, {{",", " "}}), " ");
    if (option.value_name.empty()) continue;
    absl::StrAppend(&text, "        ", absl::StrReplaceAll(option.name, {{",", "|"}}), ") ",
                    BashValue(option), " ;;\n");
  }
  absl::StrAppend(&text, "        *) words='", names, "'",
                  (command.uses & kInput) != 0
                      ? "; [[ $current == -* ]] || { words=; compopt -o default; }"
                      : "");
  return text + " ;;\n      esac ;;\n";
}

std::string BashCompletions(const std::vector<Command>& commands) {
  std::string cases;
  std::string names;
  for (const Command& command : commands) {
    cases += BashCase(command);
    names += command.name + " ";
  }
  return absl::StrCat(R"sh(_ninefold() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
  # Bash splits --option=value at the sign.
  [[ $current != = ]] || current=
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD-2]}
  if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
    words=')sh",
                      names, "--help --version'\n  else case ${COMP_WORDS[1]} in\n", cases,
                      R"sh(  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -F _ninefold ninefold
)sh");
}

// For use within single quotes, in a specification whose parts end at brackets and colons.
std::string ZshText(const std::string& text) {
  return absl::StrReplaceAll(
      text,
      {{"'", "'\\''"}, {"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}, {"\n", " "}});
}

std::string ZshValue(const Option& option) {
  if (option.value_name.empty()) return "";
  const std::string label = absl::StrCat(":", ZshText(option.value_name), ":");
  if (option.value_name == "FILE") return label + "_files";
  if (option.value_name == "DIR") return label + "_files -/";
  return option.choices.empty() ? label + " "
                                : label + "(" + absl::StrJoin(option.choices, " ") + ")";
}

std::string ZshCase(const Command& command) {
  std::string text = "  " + command.name + ") _arguments -S";
  for (const Option& option : OptionsToComplete(command)) {
    for (const absl::string_view name : absl::StrSplit(option.name, ',')) {
      const char* joiner = option.value_name.empty() ? "" : name[1] == '-' ? "=" : "+";
      absl::StrAppend(&text, " \\\n    '", option.repeats ? "*" : "", name, joiner, "[",
                      ZshText(option.help), "]", ZshValue(option), "'");
    }
  }
  return text + ((command.uses & kInput) != 0 ? " \\\n    '*:file:_files'" : "") + " ;;\n";
}

std::string ZshCompletions(const std::vector<Command>& commands) {
  std::string cases;
  std::string names;
  for (const Command& command : commands) {
    cases += ZshCase(command);
    absl::StrAppend(&names, "    '", command.name, ":", ZshText(command.summary), "'\n");
  }
  return absl::StrCat("#compdef ninefold\n\nif ((CURRENT == 2)); then\n  local names=(\n", names,
                      R"sh(  )
  _describe command names || compadd -- --help --version
  return
fi
shift words
((CURRENT--))
case $words[1] in
)sh",
                      cases, "esac\n");
}

}  // namespace

Command CompletionsCommand() {
  auto shell = std::make_shared<Shell>(Shell::kBash);
  return {
      .summary = "Write a script that completes commands and options in a shell",
      .examples = {{"source <(ninefold completions --shell bash)", "For this session of bash"}},
      .uses = 0,
      .options = {Choice("--shell", "The shell (default: bash)", kShellNames, shell.get())},
      .run =
          [shell](Session& /*session*/) {
            const auto write = *shell == Shell::kBash ? BashCompletions : ZshCompletions;
            return Session::WriteFile("-", write(AllCommands()));
          },
  };
}

}  // namespace ninefold::cli
