// The layout of delimited tables: finding the delimiter, header and puzzle column, and reading
// rows.
#include <absl/strings/str_cat.h>

#include "io/escapes.h"
#include "io/fields.h"
#include "io/layout.h"
#include "io/spelling.h"
#include "io/status.h"

namespace ninefold::io {
namespace {

// A line that starts with '#' is a comment, unless a puzzle in a later column shows it to be a row
// whose first field is something like "#17".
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

bool HasApostrophe(std::string_view text, Dialect dialect) {
  return dialect.delimiter == ',' && text.starts_with('\'') && NeedsApostrophe(text.substr(1));
}

class TableLayout : public Layout {
 public:
  Dialect dialect;
  int puzzle_column = -1;
  int width = 0;
  std::string header;  // as written, to know it again where files were joined

  size_t Cut(std::string_view text) const override {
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

  void Parse(std::string_view text, Batch& batch) const override {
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

 private:
  int SchemaColumn(int column) const {
    return puzzle_column >= 0 && column > puzzle_column ? column - 1 : column;
  }

  // The fast path: a row of the usual width, with a plain puzzle and nothing quoted or disguised.
  bool TakePlainRow(FieldScanner& scanner, Batch& batch) const {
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

  std::string_view TextOf(const Field& field, Batch& batch) const {
    const bool escaped = field.quoted && field.text.find('"') != std::string_view::npos;
    const std::string_view text = escaped ? batch.Keep(field.Unescaped()) : field.text;
    return HasApostrophe(text, dialect) ? text.substr(1) : text;
  }

  void AddRow(std::string_view row, std::span<const Field> fields, Batch& batch) const {
    const bool lone = fields.size() == 1 && width > 1;
    while (!fields.empty() && Trim(fields.back().text).empty() && std::ssize(fields) > width) {
      fields = fields.first(fields.size() - 1);
    }
    if (std::ranges::all_of(fields, [](const Field& field) { return Trim(field.text).empty(); }))
      return;
    const LineKind kind = lone ? Classify(row).kind : LineKind::kPuzzle;
    if (row == header || kind <= LineKind::kStray) {
      batch.titles += row == header || IsTitle(kind) ? 1 : 0;
      return;
    }
    const bool has_extras = std::ssize(fields) > width;
    Cell* cells = nullptr;
    if (puzzle_column < 0) {
      batch.next_puzzle() = {};
      cells = batch.Add(batch.lines);
    } else if (lone || puzzle_column >= std::ssize(fields)) {
      AddPuzzle(lone ? TextOf(fields[0], batch) : row, batch.lines, batch);
      return;
    } else {
      const std::string_view puzzle = TextOf(fields[puzzle_column], batch);
      if (has_extras && !ReadGrid(puzzle) && !ReadPencilmarks(puzzle)) {
        batch.AddMalformed(batch.lines, row,
                           absl::StrCat(fields.size(), " fields, where the table has ", width,
                                        ", and no puzzle in its column"));
        return;
      }
      cells = AddPuzzle(puzzle, batch.lines, batch);
    }
    for (int column = 0; column < std::min<int>(width, std::ssize(fields)); ++column) {
      if (column != puzzle_column)
        CellOf(cells, SchemaColumn(column)).text = TextOf(fields[column], batch);
    }
    if (has_extras) AddExtras(fields.subspan(width), cells, batch);
  }

  void AddExtras(std::span<const Field> extras, Cell* cells, Batch& batch) const {
    std::string text(TextOf(extras[0], batch));
    for (const Field& field : extras.subspan(1))
      (text += dialect.delimiter) += TextOf(field, batch);
    const std::string name = JsonString(text);
    AddExtra(name, std::move(text), batch.lines, cells, batch);
  }
};

struct SampleRow {
  std::string_view text;  // with its line end
  std::vector<std::string> fields;
  int width = 0;       // up to its last field that is not empty
  int grid_at = -1;    // its first field that is a puzzle, sound or damaged
  bool sound = false;  // some field is a sound puzzle
};

// The start of a file, read as a table in one dialect.
class Sample {
 public:
  Sample(std::string_view text, Dialect dialect, const ReadOptions& options)
      : text_(text), dialect_(dialect), options_(options) {
    for (FieldScanner scanner(text, dialect); !scanner.done() && rows_.size() < kMostRows;)
      TakeRow(scanner);
    first_data_ =
        std::ranges::find_if(rows_, [](const SampleRow& row) { return row.grid_at >= 0; }) -
        rows_.begin();
    header_ = FindHeader();
  }

  // How well the text reads as a table in this dialect; 0 if not at all.
  int Score() const {
    int grids = 0;
    int aligned = 0;
    int sound = 0;
    for (const SampleRow& row : std::span(rows_).subspan(first_data_)) {
      if (row.grid_at < 0) continue;
      const SampleRow& first = rows_[first_data_];
      ++grids;
      sound += row.sound ? 1 : 0;
      aligned += row.fields.size() == first.fields.size() ? 1 : 0;
    }
    const int width = header_ >= 0 ? rows_[header_].width
                      : grids > 0  ? rows_[first_data_].width
                                   : 0;
    if (named_) {
      // A title "Puzzle" above grids, or above lines with other text, is no header.
      const bool over_text =
          width == 1 && sound * 2 < filled_ - 1 && Trim(rows_[header_].text) != "puzzle";
      return over_text || (width == 1 && annotated_)
                 ? 0
                 : 2 * static_cast<int>(kMostRows) + sound + width;
    }
    if (grids == 0) return header_ >= 0 ? width : 0;
    if (width < 2) return 0;
    if (header_ >= 0) return sound + 1;
    return aligned * 10 > grids * 9 && sound * 2 > grids ? sound : 0;
  }

  LayoutOr MakeLayout() const {
    auto layout = std::make_unique<TableLayout>();
    const size_t start = header_ >= 0 ? header_ + 1 : FirstOfFullWidth();
    const auto data = std::span(rows_).subspan(start);
    int width = header_ >= 0 ? rows_[header_].width : std::ssize(rows_[first_data_].fields);
    const auto wider = [&](const SampleRow& row) { return row.sound && row.width > width; };
    // Values in every row, under no name, are a column; in some rows only, they are extra.
    while (header_ >= 0 && width < std::ssize(rows_[header_].fields) &&
           std::ranges::any_of(data, wider))
      ++width;

    std::vector<Evidence> columns(width);
    for (int column = 0; column < width; ++column) {
      columns[column].name = NameOf(column);
      for (const SampleRow& row : data) {
        if (column < std::ssize(row.fields)) columns[column].Note(row.fields[column]);
      }
    }
    NINEFOLD_ASSIGN_OR_RETURN(puzzle, SettleColumns(columns, options_, layout->schema));
    const auto& names = layout->schema.columns;
    if ((header_ < 0 || std::ranges::any_of(data, wider)) &&
        std::ranges::find(names, "note", &Schema::Column::name) == names.end()) {
      layout->schema.columns.push_back({"note"});
    }
    layout->dialect = dialect_;
    layout->puzzle_column = puzzle;
    layout->width = width;
    const int titles_end = header_ >= 0 ? header_ : static_cast<int>(start);
    layout->preamble_titles = std::count_if(rows_.begin(), rows_.begin() + titles_end,
                                            [](const SampleRow& row) { return row.width > 0; });
    layout->preamble = rows_[titles_end].text.data() - text_.data();
    if (header_ >= 0) {
      layout->header = Trim(rows_[header_].text);
      layout->preamble += rows_[header_].text.size();
      // What a Ninefold command pipes to the next when it has no rows.
      layout->may_be_empty = dialect_.delimiter == '\t' && layout->preamble == text_.size() &&
                             text_.starts_with("puzzle");
    }
    return layout;
  }

  // Whether each delimiter of the first row is followed by a space.
  bool LooksSpaced() const {
    const auto& fields = rows_[header_ >= 0 ? header_ : first_data_].fields;
    return fields.size() > 1 &&
           std::all_of(fields.begin() + 1, fields.end(),
                       [](const std::string& field) { return field.starts_with(' '); });
  }

 private:
  static constexpr size_t kMostRows = 200;

  void TakeRow(FieldScanner& scanner) {
    const FieldScanner before = scanner;
    const bool hash = *scanner.at() == '#';
    SampleRow row;
    do {
      const std::string& field = row.fields.emplace_back(scanner.Take().Unescaped());
      Evidence evidence;
      evidence.Note(field);
      const int column = static_cast<int>(row.fields.size()) - 1;
      if (!Trim(field).empty()) row.width = column + 1;
      if (evidence.total() > 0 && row.grid_at < 0) row.grid_at = column;
      row.sound |= evidence.open + evidence.full > 0;
    } while (scanner.NextField());
    row.text = {before.at(), scanner.at()};
    // A column may be headed "#".
    if (hash && !(row.fields[0] == "#" && row.width > 1) &&
        IsCommentRow(row.text, dialect_, row.grid_at)) {
      scanner = before;
      scanner.SkipLine();
      return;
    }
    filled_ += row.width > 0 ? 1 : 0;
    if (!row.sound || row.width > 1)
      annotated_ |= !row.text.starts_with('"') && Classify(row.text).kind == LineKind::kPuzzle;
    rows_.push_back(std::move(row));
  }

  // Whether a row above the data could be naming its columns.
  bool CouldBeHeader(const SampleRow& row) const {
    const SampleRow& data = rows_[first_data_];
    if (row.fields.size() < static_cast<size_t>(data.width) || row.width > std::ssize(data.fields))
      return false;
    int unnamed = 0;
    for (int column = 0; column < data.width; ++column) {
      const std::string_view name = Trim(row.fields[column]);
      if (IsJsonScalar(name) && IsJsonScalar(Trim(data.fields[column]))) return false;
      if (column == data.grid_at && (name.empty() || Classify(name).kind == LineKind::kDamagedRow))
        return false;
      unnamed += name.empty() && !Trim(data.fields[column]).empty() ? 1 : 0;
    }
    return unnamed <= 1;  // pandas leaves its index unnamed
  }

  // A row that names the puzzle, or else the first likely row of the last paragraph that has one.
  // Taking the first means that a doubtful row is reported as malformed, never lost as a header.
  int FindHeader() {
    const auto names_puzzle = [&](const std::string& name) { return NamesPuzzle(name, options_); };
    int header = -1;
    for (size_t at = 0; at < first_data_; ++at) {
      if (std::ranges::any_of(rows_[at].fields, names_puzzle) &&
          (header < 0 || rows_[at].width > rows_[header].width)) {
        header = static_cast<int>(at);
        if (at == 0 && rows_[at].width > 1) break;
      }
    }
    // A title such as "Puzzle, by Ann" is not as wide as the data.
    const bool no_data = first_data_ == rows_.size();
    named_ = header >= 0 &&
             (no_data || rows_[first_data_].fields.size() > 1 || rows_[header].width == 1);
    if (named_) return header;
    if (no_data)
      return options_.puzzle_optional && !rows_.empty() && IsPlainHeader(rows_[0]) ? 0 : -1;
    header = -1;
    bool new_paragraph = true;
    for (size_t at = 0; at < first_data_; ++at) {
      new_paragraph |= rows_[at].width == 0;
      if (new_paragraph && CouldBeHeader(rows_[at])) {
        header = static_cast<int>(at);
        new_paragraph = false;
      }
    }
    return header;
  }

  // Lower-case names, as Ninefold writes them, over something other than grids.
  bool IsPlainHeader(const SampleRow& row) const {
    const auto is_name = [](const std::string& name) {
      return !name.empty() &&
             name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    };
    const auto is_grid_row = [](const SampleRow& other) {
      return Classify(other.text).kind == LineKind::kRow;
    };
    return std::ranges::all_of(row.fields, is_name) &&
           (row.width > 1 || std::ranges::none_of(rows_, is_grid_row));
  }

  // With no header, the data starts at the first row that is as wide as it.
  size_t FirstOfFullWidth() const {
    const auto full = [&](const SampleRow& row) { return row.width >= rows_[first_data_].width; };
    return std::ranges::find_if(rows_, full) - rows_.begin();
  }

  std::string NameOf(int column) const {
    std::string_view name = header_ >= 0 ? Trim(rows_[header_].fields[column]) : "";
    if (HasApostrophe(name, dialect_)) name.remove_prefix(1);
    return name.empty() ? absl::StrCat("column", column + 1) : std::string(name);
  }

  std::string_view text_;
  Dialect dialect_;
  const ReadOptions& options_;
  std::vector<SampleRow> rows_;
  int filled_ = 0;          // rows that are not empty
  bool annotated_ = false;  // some line has a puzzle among other text
  size_t first_data_ = 0;
  int header_ = -1;
  bool named_ = false;  // the header names the puzzle's column
};

}  // namespace

LayoutOr RecognizeTable(std::string_view sample, const ReadOptions& options) {
  std::optional<Sample> best;
  Dialect best_dialect;
  int best_score = 0;
  for (const char delimiter : {'\t', ',', ';'}) {
    if (delimiter != '\t' && sample.find(delimiter) == std::string_view::npos) continue;
    Sample table(sample, {delimiter}, options);
    if (const int score = table.Score(); score > best_score) {
      best.emplace(std::move(table));
      best_dialect = {delimiter};
      best_score = score;
    }
  }
  if (!best) return nullptr;
  if (best->LooksSpaced()) {
    Sample spaced(sample, {best_dialect.delimiter, true}, options);
    if (spaced.Score() > 0) return spaced.MakeLayout();
  }
  return best->MakeLayout();
}

}  // namespace ninefold::io
