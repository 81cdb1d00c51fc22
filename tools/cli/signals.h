#pragma once

#include <stop_token>

namespace ninefold::cli {

inline constexpr int kInterruptedStatus = 130;

// Returns a token that Ctrl-C, SIGTERM or SIGHUP stops. If the process has not ended most of a
// second later, because it is blocked on a pipe, say, it is ended. A closed pipe and a file size
// limit become errors from write(). Call it once.
std::stop_token StopOnSignals();

}  // namespace ninefold::cli
