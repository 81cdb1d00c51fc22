// All that is on the screen, and what each key does to it. Nothing here knows of a terminal.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "play/bot.h"
#include "play/game.h"

namespace ninefold::play {

// Keys that are not characters.
enum Key : int { kUp = 256, kDown, kLeft, kRight, kDelete, kPageUp, kPageDown };
inline constexpr int kEscape = 27;

struct State {
  Game game;
  std::string title{};
  std::stop_token stop{};

  int cursor = 0;
  bool pencil = false;
  double seconds = 0;  // stands still once solved, and while the bot plays
  // These outlast moving, paging and pencilling, so that a hint can be followed on the board.
  std::vector<std::string> message{};
  int page = 0;  // of the message; it wraps round
  CellSet flagged{};
  std::optional<Bot> bot{};  // it has its own copy of the board
  bool quit = false;

  void Press(int key);
  void Tick(double elapsed);

 private:
  bool KeepsMessage(int key) const;
  void PressInGame(int key);
  void PressInBot(int key, Bot& watched);
  void Write(int digit);
  void Check();
  void ShowHint();
};

}  // namespace ninefold::play
