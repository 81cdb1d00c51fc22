// The layout of free text: puzzles on lines of their own, and grids of nine rows.
#include <absl/strings/str_cat.h>

#include "io/escapes.h"
#include "io/layout.h"
#include "io/spelling.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

constexpr bool StartsSection(LineKind kind) {
  return kind == LineKind::kRow || kind == LineKind::kDamagedRow || kind == LineKind::kForeignRow;
}

// Rows with nothing between them that marks the end of a grid. Only if they come to a multiple of
// nine is it known where each grid starts.
class Section {
 public:
  // Rows that never stop are divided here, to keep a section within a block.
  static constexpr size_t kMostRows = 9000;

  // Removes the section from the start of `text`, which is a row. A blank line ends it, except
  // between the equal paragraphs of a grid that is written band by band, or double spaced.
  void Take(std::string_view& text) {
    rows_.clear();
    line_ = 0;
    std::string_view rest = text;
    Stop stop = TakeParagraph(rest, text);
    const size_t band = rows_.size();
    while (stop == Stop::kBlank && (band == 1 || band == 3)) {
      const size_t before = rows_.size();
      std::string_view after = text;
      stop = TakeParagraph(rest, after);
      if (rows_.size() != before + band) {
        rows_.resize(before);
        break;
      }
      text = after;
    }
    closed_ = stop != Stop::kEndOfText;
    seen_ = rest.data();
  }

  // Whether more text could not have added to it.
  bool closed() const { return closed_; }
  // How far the text was read to tell where it ends.
  const char* seen() const { return seen_; }

  // Adds its records, counts its lines, and returns the last record's cells.
  Cell* AddTo(Batch& batch) const {
    Cell* cells = nullptr;
    if (IsOnlyATitle()) {
      ++batch.titles;
    } else if (rows_.size() % 9 != 0) {
      cells = AddDamaged(rows_,
                         absl::StrCat("a grid of ", rows_.size(),
                                      rows_.size() == 1 ? " row" : " rows", ", where 9 are needed"),
                         batch);
    } else {
      for (size_t first = 0; first < rows_.size(); first += 9) {
        cells = AddGrid(std::span(rows_).subspan(first, 9), batch);
      }
    }
    batch.lines += rows_.back().line + 1;
    return cells;
  }

 private:
  struct Row {
    std::string_view text;
    uint32_t line;
    LineKind kind;
    std::array<uint8_t, 9> digits;
  };

  enum class Stop : uint8_t { kBlank, kBoundary, kEndOfText };

  // A line such as "--- 123 ---" is a row only in company.
  bool IsOnlyATitle() const { return rows_.size() == 1 && rows_[0].kind == LineKind::kForeignRow; }

  bool Continues(LineKind kind) const {
    if (kind == LineKind::kRow) return !IsOnlyATitle();
    if (kind == LineKind::kDamagedRow) return true;
    if (rows_.size() % 9 != 0) return kind == LineKind::kStray || kind == LineKind::kForeignRow;
    return rows_.empty();
  }

  // Reads rows from `rest`, and sets `after` to what follows the last of them.
  Stop TakeParagraph(std::string_view& rest, std::string_view& after) {
    LineKind previous = LineKind::kBlank;
    while (!rest.empty()) {
      const std::string_view row = TakeLine(rest);
      const Line read = Classify(row);
      const uint32_t line = line_++;
      if (Continues(read.kind)) {
        rows_.push_back({row, line, read.kind, read.row});
        after = rest;
        if (rows_.size() == kMostRows) return Stop::kBoundary;
      } else if (read.kind == LineKind::kBlank) {
        return Stop::kBlank;
      } else if (read.kind == LineKind::kRuler ? previous == LineKind::kRuler
                                               : read.kind != LineKind::kComment) {
        return Stop::kBoundary;
      }
      previous = read.kind;
    }
    return Stop::kEndOfText;
  }

