#include "io/spelling.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "io/text.h"

namespace ninefold::io {
namespace {

enum class Letter : uint8_t { kCell, kSeparator, kOther };

// Bytes outside ASCII separate words, which covers box drawing, no-break spaces and curly quotes.
constexpr auto kLetters = [] {
  std::array<Letter, 256> letters{};
  for (int c = 0; c < 256; ++c)
    letters[c] = c <= ' ' || c >= 127 ? Letter::kSeparator : Letter::kOther;
  for (const char c : std::string_view(",;:|\"'`()[]{}<>=#+!/\\")) letters[c] = Letter::kSeparator;
  for (const char c : std::string_view("0123456789._xX")) letters[c] = Letter::kCell;
  return letters;
}();

constexpr Letter LetterOf(char c) { return kLetters[static_cast<uint8_t>(c)]; }
constexpr bool IsCell(char c) { return LetterOf(c) == Letter::kCell; }
constexpr uint8_t CellValue(char c) { return IsDigit(c) ? c - '0' : 0; }

struct Word {
  std::string_view gap;  // the separators before it
  std::string_view text;
  std::string_view cells;  // empty unless it holds nothing else
  bool decimal = false;    // one cell, written as "5.0"

  bool IsLike(const Word& other) const {
    return cells.size() == other.cells.size() && decimal == other.decimal;
  }
};

// Removes the next word from `rest`. Its text is empty at the end.
Word TakeWord(std::string_view& rest) {
  size_t begin = 0;
  while (begin < rest.size() && LetterOf(rest[begin]) == Letter::kSeparator) ++begin;
  size_t end = begin;
  while (end < rest.size() && IsCell(rest[end])) ++end;
  const size_t cells_end = end;
  while (end < rest.size() && LetterOf(rest[end]) != Letter::kSeparator) ++end;
  Word word{rest.substr(0, begin), rest.substr(begin, end - begin), {}};
  word.decimal = word.text.size() == 3 && IsDigit(word.text[0]) && word.text.ends_with(".0");
  if (cells_end == end) {
    word.cells = word.text.substr(0, word.decimal ? 1 : end);
  } else if (word.text == "null" || word.text == "None") {
    word.cells = ".";
  }
  rest.remove_prefix(end);
  return word;
}

constexpr bool IsWordLength(size_t length) {
  return length == 1 || length == 3 || length == 9 || length == kCells;
}

// Whether all the words of `text` are of one length and exactly fill `cells`, in rows of nine.
bool ReadWords(std::string_view text, std::span<uint8_t> cells) {
  size_t count = 0;
  Word first;
  size_t rows = 1;
  const bool listed = text.find(']') != std::string_view::npos;
  const auto ends_row = [listed](char c) { return listed ? c == ']' : IsLineEnd(c); };
  for (Word word = TakeWord(text); !word.text.empty(); word = TakeWord(text)) {
    if (count == 0) first = word;
    const size_t length = word.cells.size();
    if (!word.IsLike(first) || !IsWordLength(length)) return false;
    if (count + length > cells.size()) return false;

    if (count > 0 && std::ranges::any_of(word.gap, ends_row) && count != 9 * rows++) return false;
    for (const char c : word.cells) cells[count++] = CellValue(c);
  }
  return count == cells.size() && (rows == 1 || rows == 9);
}

// Whether `text` has a number such as 4.3E+78, too large to be anything but a ruined puzzle.
bool HasHugeExponent(std::string_view text) {
  for (size_t at = 1; at + 2 < text.size(); ++at) {
    if ((text[at] | 0x20) != 'e' || !IsDigit(text[at - 1])) continue;
    const std::string_view exponent = text.substr(text[at + 1] == '+' ? at + 2 : at + 1);
    if (exponent.size() < 2 || exponent[0] < '3' || !IsDigit(exponent[0]) || !IsDigit(exponent[1]))
      continue;
    // With no sign, only a decimal point tells it from a hexadecimal id.
    const size_t point = text.find_last_not_of("0123456789", at - 1);
    if (text[at + 1] == '+' || (point == 1 && IsDigit(text[0]) && text[1] == '.')) return true;
  }
  return false;
}

// Removes the first character from `text`, with all the bytes that it has in UTF-8.
std::string_view TakeCharacter(std::string_view& text) {
  size_t length = 1;
  while (static_cast<uint8_t>(text[0]) >= 0xC0 && length < text.size() &&
         (text[length] & 0xC0) == 0x80)
    ++length;
  return std::exchange(text, text.substr(length)).substr(0, length);
}

// The cells in a line that has digits and one other symbol, such as '-' or '*', for its blanks.
// Returns 0 for any other line.
size_t CountWithForeignBlanks(std::string_view line) {
  size_t count = 0;
  bool digits = false;
  std::string_view blank;
  while (!line.empty()) {
    const std::string_view symbol = TakeCharacter(line);
    const bool box_drawing = symbol.starts_with("\xE2\x94") || symbol.starts_with("\xE2\x95");
    if (box_drawing || (symbol.size() == 1 && LetterOf(symbol[0]) == Letter::kSeparator)) continue;
    ++count;
    if (IsDigit(symbol[0])) {
      digits = true;
    } else if (IsCell(symbol[0]) || (!blank.empty() && symbol != blank)) {
      return 0;
    } else {
      blank = symbol;
    }
  }
  return digits && !blank.empty() ? count : 0;
}

// Removes the text up to the next `mark`, or all of it, and returns it without the mark.
std::string_view TakeUpTo(char mark, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

// Whether a line is a date such as 2024-01-15 or 15.01.2024, with at most a time after it.
bool IsDate(std::string_view line) {
  const size_t mark = line.find_first_of("-/.");
  if (mark > 4 || line.size() > 20) return false;
  std::string_view third = line.substr(0, line.find_first_of(" T"));
  const std::string_view first = TakeUpTo(line[mark], third);
  const std::string_view second = TakeUpTo(line[mark], third);
  const auto is_year = [](std::string_view part) {
    return part.size() == 4 && (part.starts_with("19") || part.starts_with("20"));
  };
  const auto is_small = [](std::string_view part) { return part.size() == 1 || part.size() == 2; };
  return is_small(second) &&
         ((is_year(first) && is_small(third)) || (is_small(first) && is_year(third)));
}

// Reads a row as a spreadsheet saves it: nine fields, which are empty where there is no clue. A
// first field alone may be the number of the grid below it. In a row that spells a blank, an empty
// field is a missing cell.
bool ReadFieldRow(std::string_view line, std::array<uint8_t, 9>& row) {
  const size_t first = line.find_first_of(",;\t");
  if (first == std::string_view::npos || TrimGaps(Trim(line.substr(first))).empty()) return false;
  const char delimiter = line[first];
  if (std::ranges::count(line, delimiter) != 8) return false;
  for (uint8_t& cell : row) {
    const std::string_view field = Trim(TakeUpTo(delimiter, line));
    cell = field.size() == 1 ? CellValue(field[0]) : 0;
    if (cell == 0 && !field.empty()) return false;
  }
  return true;
}

struct Census {
  size_t cells = 0;
  size_t digits = 0;
  size_t letters = 0;
  size_t others = 0;    // letters, and marks that neither are cells nor separate them
  size_t in_names = 0;  // cells that are only part of a short name, such as r1c2
  size_t longest = 0;   // the longest run of cells and of marks that may be meant as blanks
};

Census TakeCensus(std::string_view text) {
  Census census;
  for (Word word = TakeWord(text); !word.text.empty(); word = TakeWord(text)) {
    size_t run = 0;
    if (word.cells.empty() && word.text.size() < 9 && IsLetter(word.text[0]))
      census.in_names += std::ranges::count_if(word.text, IsCell);
    for (const char c : word.cells.empty() ? word.text : word.cells) {
      const bool letter = !IsCell(c) && IsLetter(c);
      ++(IsCell(c) ? census.cells : census.others);
      census.digits += IsDigit(c) ? 1 : 0;
      census.letters += letter ? 1 : 0;
      run = letter ? 0 : run + 1;
      census.longest = std::max(census.longest, run);
    }
  }
  return census;
}

// In UTF-8, the signs and box drawing start with the bytes C2 and E2, and the byte-order mark with
// EF.
bool HasForeignLetters(std::string_view line) {
  while (!line.empty()) {
    const std::string_view symbol = TakeCharacter(line);
    if (symbol.size() > 1 && symbol.find_first_of("\xC2\xE2\xEF") != 0) return true;
  }
  return false;
}

// Judges a line that is no sound puzzle or row by how much of it is cells.
LineKind JudgeByCensus(std::string_view line) {
  if (IsDate(line)) return LineKind::kStray;
  const size_t foreign = CountWithForeignBlanks(line);
  const Census census = TakeCensus(line);
  const bool mostly_cells = census.cells >= 6 && census.others * 6 <= census.cells;
  if (census.digits == 0 && census.letters == 0) {
    if (mostly_cells && census.cells >= 7 && census.cells <= 11) return LineKind::kDamagedRow;
    if (mostly_cells && census.cells > 72) return LineKind::kDamagedPuzzle;
    return HasForeignLetters(line) ? LineKind::kTitle : LineKind::kRuler;
  }
  if (mostly_cells && census.cells <= kLongestRow) return LineKind::kDamagedRow;
  if (foreign == 9) return LineKind::kForeignRow;
  if (mostly_cells || foreign == kCells ||
      (census.cells - census.in_names >= 60 && census.cells > census.letters) ||
      (census.longest >= 27 && census.digits >= 5) || HasHugeExponent(line)) {
    return LineKind::kDamagedPuzzle;
  }
  const size_t length = census.cells + census.others;
  return length <= 12 && census.digits > 0 && census.cells > census.letters ? LineKind::kStray
                                                                            : LineKind::kTitle;
}

// The runs of words in a line that have a puzzle's length.
struct Runs {
  std::string_view open;  // one with blanks
  std::string_view full;
  int open_count = 0;
  int full_count = 0;
  bool damaged = false;  // something else in the line looks like a damaged puzzle

  void Note(std::string_view run, size_t cells, size_t length) {
    if (!(cells == kCells && IsWordLength(length)) &&
        !(cells == length && cells == kPencilmarkLength)) {
      damaged |= run.size() > 2 * kLongestRow && JudgeByCensus(run) == LineKind::kDamagedPuzzle;
    } else if (run.find_first_of("0._xXnN") == std::string_view::npos) {
      if (full_count++ == 0) full = run;
    } else {
      open = run;
      ++open_count;
    }
  }
};

Runs FindRuns(std::string_view line) {
  Runs runs;
  runs.damaged = HasHugeExponent(line);
  for (Word word = TakeWord(line); !word.text.empty();) {
    const Word first = word;
    const size_t length = word.cells.size();
    const char* end = nullptr;
    size_t cells = 0;
    do {
      cells += length;
      end = line.data();
      word = TakeWord(line);
    } while (length > 0 && length <= 9 && word.IsLike(first));
    runs.Note({first.text.data(), end}, cells, length);
  }
  return runs;
}

}  // namespace

std::optional<Grid> ReadGrid(std::string_view text) {
  Grid grid;
  if (text.size() == kCells && ReadPlainGrid(text.data(), grid)) return grid;
  if (text.size() >= kCells && ReadWords(text, grid)) return grid;
  return std::nullopt;
}

std::optional<Candidates> ReadPencilmarks(std::string_view text) {
  text = Trim(text);
  if (text.size() != kPencilmarkLength) return std::nullopt;
  Candidates candidates;
  for (size_t at = 0; at < text.size(); ++at) {
    const int digit = CellValue(text[at]);
    if (!IsCell(text[at]) || (digit != 0 && digit != static_cast<int>(at % 9) + 1))
      return std::nullopt;
    if (digit != 0) candidates[at / 9].insert(digit);
  }
  return candidates;
}

std::string SpellPencilmarks(const Candidates& candidates) {
  std::string text(kPencilmarkLength, '.');
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int digit : candidates[cell])
      text[cell * 9 + digit - 1] = static_cast<char>('0' + digit);
  }
  return text;
}

