#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "cli/session.h"
#include "cli/version.h"

namespace ninefold::cli {
namespace {

// Text as roff shows it and a shell takes it back, with no line read as a request.
std::string Roff(const std::string& text) {
  return absl::StrCat("\\&", absl::StrReplaceAll(text, {{"\\", "\\e"},
                                                        {"-", "\\-"},
                                                        {"'", "\\(aq"},
                                                        {"\"", "\\(dq"},
                                                        {"\n\n", "\n.PP\n\\&"},
                                                        {"\n", "\n.br\n\\&"}}));
}

std::string ManualSection(const Command& command) {
  std::string page = absl::StrCat(".SS ninefold ", command.name, " [OPTION...]",
                                  (command.uses & kInput) != 0 ? " [FILE...]" : "", "\n",
                                  Roff(command.summary), ".\n");
  if (!command.details.empty()) absl::StrAppend(&page, Roff(command.details), "\n");
  Settings settings;
  for (const Option& option : AllOptions(command, settings)) {
    absl::StrAppend(&page, ".TP\n\\fB", Roff(absl::StrReplaceAll(option.name, {{",", ", "}})),
                    "\\fI ", Roff(option.value_name), "\\fR\n", Roff(option.help),
                    option.required ? " (required)" : "", "\n");
    if (option.choices.empty()) continue;
    absl::StrAppend(&page, ".br\nOne of: ", Roff(absl::StrJoin(option.choices, ", ")), "\n");
  }
  for (const Example& example : command.examples) {
    absl::StrAppend(&page, ".PP\n.EX\n", Roff("# " + example.purpose), "\n", Roff(example.command),
                    "\n.EE\n");
  }
  return page;
}

constexpr const char* kManualOpening = R"(.nh
.ad l
.SH NAME
ninefold \- a batch Sudoku engine
.SH SYNOPSIS
.B ninefold
.I COMMAND
.RI [ OPTION ...]\ [ FILE ...]
.br
.B ninefold
.RI [ COMMAND ]
.B \-\-help
.br
.B ninefold \-\-version
.SH DESCRIPTION
A batch command reads records, adds its own columns and writes them in input order, so commands
compose. A
.I FILE
is a path, \- for standard input, or a puzzle itself. Its format and compression are recognised.
Data goes to standard output, and progress and a summary to standard error.
.PP
Within a version, the same input, options and seed give the same bytes on any machine.
.SH COMMANDS
)";

constexpr const char* kManualClosing = R"(.SH EXIT STATUS
.TP
.B 0
Done. An unsolvable puzzle is a result, not an error.
.TP
.B 1
Done and the output kept, but with a reported shortfall, such as malformed records.
.TP
.B 2
Could not finish: a fault in the usage, the input or the output.
.TP
.B 130
Interrupted.
)";

absl::Status RunManual(Session& /*session*/) {
  std::string page =
      absl::StrCat(R"(.TH NINEFOLD 1 "" "ninefold )", Version(), "\"\n", kManualOpening);
  for (const Command& command : AllCommands()) page += ManualSection(command);
  return Session::WriteFile("-", page + kManualClosing);
}

}  // namespace

Command ManualCommand() {
  return {
      .summary = "Write the man page",
      .examples = {{"ninefold manual | man -l -", "Read it without installing it"}},
      .uses = 0,
      .run = RunManual,
  };
}

}  // namespace ninefold::cli
