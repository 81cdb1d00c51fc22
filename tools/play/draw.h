// The game on an ncurses screen.
#pragma once

#include "play/state.h"

namespace ninefold::play {

inline constexpr int kScreenColumns = 80;
inline constexpr int kScreenRows = 24;

void ChooseColours();
void Draw(const State& state);

}  // namespace ninefold::play