  static Cell* AddDamaged(std::span<const Row> rows, std::string cause, Batch& batch) {
    const std::string_view last = rows.back().text;
    return batch.AddMalformed(batch.lines + rows.front().line,
                              {rows.front().text.data(), last.data() + last.size()},
                              std::move(cause));
  }

  Cell* AddGrid(std::span<const Row> rows, Batch& batch) const {
    Grid& grid = batch.next_puzzle();
    for (int row = 0; row < 9; ++row) {
      if (rows[row].kind != LineKind::kRow) {
        return AddDamaged(
            rows, absl::StrCat("row ", row + 1, " of the grid is not nine digits and blanks"),
            batch);
      }
      std::ranges::copy(rows[row].digits, &grid[row * 9]);
    }
    // A divided section has had no count of its rows to show that none is missing.
    if (rows_.size() == kMostRows && HasClash(grid)) {
      return AddDamaged(rows, "clashing clues in grids that run together; a row may be missing",
                        batch);
    }
    return batch.Add(batch.lines + rows.front().line);
  }

  std::vector<Row> rows_;
  uint32_t line_ = 0;
  bool closed_ = false;
  const char* seen_ = nullptr;
};

class LinesLayout : public Layout {
 public:
  explicit LinesLayout(bool notes_are_solutions) {
    schema.columns = {{"note", notes_are_solutions}};
  }

  // For Ninefold's grid format, where comments after a grid give the values of these columns.
  explicit LinesLayout(const std::vector<std::string>& names) : labelled_(true) {
    for (const std::string& name : names) {
      schema.columns.push_back({name, name == "solution"});
      labels_.push_back("# " + GridWord(name) + ": ");
    }
    may_be_empty = true;
  }

  size_t Cut(std::string_view text) const override {
    text = WholeLines(text);
    const std::string_view filled = text.substr(0, text.find_last_not_of("\r\n") + 1);
    const std::string_view last = filled.substr(filled.find_last_of("\r\n") + 1);
    if (!labelled_ && Classify(last).kind == LineKind::kPuzzle) return text.size();

    size_t cut = 0;
    Section section;
    for (std::string_view rest = text; !rest.empty();) {
      std::string_view after = rest;
      const LineKind kind = Classify(TakeLine(after)).kind;
      if (StartsSection(kind)) {
        section.Take(rest);
        if (!section.closed()) break;
      } else {
        rest = after;
      }
      const bool settled = section.seen() == nullptr || rest.data() >= section.seen();
      if (settled && (!labelled_ || kind == LineKind::kBlank)) cut = text.size() - rest.size();
    }
    return cut;
  }

  void Parse(std::string_view text, Batch& batch) const override {
    Section section;
    Cell* cells = nullptr;  // of the record that labels would belong to
    while (true) {
      if (!labelled_) TakePlainLines(text, batch);
      if (text.empty()) return;
      std::string_view after = text;
      const std::string_view line = TakeLine(after);
      const Line read = Classify(line);
      if (StartsSection(read.kind)) {
        section.Take(text);
        cells = section.AddTo(batch);
        continue;
      }
      if (read.kind == LineKind::kPuzzle) {
        cells = AddLine(line, read.puzzle, batch);
      } else if (read.kind == LineKind::kDamagedPuzzle) {
        cells = batch.AddMalformed(batch.lines, Trim(line), Diagnose(line));
      } else if (read.kind == LineKind::kComment && labelled_) {
        cells = ReadLabel(Trim(line), cells, batch);
      } else if (read.kind == LineKind::kBlank) {
        cells = nullptr;
      } else if (IsTitle(read.kind)) {
        ++batch.titles;
      }
      text = after;
      ++batch.lines;
    }
  }

