#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "io/status.h"

namespace ninefold::cli {

absl::Status ParseArguments(std::span<const std::string> arguments,
                            const std::vector<Option>& options, bool takes_inputs,
                            Settings& settings) {
  CLI::App app;
  app.set_help_flag();
  std::vector<CLI::Option*> parsed;
  for (const Option& option : options) {
    CLI::Option* added = option.value_name.empty()
                             ? app.add_flag(option.name)->disable_flag_override()
                             : app.add_option(option.name);
    added->required(option.required)->take_all();
    parsed.push_back(added);
  }
  // As extras, inputs are left alone; CLI11 would split a value that is written as [a,b].
  app.allow_extras();
  const auto dashes = std::ranges::find(arguments, "--");
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), arguments.rend()));
  } catch (const CLI::Error& error) {
    return absl::InvalidArgumentError(error.what());
  }
  settings.inputs = app.remaining();
  for (const std::string& input : settings.inputs) {
    if (input.size() > 1 && input[0] == '-')
      return absl::InvalidArgumentError("unknown option " + input);
  }
  if (dashes != arguments.end())
    settings.inputs.insert(settings.inputs.end(), dashes + 1, arguments.end());
  if (!takes_inputs && !settings.inputs.empty()) {
    return absl::InvalidArgumentError("unexpected argument " + settings.inputs.front());
  }
  for (size_t at = 0; at < options.size(); ++at) {
    const Option& option = options[at];
    const std::string name = parsed[at]->get_name();
    if (parsed[at]->count() > 1 && !option.repeats && !option.value_name.empty()) {
      return absl::InvalidArgumentError(name + " is given more than once");
    }
    for (const std::string& value : parsed[at]->results()) {
      NINEFOLD_RETURN_IF_ERROR(io::About(name, option.set(value)));
      if (!option.shapes_output) continue;
      settings.shaping_options.push_back(name);
      if (!option.value_name.empty()) settings.shaping_options.push_back(value);
    }
  }
  return absl::OkStatus();
}

}  // namespace ninefold::cli
