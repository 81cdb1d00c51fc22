// How a command declares itself. Parsing, help, the man page and completions all derive from this.
//
// commands/NAME.cc defines `Command NameCommand()`, and command_list.cc gives it its name.
#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ninefold::cli {

class Session;

struct Option {
  std::string name;        // such as "--limit" or "-o,--output"
  std::string value_name;  // such as "N"; empty for a flag; "FILE" and "DIR" complete as paths
  std::string help;
  // Takes the value as typed. An error's message is shown after the option's name.
  std::function<absl::Status(std::string_view)> set;
  std::vector<std::string> choices = {};
  bool repeats = false;
  bool required = false;
  bool shapes_output = true;  // whether a resumed run must repeat it
};

// The groups of shared options.
enum Uses : unsigned {
  kInput = 1,     // FILE..., --column
  kOutput = 2,    // -o, --format, --resume, --shard
  kFields = 4,    // --fields, --no-header
  kSeed = 8,      // --seed
  kThreads = 16,  // --threads, --simd
  kSummary = 32,  // --quiet, --summary
  kRecordsToRows = kInput | kOutput | kFields | kThreads | kSummary,
};

struct Example {
  std::string command;  // all of it, such as "ninefold solve puzzles.txt"
  std::string purpose;
};

struct Command {
  std::string summary;  // one line
  std::string details = {};
  std::vector<Example> examples = {};
  unsigned uses = kRecordsToRows;
  std::vector<Option> options = {};
  // An error ends the program with status 2, or 130 after Ctrl-C.
  std::function<absl::Status(Session&)> run = {};
  std::string name = {};  // set from the file's name
};

// Every command, in alphabetical order, with only its own options.
std::vector<Command> AllCommands();

// Each option below stores its value through a pointer that must outlive it. The pointer may be to
// a std::optional. State any default in the help.

Option Flag(std::string name, std::string help, bool* value);

// Decimal digits only, so that 010 is ten and -1 is refused.
absl::Status ParseInteger(std::string_view text, uint64_t least, uint64_t most, uint64_t& value);

template <typename T>
Option Integer(std::string name, std::string help, T* value, uint64_t least, uint64_t most) {
  return {std::move(name), "N", std::move(help), [=](std::string_view text) {
            uint64_t number = 0;
            absl::Status status = ParseInteger(text, least, most, number);
            if (status.ok()) *value = number;
            return status;
          }};
}

// A finite number that is not negative.
Option Real(std::string name, std::string value_name, std::string help,
            std::optional<double>* value);

Option Text(std::string name, std::string value_name, std::string help, std::string* value);

// May be given many times. With `split`, each value is also a list separated by commas.
Option List(std::string name, std::string value_name, std::string help,
            std::vector<std::string>* values, bool split = false);

Option ChoiceByPosition(std::string name, std::string help, std::span<const std::string_view> names,
                        std::function<void(int)> set);

// One of `names`, stored as the enumerator at its position.
template <typename Enum>
Option Choice(std::string name, std::string help, std::span<const std::string_view> names,
              Enum* value) {
  return ChoiceByPosition(std::move(name), std::move(help), names,
                          [value](int position) { *value = static_cast<Enum>(position); });
}
template <typename Enum>
Option Choice(std::string name, std::string help, std::span<const std::string_view> names,
              std::optional<Enum>* value) {
  return ChoiceByPosition(std::move(name), std::move(help), names,
                          [value](int position) { *value = static_cast<Enum>(position); });
}

inline Option Required(Option option) {
  option.required = true;
  return option;
}

}  // namespace ninefold::cli
