// Finds a table in the start of a file: its delimiter, its header and its columns.
#include <absl/strings/str_cat.h>

#include "io/escapes.h"
#include "io/spelling.h"
#include "io/status.h"
#include "io/table.h"

namespace ninefold::io {
namespace {

constexpr int kSampleRows = 100;

struct SampleRow {
  std::string_view text;  // with its line end
  std::vector<std::string> fields;
  std::vector<Evidence> evidence;
  int width = 0;       // up to its last field that is not empty
  int grid_at = -1;    // its first field that is a puzzle, sound or damaged
  bool sound = false;  // some field is a sound puzzle
  bool loose = false;  // none is, but the line has one among other text
};

SampleRow TakeSampleRow(FieldScanner& scanner) {
  SampleRow row;
  const char* begin = scanner.at();
  do {
    const int column = static_cast<int>(row.fields.size());
    const std::string& field = row.fields.emplace_back(scanner.Take().Unescaped());
    Evidence& evidence = row.evidence.emplace_back();
    evidence.Note(field);
    if (!Trim(field).empty()) row.width = column + 1;
    if (evidence.open + evidence.full + evidence.damaged > 0 && row.grid_at < 0)
      row.grid_at = column;
    row.sound |= evidence.open + evidence.full > 0;
  } while (scanner.NextField());
  row.text = {begin, scanner.at()};
  row.loose = !row.sound && Classify(row.text).kind == LineKind::kPuzzle;
  return row;
}

// Whether a row belongs to some other layout: it has a puzzle among other text, or is part of a
// grid.
bool IsFreeText(const SampleRow& row) {
  return row.loose || Classify(row.text).kind == LineKind::kRow;
}

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view other) { return SameIgnoringCase(Trim(word), other); });
}

// Whether a row is 0, 1, 2 and so on, as pandas heads columns that have no names.
bool IsNumbering(const SampleRow& row) {
  const int index = row.fields[0].empty() ? 1 : 0;
  for (int column = index; column < row.width; ++column) {
    if (row.fields[column] != absl::StrCat(column - index)) return false;
  }
  return row.width > 1;
}

// Whether a row that is as wide as the data can be nothing but its header.
bool IsSurelyHeader(const SampleRow& row, const SampleRow& data) {
  return IsNumbering(row) ||
         IsOneOf(row.fields[data.grid_at], {"board", "grid", "problem", "puzzles", "question",
                                            "questions", "quiz", "quizzes", "sudoku"});
}

// Whether such a row could be naming the columns, and is no record with a damaged puzzle.
bool CouldBeHeader(const SampleRow& row, const SampleRow& data) {
  const std::string_view puzzle = Trim(row.fields[data.grid_at]);
  const bool is_word = std::ranges::any_of(puzzle, [](char c) { return IsLetter(c) || c & 0x80; });
  if (!is_word || Classify(puzzle).kind >= LineKind::kRow ||
      IsOneOf(puzzle, {"n/a", "#n/a", "na", "nan", "null", "none", "#value!", "#ref!", "#num!"}))
    return false;
  for (int column = 0; column < std::min<int64_t>(data.width, std::ssize(row.fields)); ++column) {
    const std::string_view name = Trim(row.fields[column]);
    const std::string_view value = Trim(data.fields[column]);
    if ((IsJsonScalar(name) && IsJsonScalar(value)) || (!name.empty() && name == value))
      return false;
    // Only the first column may have values and no name, as the index of pandas does.
    if (column > 0 && name.empty() && !value.empty()) return false;
  }
  return true;
}

// The start of a file, read as a table in one dialect.
class TableSample {
 public:
  TableSample(std::string_view text, Dialect dialect, const ReadOptions& options)
      : text_(text), dialect_(dialect), options_(options) {
    int with_grids = 0;
    for (FieldScanner scanner(text, dialect); !scanner.done() && with_grids < kSampleRows;) {
      const FieldScanner before = scanner;
      SampleRow row = TakeSampleRow(scanner);
      const bool heads_numbers = row.fields[0] == "#" && row.width > 1;
      if (!heads_numbers && IsCommentRow(row.text, dialect, row.grid_at)) {
        scanner = before;
        scanner.SkipLine();
        continue;
      }
      with_grids +=
          row.grid_at >= 0 || row.loose || rows_.size() > size_t{10} * kSampleRows ? 1 : 0;
      rows_.push_back(std::move(row));
    }
    first_data_ = Find([](const SampleRow& row) { return row.grid_at >= 0; });
    header_ = FindNamingHeader();
    named_ = header_ >= 0;
    if (!named_) header_ = first_data_ < std::ssize(rows_) ? FindLikelyHeader() : FindBareHeader();
  }

