#include "io/writer.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <charconv>

#include "io/escapes.h"
#include "io/spelling.h"
#include "io/status.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

char* Put(std::string_view text, char* out) { return std::copy(text.begin(), text.end(), out); }

// A short text that is copied as one fixed-size block, which is much quicker than by its length.
struct Snippet {
  static constexpr size_t kBlock = 32;

  explicit Snippet(std::string whole) : size(whole.size()), text(std::move(whole)) {
    text.resize(size + kBlock);
  }
  char* Write(char* out) const {
    std::memcpy(out, text.data(), kBlock);
    if (size > kBlock) std::memcpy(out, text.data(), size);
    return out + size;
  }

  size_t size;
  std::string text;
};

char* WriteInteger(int64_t number, char* out) {
  if (number >= 100) return std::to_chars(out, out + 20, number).ptr;
  const auto small = static_cast<uint32_t>(number);
  *out = static_cast<char>('0' + small / 10);
  out += small >= 10 ? 1 : 0;
  *out = static_cast<char>('0' + small % 10);
  return out + 1;
}

// Copies the text, and returns whether it is free of the bytes that would need quotes.
template <char kDelimiter>
bool CopyIfPlain(std::string_view text, char* out) {
  const auto special = [](auto c) {
    return (c == kDelimiter) | (c == '"') | (c == '\n') | (c == '\r');
  };
  if (text.size() < sizeof(Bytes)) {
    for (const char c : text) {
      if (special(c)) return false;
      *out++ = c;
    }
    return true;
  }
  ByteMask found = {};
  const auto copy = [&](size_t at) {
    const Bytes bytes = LoadBytes(&text[at]);
    found |= special(bytes);
    StoreBytes(bytes, out + at);
  };
  const size_t last = text.size() - sizeof(Bytes);
  for (size_t at = 0; at < last; at += sizeof(Bytes)) copy(at);
  copy(last);
  return !AnySet(found);
}

// These two need room for twice the text and three more.
char* WriteQuoted(std::string_view text, bool apostrophe, char* out) {
  *out++ = '"';
  if (apostrophe) *out++ = '\'';
  for (const char c : text) {
    if (c == '"') *out++ = '"';
    *out++ = c;
  }
  *out++ = '"';
  return out;
}

// `first` says that the text starts its line, where it must not look like a comment.
template <char kDelimiter>
[[gnu::always_inline]] inline char* WriteDelimited(std::string_view text, bool first, char* out) {
  if (text.empty()) return out;
  const bool apostrophe = kDelimiter == ',' && !IsDigit(text[0]) && NeedsApostrophe(text);
  if (apostrophe) *out = '\'';
  char* const start = apostrophe ? out + 1 : out;
  if (!(first && text[0] == '#') && CopyIfPlain<kDelimiter>(text, start))
    return start + text.size();
  return WriteQuoted(text, apostrophe, out);
}

// An output column, tied to the arrays of one batch.
struct Bound {
  enum class Of : uint8_t { kGrid, kSolution, kInteger, kTenths, kLabel, kText, kCell, kSpelled };

  Of of;
  bool by_record = false;  // its values are indexed by record, not by row
  bool alone = false;
  const OutputColumn* column = nullptr;
  const Grid* grids = nullptr;
  const int64_t* numbers = nullptr;
  const std::string* texts = nullptr;
  std::vector<Snippet> labels = {};
  Snippet key = Snippet("");  // what names the value, in JSON and after a drawn grid
};

// Writes single values as one format spells them. The grid format's values are bare text.
template <Format kFormat>
class ValueWriter {
 public:
  // `slack` is room enough for a whole row but for its texts.
  ValueWriter(const Records& records, Buffer& buffer, size_t slack)
      : records_(records), buffer_(buffer), slack_(slack) {}