Cell* AddPuzzle(std::string_view text, uint32_t line, Batch& batch) {
  if (const auto grid = ReadGrid(text)) {
    batch.next_puzzle() = *grid;
    return batch.Add(line);
  }
  if (const auto candidates = ReadPencilmarks(text)) return batch.AddPencilmarks(line, *candidates);
  return batch.AddMalformed(line, text, Diagnose(text));
}

std::string Diagnose(std::string_view text) {
  if (Trim(text).empty()) return "the puzzle is missing";
  if (HasHugeExponent(text)) {
    return "a spreadsheet has turned the puzzle into a number; import the column as text";
  }
  if (text.find("\xE2\x80\xA6") != std::string_view::npos)
    return "a word processor has turned three dots into an ellipsis";
  if (FindRuns(text).open_count > 1) return "more than one puzzle on the line";
  std::string_view longest;
  for (std::string_view rest = text; !rest.empty();) {
    const Word word = TakeWord(rest);
    if (word.text.size() > longest.size() && word.cells.size() != kCells) longest = word.text;
  }
  const std::string_view::const_iterator wrong = std::ranges::find_if_not(longest, IsCell);
  const size_t cells = longest.size() > kLongestRow ? longest.size() : CountCells(text);
  if (wrong != longest.end() && (longest.size() > kLongestRow || cells == 0)) {
    return absl::StrCat("'", std::string(1, *wrong), "' is not a digit or a blank");
  }
  if (cells == kPencilmarkLength) return "a pencilmark is not in its digit's place";
  if (cells == kCells) return "the cells are not in even rows or groups";
  return absl::StrCat(cells, cells == 1 ? " cell" : " cells", ", where a puzzle has 81");
}

Line Classify(std::string_view whole_line) {
  const std::string_view line = Trim(whole_line);
  if (TrimGaps(line).empty()) return {LineKind::kBlank};
  if (line.front() == '#') return {LineKind::kComment};

  const std::string_view uncommented = line.substr(0, line.find('#'));
  Line row{LineKind::kRow};
  if (ReadWords(uncommented, row.row) || ReadFieldRow(whole_line, row.row)) return row;

  if (line.size() >= kCells) {
    // A full grid is the puzzle only when nothing else in the line can be.
    const Runs runs = FindRuns(line);
    if (runs.open_count == 1) return {LineKind::kPuzzle, runs.open};
    if (runs.open_count == 0 && runs.full_count > 0 && !runs.damaged) {
      return {LineKind::kPuzzle, runs.full};
    }
    if (runs.open_count + runs.full_count > 0) return {LineKind::kDamagedPuzzle};
  }
  return {JudgeByCensus(uncommented)};
}

bool IsCount(std::string_view line) {
  line = TrimGaps(Trim(line));
  return !line.empty() && line.size() < 12 && std::ranges::all_of(line, IsDigit);
}

size_t CountCells(std::string_view text) { return TakeCensus(text).cells; }

}  // namespace ninefold::io