  // How well the text reads as a table in this dialect; 0 if not at all.
  int Score() const {
    // What lies above a table is skipped, so it must not hold puzzles.
    if (Find(IsFreeText) < (header_ >= 0 ? header_ : first_data_)) return 0;
    const int sound = Count([](const SampleRow& row) { return row.sound; });
    if (named_) return (StartsAsOurs() ? 1 << 30 : 20 * kSampleRows) + sound + rows_[header_].width;
    if (first_data_ == std::ssize(rows_)) return header_ >= 0 ? rows_[header_].width : 0;
    const SampleRow& first = rows_[first_data_];
    if (first.width < 2) return 0;
    if (header_ >= 0) return sound + 1;
    // With no header, only rows that are all alike make a table. Others are lines with notes.
    const int alike = Count([&](const SampleRow& row) {
      return row.grid_at == first.grid_at && row.fields.size() == first.fields.size();
    });
    const int grids = Count([](const SampleRow& row) { return row.grid_at >= 0; });
    const bool loose = Count([](const SampleRow& row) { return row.loose; }) > 0;
    return !loose && alike * 10 > grids * 9 && sound * 2 > grids ? sound : 0;
  }

  // This dialect, but expecting a space after each delimiter if the first row has them.
  Dialect Refined() const {
    const auto& fields = rows_[header_ >= 0 ? header_ : first_data_].fields;
    const auto spaced = [](const std::string& field) { return field.starts_with(' '); };
    return {dialect_.delimiter,
            fields.size() > 1 && std::all_of(fields.begin() + 1, fields.end(), spaced)};
  }

  LayoutOr MakeLayout() const {
    // With no header, the data starts at the first row that is as wide as it, or is cut short.
    const int top = header_ >= 0 ? header_ : Find([&](const SampleRow& row) {
      return row.width >= rows_[first_data_].width ||
             (Classify(row.text).kind > LineKind::kStray && !IsCount(row.text));
    });
    const auto data = std::span(rows_).subspan(header_ >= 0 ? top + 1 : top);
    auto layout = std::make_unique<TableLayout>();
    int& width = layout->width;
    const SampleRow& first = rows_[header_ >= 0 ? header_ : first_data_];
    width = first.width;
    const auto has_extras = [&] {
      return std::ranges::any_of(
          data, [&](const SampleRow& row) { return row.sound && row.width > width; });
    };
    while (width < std::ssize(first.fields) && has_extras()) ++width;

    NINEFOLD_ASSIGN_OR_RETURN(puzzle,
                              SettleColumns(Columns(data, width), options_, layout->schema));
    std::vector<Schema::Column>& columns = layout->schema.columns;
    if ((header_ < 0 || has_extras()) &&
        std::ranges::count(columns, "note", &Schema::Column::name) == 0)
      columns.push_back({"note"});
    layout->dialect = dialect_;
    layout->puzzle_column = puzzle;
    layout->preamble_titles = std::count_if(rows_.begin(), rows_.begin() + top,
                                            [](const SampleRow& row) { return row.width > 0; });
    layout->preamble = rows_[top].text.data() - text_.data();
    if (header_ < 0) return layout;
    layout->header = Trim(rows_[header_].text);
    layout->preamble += rows_[header_].text.size();
    // What one Ninefold command pipes to the next when it has no rows.
    layout->may_be_empty = layout->preamble == text_.size() && text_.starts_with("puzzle");
    return layout;
  }

 private:
  int Find(auto test) const {
    return static_cast<int>(std::ranges::find_if(rows_, test) - rows_.begin());
  }
  int Count(auto test) const { return static_cast<int>(std::ranges::count_if(rows_, test)); }

  // Whether the first row is a header such as Ninefold writes, which nothing after it can overrule.
  bool StartsAsOurs() const {
    return !rows_.empty() && rows_[0].width > 1 && rows_[0].fields[0] == "puzzle" &&
           options_.column.empty();
  }