  [[gnu::always_inline]] char* Write(const Bound& bound, size_t row, size_t record, bool first,
                                     char* out) const {
    switch (bound.of) {
      case Bound::Of::kSolution:
        if (IsBlankGrid(bound.grids[row])) return WriteNone(out);
        [[fallthrough]];
      case Bound::Of::kGrid:
        if constexpr (kJson) *out++ = '"';
        out = WritePlainGrid(bound.grids[bound.by_record ? record : row], out);
        if constexpr (kJson) *out++ = '"';
        return out;
      case Bound::Of::kInteger:
        return bound.numbers[row] < 0 ? WriteNone(out) : WriteInteger(bound.numbers[row], out);
      case Bound::Of::kTenths:
        if (bound.numbers[row] < 0) return WriteNone(out);
        out = WriteInteger(bound.numbers[row] / 10, out);
        *out++ = '.';
        return WriteInteger(bound.numbers[row] % 10, out);
      case Bound::Of::kLabel:
        return bound.numbers[row] < 0 ? WriteNone(out)
                                      : bound.labels[bound.numbers[row]].Write(out);
      case Bound::Of::kText:
        if (bound.texts[row].empty()) return WriteNone(out);
        return WriteCell({bound.texts[row], bound.column->type == Type::kJson}, false, first, out);
      case Bound::Of::kCell:
        return WriteCell(records_.cell(record, bound.column->position), bound.column->numeric,
                         first, out);
      case Bound::Of::kSpelled:
        return WriteSpelled(record, bound.alone, first, out);
    }
    return out;
  }

 private:
  static constexpr bool kJson = kFormat == Format::kJsonl;

  static char* WriteNone(char* out) { return kJson ? Put("null", out) : out; }

  char* MakeRoom(std::string_view text, char* out) const {
    buffer_.SetEnd(out);
    return buffer_.Room(text.size() * (kJson ? 6 : 2) + slack_);
  }

  [[gnu::always_inline]] char* WriteText(std::string_view text, bool first, char* out) const {
    out = MakeRoom(text, out);
    if constexpr (kFormat == Format::kTsv) return WriteDelimited<'\t'>(text, first, out);
    if constexpr (kFormat == Format::kCsv) return WriteDelimited<','>(text, first, out);
    return kJson ? WriteJsonString(text, out) : Put(text, out);
  }

  char* WriteSpelled(size_t record, bool alone, bool first, char* out) const {
    if (records_.kind() != Kind::kMalformed)
      return WriteText(SpellPencilmarks(records_.pencilmarks()[record]), first, out);
    const std::string_view text = records_.fault(record).text;
    // A table of one column does not show its delimiter, so it must read the same under any.
    if (alone && kFormat <= Format::kCsv)
      return WriteQuoted(text, NeedsApostrophe(text), MakeRoom(text, out));
    return WriteText(text, first, out);
  }

  [[gnu::always_inline]] char* WriteCell(const Cell& cell, bool numeric, bool first,
                                         char* out) const {
    if (kJson && (cell.literal || (numeric && (cell.text.empty() || IsJsonScalar(cell.text))))) {
      return cell.text.empty() ? WriteNone(out) : Put(cell.text, MakeRoom(cell.text, out));
    }
    return !kJson && cell.text.empty() ? out : WriteText(cell.text, first, out);
  }

  const Records& records_;
  Buffer& buffer_;
  size_t slack_;
};

struct RowRange {
  const Records& records;
  std::span<const Bound> columns;
  std::span<const uint32_t> sources;
  size_t begin;
  size_t end;

  size_t record(size_t row) const { return sources.empty() ? row : sources[row]; }
  size_t Slack() const {
    size_t slack = 8;
    for (const Bound& bound : columns) slack += bound.key.size + 2 * Snippet::kBlock + kCells;
    return slack;
  }
};

