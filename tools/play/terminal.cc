#include "play/terminal.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <curses.h>
#include <unistd.h>

#include <chrono>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "play/draw.h"

namespace ninefold::play {
namespace {

constexpr int kFrameMilliseconds = 40;

// The program itself turns Ctrl-C, SIGTERM and SIGHUP into a stop request, and ncurses sees to
// Ctrl-Z.
void RestoreTerminalOnFatalSignals() {
  struct sigaction action {};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int number) {
    endwin();
    raise(number);
  };
  for (const int number : {SIGQUIT, SIGABRT, SIGSEGV}) sigaction(number, &action, nullptr);
}

std::optional<int> ReadKey() {
  switch (const int key = getch()) {
    case KEY_UP:
      return kUp;
    case KEY_DOWN:
      return kDown;
    case KEY_LEFT:
      return kLeft;
    case KEY_RIGHT:
      return kRight;
    case KEY_PPAGE:
      return kPageUp;
    case KEY_NPAGE:
      return kPageDown;
    case KEY_DC:
    case KEY_BACKSPACE:
    case '\b':
    case '\x7f':
      return kDelete;
    default:
      return key >= 0 && key < kUp ? std::optional(key) : std::nullopt;
  }
}

void PlayFrames(State& state) {
  auto then = std::chrono::steady_clock::now();
  while (!state.quit && !state.stop.stop_requested()) {
    Draw(state);
    timeout(state.bot && state.bot->rushing() ? 0 : kFrameMilliseconds);
    const std::optional<int> key = ReadKey();
    const auto now = std::chrono::steady_clock::now();
    state.Tick(std::chrono::duration<double>(now - then).count());
    then = now;
    if (key == 'h' && !state.bot) {  // a step of the hardest puzzles takes seconds to find
      state.message = {"Thinking..."};
      Draw(state);
    }
    if (key) state.Press(*key);
  }
}

}  // namespace

absl::Status CheckTerminal() {
  if (isatty(STDOUT_FILENO) != 0) return absl::OkStatus();
  return absl::FailedPreconditionError("the game needs a terminal, and standard output is not one");
}

absl::Status Play(State& state) {
  // The puzzle may have come down a pipe.
  FILE* keyboard = isatty(STDIN_FILENO) != 0 ? stdin : std::fopen("/dev/tty", "r");
  if (keyboard == nullptr) return absl::FailedPreconditionError("no terminal to read keys from");
  std::setlocale(LC_CTYPE, "");
  // These may be stale, and ncurses would trust them over the terminal.
  unsetenv("LINES");
  unsetenv("COLUMNS");
  SCREEN* screen = newterm(nullptr, stdout, keyboard);
  const absl::Cleanup restore = [&] {
    if (screen != nullptr) endwin();
    if (keyboard != stdin) std::fclose(keyboard);
  };
  if (screen == nullptr || tigetstr("cup") == nullptr) {
    return absl::FailedPreconditionError("TERM does not name a terminal that can show the game");
  }
  if (COLS < kScreenColumns || LINES < kScreenRows) {
    return absl::FailedPreconditionError(absl::StrCat("the terminal is too small: it is ", COLS,
                                                      "x", LINES, " and the game needs ",
                                                      kScreenColumns, "x", kScreenRows));
  }
  RestoreTerminalOnFatalSignals();
  cbreak();
  noecho();
  keypad(stdscr, true);
  set_escdelay(50);
  curs_set(0);
  ChooseColours();
  PlayFrames(state);
  return absl::OkStatus();
}

}  // namespace ninefold::play