  // The widest row above the data that names the puzzle's column.
  int FindNamingHeader() const {
    if (StartsAsOurs()) return 0;
    const auto names_puzzle = [&](const std::string& name) { return NamesPuzzle(name, options_); };
    int header = -1;
    for (int at = 0; at < first_data_; ++at) {
      const bool wider = header < 0 || rows_[at].width > rows_[header].width;
      if (wider && std::ranges::any_of(rows_[at].fields, names_puzzle)) header = at;
    }
    if (header < 0) return header;
    // "Puzzle" or "Puzzle, by Ann" may be only a title, above grids or lines.
    const SampleRow& row = rows_[header];
    const bool has_data = first_data_ < std::ssize(rows_);
    if (row.width > 1) return has_data && rows_[first_data_].fields.size() == 1 ? -1 : header;
    const auto is_free_text = [](const SampleRow& other) {
      return other.width > 1 || (!other.text.starts_with('"') && IsFreeText(other));
    };
    return std::any_of(rows_.begin() + header, rows_.end(), is_free_text) ? -1 : header;
  }

  // The last sure row, or else the first likely one of the last paragraph that has one. Taking the
  // first means that a doubtful row is reported as malformed, and never lost as a header.
  int FindLikelyHeader() const {
    const SampleRow& data = rows_[first_data_];
    int narrowest = data.width;
    int widest = 0;
    for (const SampleRow& row : rows_) {
      if (row.grid_at != data.grid_at) continue;
      narrowest = std::min(narrowest, std::max(row.width, 2));
      widest = std::max(widest, static_cast<int>(row.fields.size()));
    }
    int sure = -1;
    int likely = -1;
    bool new_paragraph = true;
    for (int at = 0; at < first_data_; ++at) {
      const SampleRow& row = rows_[at];
      new_paragraph |= row.width == 0;
      if (std::ssize(row.fields) < narrowest || row.loose) continue;
      if (row.width > 1 && IsSurelyHeader(row, data)) sure = at;
      if (new_paragraph && row.width <= widest && CouldBeHeader(row, data)) {
        likely = at;
        new_paragraph = false;
      }
    }
    return sure >= 0 ? sure : likely;
  }

  // For a table that need have no puzzle: a first row of names such as Ninefold writes.
  int FindBareHeader() const {
    const auto is_name = [](const std::string& name) {
      return !name.empty() &&
             name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    };
    const auto is_free_text = [](const SampleRow& row) {
      return row.width == 1 && IsFreeText(row);
    };
    const bool found = options_.puzzle_optional && !rows_.empty() &&
                       std::ranges::all_of(rows_[0].fields, is_name) && Count(is_free_text) == 0;
    return found ? 0 : -1;
  }

  std::vector<Evidence> Columns(std::span<const SampleRow> data, int width) const {
    std::vector<Evidence> columns(width);
    for (int at = 0; at < width; ++at) {
      Evidence& column = columns[at];
      if (header_ >= 0)
        column.name = WithoutApostrophe(Trim(rows_[header_].fields[at]), dialect_, width);
      if (column.name.empty()) column.name = absl::StrCat("column", at + 1);
      for (const SampleRow& row : data) {
        if (at >= std::ssize(row.evidence)) continue;
        column.open += row.evidence[at].open;
        column.full += row.evidence[at].full;
        column.damaged += row.evidence[at].damaged;
      }
    }
    return columns;
  }

  std::string_view text_;
  Dialect dialect_;
  const ReadOptions& options_;
  std::vector<SampleRow> rows_;
  int first_data_ = 0;
  int header_ = -1;
  bool named_ = false;  // the header names the puzzle's column
};

}  // namespace

LayoutOr RecognizeTable(std::string_view sample, const ReadOptions& options) {
  std::optional<TableSample> best;
  for (const char delimiter : {'\t', ',', ';'}) {
    if (delimiter != '\t' && sample.find(delimiter) == std::string_view::npos) continue;
    TableSample table(sample, {delimiter}, options);
    if (table.Score() > (best ? best->Score() : 0)) best.emplace(std::move(table));
  }
  if (!best) return nullptr;
  if (const Dialect dialect = best->Refined(); dialect.spaced) {
    const TableSample spaced(sample, dialect, options);
    if (spaced.Score() > 0) return spaced.MakeLayout();
  }
  return best->MakeLayout();
}

}  // namespace ninefold::io