template <Format kFormat>
void WriteLines(const RowRange range, Buffer& buffer) {
  const size_t slack = range.Slack();
  const ValueWriter<kFormat> writer(range.records, buffer, slack);
  for (size_t row = range.begin; row < range.end; ++row) {
    const size_t record = range.record(row);
    char* out = buffer.Room(slack);
    const size_t start = buffer.size();
    for (const Bound& bound : range.columns) {
      if constexpr (kFormat == Format::kJsonl) out = bound.key.Write(out);
      out = writer.Write(bound, row, record, &bound == range.columns.data(), out);
      *out++ = kFormat == Format::kTsv ? '\t' : ',';
    }
    --out;
    if constexpr (kFormat == Format::kJsonl) *out++ = '}';
    if (out == buffer.data() + start) out = Put("\"\"", out);  // readers skip an empty line
    *out++ = '\n';
    buffer.SetEnd(out);
  }
}

using GridText = std::array<char, kCells>;

// One of the 13 lines that draw a grid.
char* DrawLine(const GridText& grid, int line, char* out) {
  if (line % 4 == 0) return Put("+-------+-------+-------+", out);
  char* const end = Put("| . . . | . . . | . . . |", out);
  const int row = line - 1 - line / 4;
  for (int column = 0; column < 9; ++column)
    out[2 + 2 * column + 2 * (column / 3)] = grid[row * 9 + column];
  return end;
}

// The second grid, if there is one, goes beside the first as a comment.
void Draw(std::span<const GridText> grids, Buffer& buffer) {
  constexpr size_t kLongestLine = 56;
  char* out = buffer.Room(13 * kLongestLine);
  for (int line = 0; line < 13; ++line) {
    out = DrawLine(grids[0], line, out);
    if (grids.size() > 1) out = DrawLine(grids[1], line, Put("  #  ", out));
    *out++ = '\n';
  }
  buffer.SetEnd(out);
}

bool IsDrawable(const OutputColumn& column) {
  return column.type == Type::kGrid || column.type == Type::kSolution;
}

void WriteComment(const Bound& bound, std::string_view value, Buffer& buffer) {
  const bool needs_care = value.empty() || bound.of >= Bound::Of::kText;
  const std::string word = needs_care ? GridWord(value) : "";
  if (needs_care) value = word;
  char* out = bound.key.Write(buffer.Room(bound.key.size + Snippet::kBlock + value.size()));
  out = Put(value, out);
  *out++ = '\n';
  buffer.SetEnd(out);
}

// The first grid is drawn, with the next beside it. All other values follow as comments.
void WriteGrids(const RowRange range, Buffer& buffer) {
  const size_t slack = range.Slack();
  const auto drawn = std::ranges::find_if(
      range.columns, [](const Bound& bound) { return IsDrawable(*bound.column); });
  Buffer value;
  Buffer comments;
  const ValueWriter<Format::kGrid> writer(range.records, value, slack);
  for (size_t row = range.begin; row < range.end; ++row) {
    std::array<GridText, 2> grids;
    size_t count = 0;
    comments.clear();
    for (auto bound = range.columns.begin(); bound != range.columns.end(); ++bound) {
      value.clear();
      value.SetEnd(writer.Write(*bound, row, range.record(row), false, value.Room(slack)));
      const bool is_grid = bound->of <= Bound::Of::kSolution && value.size() > 0;
      if (is_grid && (bound == drawn || count == 1))
        std::copy_n(value.data(), kCells, grids[count++].begin());
      if (bound == drawn && !is_grid) WriteComment(*bound, value.view(), buffer);
      if (bound != drawn && value.size() > 0) WriteComment(*bound, value.view(), comments);
    }
    if (count > 0) Draw({grids.data(), count}, buffer);
    comments.Append("\n");
    buffer.Append(comments.view());
  }
}

Bound::Of BoundType(Type type) {
  constexpr std::array kByType = {Bound::Of::kInteger, Bound::Of::kTenths, Bound::Of::kLabel,
                                  Bound::Of::kLabel,   Bound::Of::kGrid,   Bound::Of::kSolution,
                                  Bound::Of::kText,    Bound::Of::kText};
  return kByType[static_cast<int>(type)];
}

