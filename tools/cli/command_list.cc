#include "cli/command.h"

namespace ninefold::cli {

#define NINEFOLD_COMMAND(name, function) Command function();
#include "command_list.inc"
#undef NINEFOLD_COMMAND

std::vector<Command> AllCommands() {
  std::vector<Command> commands;
#define NINEFOLD_COMMAND(word, function) commands.emplace_back(function()).name = (word);
#include "command_list.inc"
#undef NINEFOLD_COMMAND
  return commands;
}

}  // namespace ninefold::cli
