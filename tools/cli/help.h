#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace ninefold::cli {

std::string ProgramHelp(const std::vector<Command>& commands);
// `options` are all of the command's, the shared ones included.
std::string CommandHelp(const Command& command, const std::vector<Option>& options);

}  // namespace ninefold::cli
