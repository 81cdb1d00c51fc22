#include "cli/signals.h"

#include <unistd.h>

#include <fcntl.h>
#include <array>
#include <csignal>
#include <thread>

namespace ninefold::cli {
namespace {

// A signal handler can do little but write to a pipe, and has no other way to find it.
int signal_pipe = -1;

// Handlers, unlike ignored or blocked signals, are not inherited by programs that this one starts.
void Handle(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  if (signal == SIGHUP && action.sa_handler == SIG_IGN) return;  // under nohup
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

std::stop_token StopOnSignals() {
  std::stop_source source;
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return source.get_token();
  signal_pipe = ends[1];
  std::thread([source, from = ends[0]]() mutable {
    char byte = 0;
    if (read(from, &byte, 1) != 1) return;
    source.request_stop();
    std::this_thread::sleep_for(std::chrono::milliseconds(800));
    _exit(kInterruptedStatus);
  }).detach();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Handle(signal, [](int) { [[maybe_unused]] const ssize_t written = write(signal_pipe, "", 1); });
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) Handle(signal, [](int) {});
  return source.get_token();
}

}  // namespace ninefold::cli
