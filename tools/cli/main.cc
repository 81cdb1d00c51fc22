#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <exception>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/session.h"
#include "cli/signals.h"
#include "cli/version.h"

namespace ninefold::cli {
namespace {

int Refuse(absl::string_view message) {
  Console().Print(absl::StrCat("ninefold: ", message));
  return kFailedStatus;
}

int Show(const std::string& text) {
  const absl::Status status = Session::WriteFile("-", text);
  return status.ok() ? 0 : Refuse(status.message());
}

// Whether a flag comes before any "--".
bool HasFlag(std::span<const std::string> arguments, std::string_view flag) {
  return std::ranges::find(arguments, flag) < std::ranges::find(arguments, "--");
}

bool AsksForHelp(std::span<const std::string> arguments) {
  return HasFlag(arguments, "--help") || HasFlag(arguments, "-h");
}

int ShowVersion(std::span<const std::string> arguments) {
  Settings settings;
  bool asked = false;
  const absl::Status status = ParseArguments(
      arguments, {Flag("--version", "", &asked), SimdOption(settings)}, true, settings);
  if (!status.ok()) return Refuse(status.message());
  return Show("ninefold " + Version() + " (" + std::string(simd::Name(settings.target)) + ")\n");
}

int RunCommand(const Command& command, std::span<const std::string> arguments, bool help) {
  Settings settings;
  settings.command = command.name;
  const std::vector<Option> options = AllOptions(command, settings);
  if (help) return Show(CommandHelp(command, options));
  const bool reads = (command.uses & kInput) != 0;
  if (const absl::Status status = ParseArguments(arguments, options, reads, settings);
      !status.ok()) {
    return Refuse(absl::StrCat(status.message(), " (see 'ninefold ", command.name, " --help')"));
  }
  settings.named_inputs = !settings.inputs.empty();
  if (reads && !settings.named_inputs) settings.inputs = {"-"};
  absl::StatusOr<Session> session =
      Session::Start(std::move(settings), (command.uses & kSeed) != 0, StopOnSignals());
  if (!session.ok()) return Refuse(session.status().message());
  return session->Close(command.run(*session));
}

int Main(std::span<const std::string> arguments) {
  if (HasFlag(arguments, "--version")) return ShowVersion(arguments);
  const std::vector<Command> commands = AllCommands();
  if (arguments.empty()) {
    std::fputs(ProgramHelp(commands).c_str(), stderr);
    return kFailedStatus;
  }
  const bool help = arguments[0] == "help" || AsksForHelp(arguments);
  if (arguments[0] == "help") arguments = arguments.subspan(1);
  if (arguments.empty() || AsksForHelp(arguments.first(1))) return Show(ProgramHelp(commands));
  const auto command = std::ranges::find(commands, arguments[0], &Command::name);
  if (command == commands.end())
    return Refuse("there is no command '" + arguments[0] + "' (see 'ninefold --help')");
  return RunCommand(*command, arguments.subspan(1), help);
}

}  // namespace
}  // namespace ninefold::cli

int main(int count, char** words) {
  // A closed standard stream must stay unusable, and not become the next file that is opened.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  try {
    return ninefold::cli::Main(std::vector<std::string>(words + 1, words + count));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ninefold: %s\n", error.what());
    return ninefold::cli::kFailedStatus;
  }
}
