#include "io/spelling.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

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
  for (size_t at = text.find('+', 2); at < text.size(); at = text.find('+', at + 1)) {
    if (IsDigit(text[at - 2]) && (text[at - 1] | 0x20) == 'e' && at + 2 < text.size() &&
        IsDigit(text[at + 1]) && text[at + 1] >= '3' && IsDigit(text[at + 2])) {
      return true;
    }
  }
  return false;
}

struct Census {
  size_t cells = 0;
  size_t digits = 0;
  size_t letters = 0;
  size_t others = 0;   // letters, and marks that neither are cells nor separate them
  size_t longest = 0;  // the longest run of cells and of marks that may be meant as blanks
};

Census TakeCensus(std::string_view text) {
  Census census;
  for (Word word = TakeWord(text); !word.text.empty(); word = TakeWord(text)) {
    size_t run = 0;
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

// Judges a line that is no sound puzzle or row by how much of it is cells.
LineKind JudgeByCensus(std::string_view line) {
  const Census census = TakeCensus(line);
  const bool mostly_cells = census.cells >= 6 && census.others * 6 <= census.cells;
  if (census.digits == 0 && census.letters == 0) {
    if (mostly_cells && census.cells >= 7 && census.cells <= 11) return LineKind::kDamagedRow;
    return mostly_cells && census.cells > 72 ? LineKind::kDamagedPuzzle : LineKind::kRuler;
  }
  if (mostly_cells && census.cells <= kLongestRow) return LineKind::kDamagedRow;
  if (mostly_cells || (census.cells >= 60 && census.cells > census.letters) ||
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
  return absl::StrCat(cells, " cells, where a puzzle has 81");
}

Line Classify(std::string_view line) {
  line = Trim(line);
  if (TrimGaps(line).empty()) return {LineKind::kBlank};
  if (line.front() == '#') return {LineKind::kComment};

  const std::string_view uncommented = line.substr(0, line.find('#'));
  Line row{LineKind::kRow};
  if (ReadWords(uncommented, row.row)) return row;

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

size_t CountCells(std::string_view text) { return TakeCensus(text).cells; }

}  // namespace ninefold::io
