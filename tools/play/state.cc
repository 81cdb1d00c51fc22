#include "play/state.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

namespace ninefold::play {
namespace {

int Moved(int cell, int key) {
  const int down = (key == kDown ? 1 : 0) - (key == kUp ? 1 : 0);
  const int right = (key == kRight ? 1 : 0) - (key == kLeft ? 1 : 0);
  return CellAt((RowOf(cell) + 9 + down) % 9, (ColumnOf(cell) + 9 + right) % 9);
}

}  // namespace

void State::Press(int key) {
  if (key < kUp) key = static_cast<unsigned char>(absl::ascii_tolower(key));
  if (key == 'q') {
    quit = true;
  } else if (bot && (key == 'b' || key == 'f' || key == kEscape)) {
    bot.reset();
  } else if (bot) {
    PressInBot(key, *bot);
  } else {
    if (!KeepsMessage(key)) {
      message.clear();
      page = 0;
      flagged = {};
    }
    PressInGame(key);
    if (game.solved()) message = {"Solved!"};
  }
}

void State::Tick(double elapsed) {
  if (bot) {
    bot->Tick(elapsed);
  } else if (!game.solved()) {
    seconds += elapsed;
  }
}

bool State::KeepsMessage(int key) const {
  if (key >= '1' && key <= '9') return pencil;
  return key == 'p' || key == 'm' || (key >= kUp && key != kDelete);
}

void State::PressInGame(int key) {
  cursor = Moved(cursor, key);
  if (key == 'm' || key == kPageDown) ++page;
  if (key == kPageUp) --page;
  if (key >= '1' && key <= '9') Write(key - '0');
  if (key == '0' || key == '.' || key == ' ' || key == kDelete) Write(0);
  if (key == 'p') pencil = !pencil;
  if (key == 'u') cursor = game.Undo().value_or(cursor);
  if (key == 'c') Check();
  if (key == 'h') ShowHint();
  if (key == 'b') bot.emplace(game.DigitsWithoutMistakes(), textbook::Method::kBacktrack);
  if (key == 'f') bot.emplace(game.DigitsWithoutMistakes(), textbook::Method::kFewest);
}

void State::PressInBot(int key, Bot& watched) {
  if (key == ' ') watched.TogglePause();
  if (key == 's' || key == kRight) watched.StepOnce();
  if (key == '+' || key == '=' || key == kUp) watched.ChangeSpeed(1);
  if (key == '-' || key == kDown) watched.ChangeSpeed(-1);
  if (key == 'e') watched.RushToEnd();
}

void State::Write(int digit) {
  if (game.givens().contains(cursor)) {
    message = {"That is a given."};
  } else if (digit == 0) {
    game.Erase(cursor);
  } else if (pencil) {
    game.ToggleMark(cursor, digit);
  } else {
    game.Enter(cursor, digit);
    if (CountClues(game.digits()) == kCells) message = {"The grid is full, but not right."};
  }
}

void State::Check() {
  flagged = game.Mistakes();
  if (flagged.empty()) {
    message = {
        absl::StrCat("All right so far, with ", kCells - CountClues(game.digits()), " to go.")};
  } else {
    message = {
        absl::StrCat(flagged.size(), flagged.single() ? " entry is" : " entries are", " wrong.")};
  }
}

void State::ShowHint() {
  Hint hint = game.NextHint(stop);
  message = std::move(hint.paragraphs);
  cursor = hint.cell.value_or(cursor);
  flagged = game.Mistakes() & CellSet::Of(cursor);
}

}  // namespace ninefold::play
