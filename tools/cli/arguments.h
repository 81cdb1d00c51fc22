#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <string>

#include "cli/command.h"
#include "cli/settings.h"

namespace ninefold::cli {

// Gives each option its value. Arguments that belong to no option are the settings' inputs.
absl::Status ParseArguments(std::span<const std::string> arguments,
                            const std::vector<Option>& options, bool takes_inputs,
                            Settings& settings);

}  // namespace ninefold::cli
