#include "io/table.h"

#include <absl/strings/str_cat.h>

#include "io/escapes.h"
#include "io/spelling.h"

namespace ninefold::io {

bool IsCommentRow(std::string_view text, Dialect dialect, int puzzle_column) {
  if (!text.starts_with('#')) return false;
  const std::string_view line = TakeLine(text);
  if (puzzle_column <= 0 || line.starts_with("# ")) return true;
  FieldScanner scanner(line, dialect);
  for (int column = 0; column < puzzle_column; ++column) {
    scanner.Take();
    if (!scanner.NextField()) return true;
  }
  return Classify(scanner.Take().text).kind < LineKind::kPuzzle;
}

std::string_view WithoutApostrophe(std::string_view text, Dialect dialect, int width) {
  const bool guarded = (dialect.delimiter == ',' || width == 1) && text.starts_with('\'') &&
                       NeedsApostrophe(text.substr(1));
  return guarded ? text.substr(1) : text;
}

size_t TableLayout::Cut(std::string_view text) const {
  text = WholeLines(text);
  if (text.find('"') == std::string_view::npos) return text.size();
  size_t cut = 0;
  for (FieldScanner scanner(text, dialect); !scanner.done();) {
    if (IsCommentRow(scanner.rest(), dialect, puzzle_column)) {
      scanner.SkipLine();
    } else {
      do scanner.Take();
      while (scanner.NextField());
    }
    if (scanner.unclosed()) break;
    cut = scanner.at() - text.data();
  }
  return cut;
}

// The fast path: a row of the usual width, with a plain puzzle and nothing quoted or disguised.
inline bool TableLayout::TakePlainRow(FieldScanner& scanner, Batch& batch) const {
  if (puzzle_column < 0) return false;
  Grid& grid = batch.next_puzzle();
  Cell* cells = batch.next_cells();
  for (int column = 0; column < width; ++column) {
    if (column == puzzle_column) {
      if (!scanner.TakeGrid(grid)) return false;
    } else {
      const Field field = scanner.Take();
      if (field.quoted || field.text.starts_with('\'')) return false;
      CellOf(cells, SchemaColumn(column)).text = field.text;
    }
    if (scanner.NextField() != (column + 1 < width)) return false;
  }
  batch.Commit(batch.lines);
  return true;
}

void TableLayout::Parse(std::string_view text, Batch& batch) const {
  std::vector<Field> fields;
  for (FieldScanner scanner(text, dialect); !scanner.done();) {
    const char* begin = scanner.at();
    if (*begin == '#' && IsCommentRow(scanner.rest(), dialect, puzzle_column)) {
      scanner.SkipLine();
      ++batch.lines;
    } else if (FieldScanner ahead = scanner; TakePlainRow(ahead, batch)) {
      scanner = ahead;
      ++batch.lines;
    } else {
      fields.clear();
      do fields.push_back(scanner.Take());
      while (scanner.NextField());
      const std::string_view row(begin, scanner.at());
      AddRow(Trim(row), fields, batch);
      batch.lines += CountLineEnds(row);
    }
  }
}

std::string_view TableLayout::TextOf(const Field& field, Batch& batch) const {
  const bool escaped = field.quoted && field.text.find('"') != std::string_view::npos;
  return WithoutApostrophe(escaped ? batch.Keep(field.Unescaped()) : field.text, dialect, width);
}

void TableLayout::AddRow(std::string_view row, std::span<const Field> fields, Batch& batch) const {
  const auto is_empty = [](const Field& field) { return Trim(field.text).empty(); };
  const bool lone = fields.size() == 1 && width > 1;
  while (std::ssize(fields) > width && is_empty(fields.back()))
    fields = fields.first(fields.size() - 1);
  if (std::ranges::all_of(fields, is_empty) && !(width == 1 && fields[0].quoted)) return;
  if (row.substr(row.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) == header) {
    ++batch.titles;
  } else if (lone || (header.empty() && puzzle_column >= std::ssize(fields))) {
    // No row of this table, so it is judged as a line of text.
    const Line line = Classify(row);
    batch.titles += IsTitle(line.kind) ? 1 : 0;
    if (line.kind == LineKind::kPuzzle) {
      AddLine(row, line.puzzle, batch);
    } else if (line.kind > LineKind::kStray) {
      batch.AddMalformed(batch.lines, row, Diagnose(row));
    }
  } else if (puzzle_column < 0) {
    batch.next_puzzle() = {};
    AddFields(fields, batch.Add(batch.lines), batch);
  } else {
    const bool reaches = puzzle_column < std::ssize(fields);
    const std::string_view puzzle = reaches ? TextOf(fields[puzzle_column], batch) : "";
    if (reaches && (std::ssize(fields) <= width || ReadGrid(puzzle) || ReadPencilmarks(puzzle))) {
      AddFields(fields, AddPuzzle(puzzle, batch.lines, batch), batch);
    } else {
      batch.AddMalformed(batch.lines, row,
                         absl::StrCat(fields.size(), " fields, where the table has ", width,
                                      ", and no puzzle in its column"));
    }
  }
}

void TableLayout::AddFields(std::span<const Field> fields, Cell* cells, Batch& batch) const {
  std::string extras;
  for (int column = 0; column < std::ssize(fields); ++column) {
    if (column == puzzle_column) continue;
    const std::string_view text = TextOf(fields[column], batch);
    if (column < width) {
      CellOf(cells, SchemaColumn(column)).text = text;
    } else {
      extras.append(column > width ? 1 : 0, dialect.delimiter).append(text);
    }
  }
  if (!extras.empty()) AddExtra(JsonString(extras), extras, batch.lines, cells, batch);
}

}  // namespace ninefold::io
