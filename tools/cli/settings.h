// The options that commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "io/format.h"
#include "simd/target.h"

namespace ninefold::cli {

struct Shard {
  uint64_t number = 1;  // from 1
  uint64_t count = 1;
};

struct Settings {
  std::vector<std::string> inputs;  // "-" if the user named none
  bool named_inputs = false;
  std::vector<std::string> other_inputs;  // files that the command opened besides
  std::string column;
  std::string output;  // empty for standard output
  std::optional<io::Format> format;
  bool resume = false;
  std::optional<Shard> shard;
  std::vector<std::string> fields;
  bool no_header = false;
  std::optional<uint64_t> seed;
  std::optional<int> threads;
  simd::Target target = simd::BestTarget();
  bool quiet = false;
  std::string summary_path;

  // The command and those of its options that shape the output, as typed.
  std::string command;
  std::vector<std::string> shaping_options;
};

Option SimdOption(Settings& settings);

// The command's own options, then the shared ones that it uses, which store into `settings`.
// One of its own replaces a shared one of the same name.
std::vector<Option> AllOptions(const Command& command, Settings& settings);

}  // namespace ninefold::cli
