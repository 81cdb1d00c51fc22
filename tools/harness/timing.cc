#include "harness/timing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/time/time.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

namespace ninefold::harness {
namespace {

double Now(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(now));
}

// Requests a stop when the limit's time is up or its token is stopped.
class Watchdog {
 public:
  explicit Watchdog(const Limit& limit)
      : limit_(limit),
        relay_(limit.stop, [this] { source_.request_stop(); }),
        timer_([this](const std::stop_token& done) { Watch(done); }) {}

  std::stop_token token() const { return source_.get_token(); }

  absl::Status status() const {
    if (limit_.stop.stop_requested()) return absl::CancelledError("interrupted");
    if (!source_.stop_requested()) return absl::OkStatus();
    return absl::DeadlineExceededError(absl::StrCat("a run took over ", limit_.seconds, " s"));
  }

 private:
  void Watch(const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, done, std::chrono::duration<double>(limit_.seconds), [] { return false; });
    if (!done.stop_requested()) source_.request_stop();
  }

  Limit limit_;
  std::stop_source source_;
  std::stop_callback<std::function<void()>> relay_;
  std::jthread timer_;
};

// Starts the program in a process group of its own, with none of our signal handling.
absl::StatusOr<pid_t> Spawn(Program program) {
  std::vector<char*> arguments;
  arguments.reserve(program.arguments.size() + 1);
  for (std::string& argument : program.arguments) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  constexpr int kCreate = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_addopen(&files, 0, program.standard_input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, program.standard_output.c_str(), kCreate, 0600);
  posix_spawn_file_actions_addopen(&files, 2, program.standard_error.c_str(), kCreate, 0600);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return child;
  return absl::AbortedError(absl::StrCat("cannot run ", arguments[0], ": ", std::strerror(error)));
}

// How a program ended, and the last line of its complaints.
absl::Status Crash(int ending, const std::filesystem::path& standard_error) {
  constexpr std::streamoff kTail = 200;
  std::ifstream file(standard_error, std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - kTail));
  std::string last;
  for (std::string line; std::getline(file, line);) {
    if (!absl::StripAsciiWhitespace(line).empty()) last = ": " + line;
  }
  return absl::AbortedError(WIFSIGNALED(ending)
                                ? absl::StrCat(strsignal(WTERMSIG(ending)), last)
                                : absl::StrCat("exit status ", WEXITSTATUS(ending), last));
}

}  // namespace

absl::StatusOr<Seconds> TimeCall(const std::function<void(const std::stop_token&)>& work,
                                 const Limit& limit) {
  const Watchdog watchdog(limit);
  const Seconds start = {Now(CLOCK_PROCESS_CPUTIME_ID), Now(CLOCK_MONOTONIC)};
  work(watchdog.token());
  const Seconds taken = {Now(CLOCK_PROCESS_CPUTIME_ID) - start.cpu,
                         Now(CLOCK_MONOTONIC) - start.wall};
  if (absl::Status status = watchdog.status(); !status.ok()) return status;
  return taken;
}

absl::StatusOr<Seconds> TimeProgram(const Program& program, const Limit& limit) {
  std::signal(SIGCHLD, SIG_DFL);  // if we were started with it ignored, children leave no times
  const Watchdog watchdog(limit);
  const double start = Now(CLOCK_MONOTONIC);
  const absl::StatusOr<pid_t> child = Spawn(program);
  if (!child.ok()) return child.status();

  // The child is left unreaped until after the last kill, so its number cannot have been reused.
  const auto kill_group = [&] { kill(-*child, SIGKILL); };
  {
    const std::stop_callback on_stop(watchdog.token(), kill_group);
    siginfo_t info;
    while (waitid(P_PID, *child, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
  }
  const double wall = Now(CLOCK_MONOTONIC) - start;
  kill_group();
  int ending = 0;
  rusage usage{};
  wait4(*child, &ending, 0, &usage);

  if (absl::Status status = watchdog.status(); !status.ok()) return status;
  if (ending != 0) return Crash(ending, program.standard_error);
  const absl::Duration cpu =
      absl::DurationFromTimeval(usage.ru_utime) + absl::DurationFromTimeval(usage.ru_stime);
  return Seconds{absl::ToDoubleSeconds(cpu), wall};
}

}  // namespace ninefold::harness
