#include "cli/command.h"

namespace ninefold::cli {

// Each is defined in its own file in commands/.
Command SolveCommand();
Command CountCommand();
Command VerifyCommand();
Command ConvertCommand();
Command RateCommand();
Command ExplainCommand();
Command GenerateCommand();
Command MinimizeCommand();
Command CanonCommand();
Command DedupeCommand();
Command AugmentCommand();
Command NeighborsCommand();
Command StatsCommand();
Command PrintCommand();
Command BenchCommand();
Command PlayCommand();
Command ManualCommand();
Command CompletionsCommand();

std::vector<Command> AllCommands() {
  const auto named = [](const char* name, Command command) {
    command.name = name;
    return command;
  };
  return {
      named("solve", SolveCommand()),       named("count", CountCommand()),
      named("verify", VerifyCommand()),     named("convert", ConvertCommand()),
      named("rate", RateCommand()),         named("explain", ExplainCommand()),
      named("generate", GenerateCommand()), named("minimize", MinimizeCommand()),
      named("canon", CanonCommand()),       named("dedupe", DedupeCommand()),
      named("augment", AugmentCommand()),   named("neighbors", NeighborsCommand()),
      named("stats", StatsCommand()),       named("print", PrintCommand()),
      named("bench", BenchCommand()),       named("play", PlayCommand()),
      named("manual", ManualCommand()),     named("completions", CompletionsCommand()),
  };
}

}  // namespace ninefold::cli
