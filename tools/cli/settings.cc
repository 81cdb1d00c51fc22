#include "cli/settings.h"

#include <algorithm>

namespace ninefold::cli {
namespace {

constexpr uint64_t kMostThreads = 1024;

Option Incidental(Option option) {
  option.shapes_output = false;
  return option;
}

Option ShardOption(Settings& settings) {
  return {"--shard", "K/N", "Do only the Kth of N equal, consecutive slices, counting from 1",
          [&settings](std::string_view text) {
            const size_t slash = text.find('/');
            Shard shard;
            if (slash == std::string_view::npos ||
                !ParseInteger(text.substr(slash + 1), 1, UINT32_MAX, shard.count).ok() ||
                !ParseInteger(text.substr(0, slash), 1, shard.count, shard.number).ok()) {
              return absl::InvalidArgumentError("give K/N, with K from 1 to N, such as 3/8");
            }
            settings.shard = shard;
            return absl::OkStatus();
          }};
}

}  // namespace

Option SimdOption(Settings& settings) {
  Option option = Choice("--simd", "The vector instructions to use (default: the widest)",
                         simd::kTargetNames, &settings.target);
  option.set = [&settings, choose = option.set](std::string_view text) {
    absl::Status status = choose(text);
    if (!status.ok() || std::ranges::count(simd::AvailableTargets(), settings.target) > 0)
      return status;
    std::string message = "this CPU lacks " + std::string(text) + "; it has";
    for (const simd::Target target : simd::AvailableTargets())
      message.append(" ").append(simd::Name(target));
    return absl::InvalidArgumentError(message);
  };
  return Incidental(std::move(option));
}

std::vector<Option> AllOptions(const Command& command, Settings& settings) {
  std::vector<Option> options = command.options;
  const auto add = [&](Uses group, Option option) {
    const bool replaced = std::ranges::count(command.options, option.name, &Option::name) > 0;
    if ((command.uses & group) != 0 && !replaced) options.push_back(std::move(option));
  };
  add(kSeed,
      Incidental(Integer("--seed", "Makes the run repeatable (default: random, and reported)",
                         &settings.seed, 0, UINT64_MAX)));
  add(kInput, Text("--column", "NAME", "The column that holds the puzzles", &settings.column));
  add(kOutput, Incidental(Text("-o,--output", "FILE",
                               "Write here, not to standard output; .gz and .zst compress",
                               &settings.output)));
  add(kOutput, Choice("--format", "The output format (default: by the extension of -o, or tsv)",
                      io::kFormatNames, &settings.format));
  add(kFields, List("--fields", "A,B,C", "The columns to write, in order", &settings.fields, true));
  add(kFields, Flag("--no-header", "Leave out the header", &settings.no_header));
  add(kOutput, Incidental(Flag("--resume", "Carry on an interrupted run from FILE.partial",
                               &settings.resume)));
  add(kOutput, ShardOption(settings));
  add(kThreads, Incidental(Integer("--threads", "Threads to use (default: all usable cores)",
                                   &settings.threads, 1, kMostThreads)));
  add(kThreads, SimdOption(settings));
  add(kSummary, Incidental(Flag("-q,--quiet", "Show no progress and no summary", &settings.quiet)));
  add(kSummary,
      Incidental(Text("--summary", "FILE", "Write the summary as JSON", &settings.summary_path)));
  return options;
}

}  // namespace ninefold::cli
