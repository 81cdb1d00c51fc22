#include "play/draw.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <curses.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "rate/wording.h"
#include "report/words.h"

namespace ninefold::play {
namespace {

// A cell is five columns by two rows, which holds nine pencil marks.
constexpr int kCellWidth = 5;
constexpr int kBoxWidth = 3 * (kCellWidth + 1);
constexpr int kBoxHeight = 3 * 2 + 1;
constexpr int kGridTop = 1;
constexpr int kPanelLeft = 3 * kBoxWidth + 2;

enum Ink : short { kEntryInk = 1, kMarkInk, kAlarmInk };

int KeysRow() { return LINES - 1; }

// Underlined too, for terminals without colour.
attr_t Alarm() { return COLOR_PAIR(kAlarmInk) | A_BOLD | A_UNDERLINE; }

void Put(int row, int column, const std::string& text, attr_t style = A_NORMAL) {
  attrset(static_cast<int>(style));
  mvaddnstr(row, column, text.c_str(), COLS - column);
  attrset(A_NORMAL);
}

std::string DigitText(DigitSet digits) {
  std::string text;
  for (const int digit : digits) absl::StrAppend(&text, digit);
  return text;
}

void DrawFrame() {
  const std::array<std::array<chtype, 4>, 4> joints = {{
      {ACS_ULCORNER, ACS_TTEE, ACS_TTEE, ACS_URCORNER},
      {ACS_LTEE, ACS_PLUS, ACS_PLUS, ACS_RTEE},
      {ACS_LTEE, ACS_PLUS, ACS_PLUS, ACS_RTEE},
      {ACS_LLCORNER, ACS_BTEE, ACS_BTEE, ACS_LRCORNER},
  }};
  for (int i = 0; i < 4; ++i) {
    mvhline(kGridTop + i * kBoxHeight, 0, ACS_HLINE, 3 * kBoxWidth);
    mvvline(kGridTop, i * kBoxWidth, ACS_VLINE, 3 * kBoxHeight);
  }
  for (int i = 0; i < 16; ++i) {
    mvaddch(kGridTop + i / 4 * kBoxHeight, i % 4 * kBoxWidth, joints[i / 4][i % 4]);
  }
}

void DrawCell(int cell, int digit, DigitSet marks, attr_t style) {
  const int row = kGridTop + 1 + 2 * RowOf(cell) + RowOf(cell) / 3;
  const int column = 1 + (kCellWidth + 1) * ColumnOf(cell);
  std::string text = digit == 0 ? "  ." : absl::StrCat("  ", digit);
  if (digit == 0 && !marks.empty()) {
    text = DigitText(marks);
    style = (style & A_REVERSE) | COLOR_PAIR(kMarkInk);
  }
  text.resize(2 * kCellWidth, ' ');
  Put(row, column, text.substr(0, kCellWidth), style);
  Put(row + 1, column, text.substr(kCellWidth), style & ~A_UNDERLINE);
}

attr_t PlainStyle(const Game& game, int cell, int digit) {
  if (game.givens().contains(cell)) return A_BOLD;
  return digit == 0 ? A_NORMAL : COLOR_PAIR(kEntryInk);
}

// A chain's statements keep half their indent, and hang.
std::vector<std::string> MessageLines(const std::vector<std::string>& paragraphs, size_t width) {
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    const size_t indent = std::min(paragraph.find_first_not_of(' ') / 2, width / 4);
    std::ranges::move(report::Wrap(paragraph, width, indent, indent == 0 ? 0 : indent + 2),
                      std::back_inserter(lines));
  }
  return lines;
}

void DrawMessage(const State& state) {
  constexpr int kTop = kGridTop + 1;
  const std::vector<std::string> lines =
      MessageLines(state.message, std::min(COLS - kPanelLeft, 72));
  if (lines.empty()) return;
  const int count = static_cast<int>(lines.size());
  const int height = KeysRow() - 1 - kTop;
  const int pages = (count + height - 1) / height;
  const int page = (state.page % pages + pages) % pages;
  for (int row = 0; row < std::min(height, count - page * height); ++row) {
    Put(kTop + row, kPanelLeft, lines[page * height + row]);
  }
  if (pages > 1) {
    Put(kTop + height, kPanelLeft, absl::StrCat("m more (", page + 1, " of ", pages, ")"), A_BOLD);
  }
}

void DrawGame(const State& state) {
  const Game& game = state.game;
  const CellSet alarming = game.Clashes() | state.flagged;
  for (int cell = 0; cell < kCells; ++cell) {
    const int digit = game.digits()[cell];
    const attr_t style = alarming.contains(cell) ? Alarm() : PlainStyle(game, cell, digit);
    DrawCell(cell, digit, game.marks()[cell], style | (cell == state.cursor ? A_REVERSE : 0));
  }
  const int seconds = static_cast<int>(state.seconds);
  Put(0, kPanelLeft,
      absl::StrFormat("%02d:%02d  %s  %s", seconds / 60, seconds % 60, rate::CellName(state.cursor),
                      state.pencil ? "pencil" : "pen"),
      A_BOLD);
  DrawMessage(state);
  Put(KeysRow(), 0, "arrows 1-9  0 erase  p pencil  u undo  c check  h hint  b/f bot  q quit");
}

std::string Describe(const textbook::Event& event) {
  const std::string cell = rate::CellName(event.cell);
  return std::array{absl::StrCat("place ", int{event.digit}, " in ", cell), "dead end at " + cell,
                    absl::StrCat("undo ", int{event.digit}, " in ", cell),
                    std::string("Solved!")}[event.kind];
}

// The tops of the stacks are at the top, where the action is.
void DrawStacks(int row, const textbook::Search& search) {
  const auto line = [&](const std::string& cell, const std::string& untried, attr_t style) {
    Put(row++, kPanelLeft, absl::StrFormat("%-10s%-9s", cell, untried), style);
  };
  line("cells", "untried", A_UNDERLINE);
  int left = static_cast<int>(search.cells().size());
  while (left > 0 && (left == 1 || row < KeysRow() - 1)) {
    const int cell = search.cells()[--left];
    const DigitSet untried = search.untried()[left];
    const int digit = search.grid()[cell];
    line(rate::CellName(cell) + (digit == 0 ? "" : absl::StrCat(" = ", digit)),
         untried.empty() ? "-" : DigitText(untried), A_NORMAL);
  }
  if (left > 0) Put(row, kPanelLeft, absl::StrCat("and ", left, " below"), A_DIM);
}

void DrawBot(const Game& game, const Bot& bot) {
  using textbook::Event;
  const std::optional<Event>& event = bot.last_event();
  for (int cell = 0; cell < kCells; ++cell) {
    const int digit = bot.search().grid()[cell];
    attr_t style = PlainStyle(game, cell, digit);
    if (event && event->kind != Event::kSolution && event->cell == cell) {
      style = A_REVERSE | (event->kind == Event::kDeadEnd ? COLOR_PAIR(kAlarmInk) : style);
    }
    DrawCell(cell, digit, {}, style);
  }
  std::string pace = report::Grouped(bot.events_per_second()) + "/s";
  if (bot.paused()) pace = "paused";
  if (bot.rushing()) pace = "flat out";
  if (bot.finished()) pace = "done";
  Put(0, kPanelLeft, std::string(Name(bot.method())) + "  " + pace, A_BOLD);
  if (event) Put(2, kPanelLeft, Describe(*event));
  Put(3, kPanelLeft, "placed    " + report::Grouped(bot.placements()));
  Put(4, kPanelLeft, "dead ends " + report::Grouped(bot.dead_ends()));
  DrawStacks(6, bot.search());
  Put(KeysRow(), 0,
      "space pause  s step  +/- speed  e jump to the end  b back to the game  q quit");
}

}  // namespace

void ChooseColours() {
  start_color();
  use_default_colors();
  init_pair(kEntryInk, COLOR_CYAN, -1);
  init_pair(kMarkInk, COLOR_MAGENTA, -1);
  init_pair(kAlarmInk, COLOR_RED, -1);
}

void Draw(const State& state) {
  erase();
  if (COLS < kScreenColumns || LINES < kScreenRows) {
    Put(0, 0, absl::StrCat("Too small: enlarge to ", kScreenColumns, "x", kScreenRows));
    Put(1, 0, "or press q.");
  } else {
    Put(0, 1, state.title.substr(0, kPanelLeft - 2));
    DrawFrame();
    state.bot ? DrawBot(state.game, *state.bot) : DrawGame(state);
  }
  refresh();
}

}  // namespace ninefold::play
