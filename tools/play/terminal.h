// Borrows the terminal for a game, and gives it back as it was.
#pragma once

#include <absl/status/status.h>

#include "play/state.h"

namespace ninefold::play {

// Fails, with the reason, unless standard output is a terminal.
absl::Status CheckTerminal();

// Plays until the player quits or state.stop is requested.
absl::Status Play(State& state);

}  // namespace ninefold::play