std::vector<Snippet> LabelsOf(const OutputColumn& column, Format format) {
  if (column.type == Type::kBoolean) return {Snippet("false"), Snippet("true")};
  std::vector<Snippet> labels;
  labels.reserve(column.labels.size());
  for (const std::string_view label : column.labels) {
    labels.emplace_back(format == Format::kJsonl ? JsonString(label) : std::string(label));
  }
  return labels;
}

}  // namespace

absl::StatusOr<Writer> Writer::Make(const WriteOptions& options) {
  Writer writer;
  writer.format_ = options.format;
  NINEFOLD_ASSIGN_OR_RETURN(columns, ChooseColumns(options));
  writer.columns_ = std::move(columns);
  return writer;
}

bool Writer::Writes(int position) const {
  return std::ranges::any_of(columns_, [&](const OutputColumn& column) {
    return column.from == OutputColumn::From::kAdded && column.position == position;
  });
}

std::string Writer::Header() const {
  if (format_ == Format::kJsonl) return "";
  if (format_ == Format::kGrid) {
    const auto drawn = std::ranges::find_if(columns_, IsDrawable);
    std::vector<std::string> names;
    for (auto column = columns_.begin(); column != columns_.end(); ++column) {
      if (column != drawn) names.push_back(JsonString(column->name));
    }
    return std::string(kGridColumnsPrefix) + "[" + absl::StrJoin(names, ", ") + "]\n\n";
  }
  Buffer header;
  for (const OutputColumn& column : columns_) {
    const bool first = header.size() == 0;
    if (!first) header.Append(format_ == Format::kTsv ? "\t" : ",");
    char* out = header.Room(2 * column.name.size() + 3);
    header.SetEnd(format_ == Format::kTsv ? WriteDelimited<'\t'>(column.name, first, out)
                                          : WriteDelimited<','>(column.name, first, out));
  }
  return std::string(header.view()) + "\n";
}

void Writer::Write(const Records& records, const Values& values, size_t begin, size_t end,
                   Buffer& out) const {
  using From = OutputColumn::From;
  std::vector<Bound> columns;
  columns.reserve(columns_.size());
  for (const OutputColumn& column : columns_) {
    Bound& bound = columns.emplace_back(
        Bound{.of = BoundType(column.type), .alone = columns_.size() == 1, .column = &column});
    if (format_ == Format::kJsonl)
      bound.key =
          Snippet(absl::StrCat(columns.size() == 1 ? "{" : "", JsonString(column.name), ":"));
    if (format_ == Format::kGrid) bound.key = Snippet("# " + GridWord(column.name) + ": ");
    if (column.from == From::kAdded) {
      const Values::Store& store = values.stores_[column.position];
      if (column.type == Type::kGrid && records.kind() == Kind::kMalformed)
        bound.of = Bound::Of::kSolution;
      bound.grids = store.grids.data();
      bound.numbers = store.numbers.data();
      bound.texts = store.texts.data();
      bound.labels = LabelsOf(column, format_);
    } else if (column.from == From::kInput) {
      bound.of = Bound::Of::kCell;
    } else if (records.kind() == Kind::kMalformed ||
               (records.kind() == Kind::kPencilmarks && column.from == From::kPuzzle)) {
      bound.of = Bound::Of::kSpelled;
    } else {
      bound.by_record = column.from == From::kPuzzle;
      bound.grids = bound.by_record ? records.puzzles().data() : values.puzzles_.data();
    }
  }
  constexpr std::array kByFormat = {WriteLines<Format::kTsv>, WriteLines<Format::kCsv>,
                                    WriteLines<Format::kJsonl>, WriteGrids};
  kByFormat[static_cast<int>(format_)]({records, columns, values.sources_, begin, end}, out);
}

}  // namespace ninefold::io