 private:
  // The fast path: lines with 81 digits and dots in their first or second field.
  void TakePlainLines(std::string_view& text, Batch& batch) const {
    const char* at = text.data();
    const char* const end = at + text.size();
    while (end - at > kCells) {
      const bool starts = ReadPlainGrid(at, batch.next_puzzle());
      const char* line_end = at + kCells;
      if (starts && IsLineEnd(*line_end)) {
        batch.Add(batch.lines);
      } else {
        line_end = FindLineEnd(starts ? line_end : at, end);
        if (!TakeNotedLine({at, line_end}, starts, batch)) break;
      }
      ++batch.lines;
      at = SkipLineEnd(line_end, end);
    }
    text = {at, end};
  }

  // Takes the line if it has a puzzle with blanks, and no room for a rival. `starts` says that the
  // puzzle is at its start, and already read.
  bool TakeNotedLine(std::string_view line, bool starts, Batch& batch) const {
    const size_t begin = starts ? 0 : std::ranges::find_if(line, IsFieldGap) - line.begin() + 1;
    const size_t end = begin + kCells;
    if (end > line.size() || line.size() >= size_t{2} * kCells) return false;
    if (end < line.size() && !IsFieldGap(line[end])) return false;
    Grid& grid = batch.next_puzzle();
    if (!starts && (Trim(line).starts_with('#') || !ReadPlainGrid(&line[begin], grid)))
      return false;
    if (std::memchr(grid.data(), 0, kCells) == nullptr) return false;
    std::string_view note = TrimGaps(line.substr(end));
    if (const std::string_view id = TrimGaps(line.substr(0, begin)); !id.empty()) {
      note = note.empty() ? id : batch.Keep(Joined(id, note));
    }
    CellOf(batch.Add(batch.lines), 0).text = note;
    return true;
  }

  Cell* ReadLabel(std::string_view line, Cell* cells, Batch& batch) const {
    const auto value_after = [&](std::string_view label) {
      const std::string_view word = line.substr(label.size());
      return word.size() > 1 && word.starts_with('"') ? batch.Keep(ReadJsonString(word)) : word;
    };
    constexpr std::string_view kPuzzleLabel = "# puzzle: ";
    if (line.starts_with(kPuzzleLabel))
      return AddPuzzle(value_after(kPuzzleLabel), batch.lines, batch);
    for (int column = 0; cells != nullptr && column < std::ssize(labels_); ++column) {
      if (line.starts_with(labels_[column]))
        CellOf(cells, column).text = value_after(labels_[column]);
    }
    return cells;
  }

  bool labelled_ = false;
  std::vector<std::string> labels_;
};

// Whether any of the first lines is a puzzle and a full grid, and nothing else.
bool NotesAreSolutions(std::string_view sample) {
  constexpr int kLines = 100;
  for (int count = 0; count < kLines && !sample.empty(); ++count) {
    std::string line(TakeLine(sample));
    if (line.size() < size_t{2} * kCells) continue;
    const Line read = Classify(line);
    if (read.kind != LineKind::kPuzzle) continue;
    const auto note = ReadGrid(line.erase(read.puzzle.data() - line.data(), read.puzzle.size()));
    if (note && CountClues(*note) == kCells) return true;
  }
  return false;
}

}  // namespace

std::unique_ptr<Layout> RecognizeLines(std::string_view sample) {
  std::string_view rest = sample;
  std::string_view first = TakeLine(rest);
  if (first.starts_with(kGridColumnsPrefix)) {
    if (const auto names = ReadJsonStrings(first.substr(kGridColumnsPrefix.size()))) {
      return std::make_unique<LinesLayout>(*names);
    }
  }
  auto layout = std::make_unique<LinesLayout>(NotesAreSolutions(sample));
  // A count of a million on the first line has cells enough to be taken for a damaged row.
  while (!rest.empty() && Classify(first).kind <= LineKind::kComment) first = TakeLine(rest);
  std::string_view after = rest;
  if (IsCount(first) && !rest.empty() && !StartsSection(Classify(TakeLine(after)).kind)) {
    layout->preamble = sample.size() - rest.size();
    layout->preamble_titles = 1;
  }
  return layout;
}

}  // namespace ninefold::io
