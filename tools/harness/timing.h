// One timed run of a function or of a program.
//
// A run that fails says how in its status code: kDeadlineExceeded if it timed out, kAborted if it
// crashed or could not start, and kCancelled if the user stopped it.
#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace ninefold::harness {

struct Seconds {
  double cpu = 0;  // user and system, over all threads
  double wall = 0;
};

struct Limit {
  double seconds = 0;
  std::stop_token stop{};
};

// `work` must return soon after its token asks it to.
absl::StatusOr<Seconds> TimeCall(const std::function<void(const std::stop_token&)>& work,
                                 const Limit& limit);

struct Program {
  std::vector<std::string> arguments;
  std::filesystem::path standard_input;
  std::filesystem::path standard_output;
  std::filesystem::path standard_error;
};

// Times a whole process, with the children that it waits for. No shell is involved, and nothing in
// its process group outlives the call.
absl::StatusOr<Seconds> TimeProgram(const Program& program, const Limit& limit);

}  // namespace ninefold::harness
