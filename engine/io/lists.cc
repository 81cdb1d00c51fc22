// The layout of JSON, JSON Lines and Python literals. A file may be one array of any size, so it is
// never parsed whole: a scanner steps over the brackets that only wrap records and picks those out.
#include <absl/strings/str_cat.h>

#include <map>

#include "io/escapes.h"
#include "io/layout.h"
#include "io/spelling.h"
#include "io/status.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

constexpr bool IsQuote(char c) { return c == '"' || c == '\''; }
constexpr bool IsOpener(char c) { return c == '[' || c == '{'; }
constexpr bool IsCloser(char c) { return c == ']' || c == '}'; }
constexpr bool EndsScalar(char c) { return IsSpace(c) || c == ',' || IsOpener(c) || IsCloser(c); }

size_t SkipSpace(std::string_view text, size_t at) {
  while (at < text.size() && IsSpace(text[at])) ++at;
  return at;
}

size_t EndOfLine(std::string_view text, size_t at) {
  return FindLineEnd(text.data() + at, text.data() + text.size()) - text.data();
}

// Where a value ends, and whether it does so properly.
struct Extent {
  size_t end;
  bool sound = true;
  bool too_deep = false;
};

// A string that is not closed ends with its line.
Extent MeasureString(std::string_view text, size_t at) {
  const auto quote = static_cast<uint8_t>(text[at]);
  const auto special = [=](auto c) {
    return (c == quote) | (c == '\\') | (c == '\n') | (c == '\r');
  };
  for (++at;; at += at + 1 < text.size() && !IsLineEnd(text[at + 1]) ? 2 : 1) {
    at = FindByte(text.data() + at, text.data() + text.size(), special) - text.data();
    if (at == text.size() || IsLineEnd(text[at])) return {at, false};
    if (text[at] != '\\') return {at + 1};
  }
}

// An array or object that is not closed ends before the next line that starts as it did, so one
// broken line of JSON Lines does not swallow the rest.
Extent MeasureBrackets(std::string_view text, size_t at) {
  const std::string_view restart = text[at] == '{' ? "{\"" : "[[";
  for (int depth = 0; at < text.size();) {
    const char c = text[at];
    at = IsQuote(c) ? MeasureString(text, at).end : at + 1;
    if (IsOpener(c) && ++depth > kMaxNesting) return {at, false, true};
    if (IsCloser(c) && --depth == 0) return {at};
    if (IsLineEnd(c) && text.substr(at).starts_with(restart)) return {at, false};
  }
  return {at, false};
}

Extent MeasureValue(std::string_view text, size_t at) {
  if (IsQuote(text[at])) return MeasureString(text, at);
  if (IsOpener(text[at])) return MeasureBrackets(text, at);
  const size_t begin = at;
  while (at < text.size() && !EndsScalar(text[at])) ++at;
  return {at, at > begin};
}

// What a list holds, judged by the first list inside it that holds no other.
struct Contents {
  enum Of : uint8_t { kRecords, kPuzzle, kRow } of;
  size_t seen;  // how far the text was read to tell
};

Contents Inspect(std::string_view text, size_t at) {
  constexpr size_t kFarthest = 4096;
  int depth = 0;
  for (; at < text.size() && text[at] == '[' && depth <= kMaxNesting; ++depth)
    at = SkipSpace(text, at + 1);
  if (depth > kMaxNesting) return {Contents::kPuzzle, at};  // to be refused as one
  const size_t first = at;
  while (at < text.size() && at - first < kFarthest && text[at] != ']') {
    if (text[at] == '{') return {Contents::kRecords, at + 1};
    const size_t end = EndsScalar(text[at]) ? at + 1 : MeasureValue(text, at).end;
    if (end - at > kLongestRow) return {Contents::kRecords, end};
    at = end;
  }
  const int puzzle_depth = CountCells(text.substr(first, at - first)) > kLongestRow ? 1 : 2;
  if (depth < puzzle_depth) return {Contents::kRow, at + 1};
  return {depth == puzzle_depth ? Contents::kPuzzle : Contents::kRecords, at + 1};
}

struct Item {
  std::string_view text;
  Extent extent;
};

class ItemScanner {
 public:
  // With `by_line`, for JSON Lines, any line that is not an object is an item too.
  ItemScanner(std::string_view text, bool by_line) : text_(text), by_line_(by_line) {}

  std::optional<Item> Next() {
    while ((at_ = SkipSpace(text_, at_)) < text_.size()) {
      const size_t begin = at_;
      const std::optional<Extent> extent = Step();
      if (!extent) continue;
      at_ = extent->end;
      return Item{Trim(text_.substr(begin, at_ - begin)), *extent};
    }
    return std::nullopt;
  }

  // Whether the last item, and all before it, would be the same if the text were cut after it or
  // went on further.
  bool settled() const { return at_ >= seen_ && at_ < text_.size(); }

 private:
  // Measures the item that starts here, or else steps over something that is none.
  std::optional<Extent> Step() {
    const char c = text_[at_];
    const std::string_view rest = text_.substr(at_);
    if (c == '#' || rest.starts_with("//") || rest.starts_with("```"))
      return SkipTo(EndOfLine(text_, at_));
    if (c == '{') return MeasureBrackets(text_, at_);
    if (c == ',') return SkipTo(at_ + 1);
    if (by_line_) return Extent{EndOfLine(text_, at_), false};
    if (IsCloser(c) || c == ')' || c == ';') return SkipTo(at_ + 1);
    if (c == '[') {
      const Contents contents = Inspect(text_, at_);
      seen_ = std::max(seen_, contents.seen);
      if (contents.of == Contents::kRecords) return SkipTo(at_ + 1);
    }
    const Extent extent = MeasureValue(text_, at_);
    if (c == '[' || IsQuote(c)) return extent;
    // A bare word is an element if it stands where one would. Otherwise it is code, like "grid =".
    const size_t next = SkipSpace(text_, extent.end);
    seen_ = std::max(seen_, next + 1);
    const std::string_view word = text_.substr(at_, extent.end - at_);
    const bool listed = next < text_.size() && (text_[next] == ',' || text_[next] == ']');
    if (listed || Classify(word).kind >= LineKind::kRow) return extent;
    return SkipTo(extent.end);
  }

  std::optional<Extent> SkipTo(size_t at) {
    at_ = at;
    return std::nullopt;
  }

  std::string_view text_;
  bool by_line_;
  size_t at_ = 0;
  size_t seen_ = 0;
};

struct Member {
  std::string_view key;  // both as written
  std::string_view value;
};

// Returns false if the object is not well formed.
bool SplitObject(std::string_view object, std::vector<Member>& members) {
  members.clear();
  const auto take = [&](size_t& at, std::string_view& part) {
    if (at >= object.size()) return false;
    const Extent extent = MeasureValue(object, at);
    part = object.substr(at, extent.end - at);
    at = SkipSpace(object, extent.end);
    return extent.sound && at < object.size();
  };
  size_t at = SkipSpace(object, 1);
  while (at < object.size() && IsQuote(object[at])) {
    Member& member = members.emplace_back();
    if (!take(at, member.key) || object[at] != ':') return false;
    at = SkipSpace(object, at + 1);
    if (!take(at, member.value)) return false;
    if (object[at] != ',') break;
    at = SkipSpace(object, at + 1);
  }
  return at + 1 == object.size() && object[at] == '}';
}

// The content of a string; any other value as it is written.
std::string_view Unquote(std::string_view value, Batch& batch) {
  if (!IsQuote(value.front())) return value;
  if (value.find('\\') != kNowhere) return batch.Keep(ReadJsonString(value));
  return value.substr(1, value.size() - 2);
}

Cell CellOfValue(std::string_view value, Batch& batch) {
  if (IsQuote(value.front())) return {Unquote(value, batch)};
  if (value == "null") return {{}, true};
  if (!IsOpener(value.front())) return {value, IsJsonScalar(value)};
  std::optional<std::string> line = OneLineJson(value);
  return line ? Cell{batch.Keep(std::move(*line)), true} : Cell{value};
}

Cell* AddValue(std::string_view value, uint32_t line, Batch& batch) {
  const std::string_view text = Unquote(value, batch);
  return AddPuzzle(Trim(text).empty() ? value : text, line, batch);
}

class ListsLayout : public Layout {
 public:
  explicit ListsLayout(bool by_line) : by_line_(by_line) {}

  // Takes the columns from the objects in the sample, if it has any.
  absl::Status Settle(std::string_view sample, const ReadOptions& options) {
    std::vector<Evidence> columns;
    std::vector<Member> members;
    Batch scratch;
    ItemScanner scanner(sample, by_line_);
    while (const auto item = scanner.Next()) {
      if (!item->text.starts_with('{') || !SplitObject(item->text, members)) continue;
      for (const Member& member : members) {
        const std::string key(Unquote(member.key, scratch));
        const auto [found, is_new] = column_of_.emplace(key, columns.size());
        if (is_new) columns.push_back({key});
        columns[found->second].Note(Unquote(member.value, scratch));
      }
    }
    if (columns.empty()) return absl::OkStatus();
    NINEFOLD_ASSIGN_OR_RETURN(puzzle, SettleColumns(columns, options, schema));
    if (puzzle < 0) return absl::OkStatus();
    puzzle_key_ = columns[puzzle].name;
    column_of_.erase(puzzle_key_);
    for (auto& [key, column] : column_of_) column -= column > puzzle ? 1 : 0;
    return absl::OkStatus();
  }

  size_t Cut(std::string_view text) const override {
    size_t cut = 0;
    ItemScanner scanner(text, by_line_);
    while (const auto item = scanner.Next()) {
      // An unclosed bracket ends where the next record starts, so it stays in that one's block.
      if (scanner.settled() && !IsLineEnd(text[item->extent.end - 1])) cut = item->extent.end;
    }
    return cut;
  }

  void Parse(std::string_view text, Batch& batch) const override {
    std::vector<Member> members;
    const char* counted = text.data();
    ItemScanner scanner(text, by_line_);
    while (const auto item = scanner.Next()) {
      batch.lines += CountLineEnds({std::exchange(counted, item->text.data()), item->text.data()});
      const bool is_object = item->text.starts_with('{');
      if (item->extent.too_deep) {
        batch.Fail(batch.lines,
                   absl::StrCat("brackets are nested more than ", kMaxNesting, " deep"));
        return;
      }
      if (!item->extent.sound || (is_object && !SplitObject(item->text, members))) {
        batch.AddMalformed(batch.lines, item->text, "broken JSON");
      } else if (is_object) {
        AddObject(item->text, members, batch);
      } else {
        AddValue(item->text, batch.lines, batch);
      }
    }
    batch.lines += CountLineEnds({counted, text.data() + text.size()});
  }

 private:
  void AddObject(std::string_view object, std::vector<Member>& members, Batch& batch) const {
    for (Member& member : members) member.key = Unquote(member.key, batch);
    const auto puzzle =
        schema.has_puzzle ? std::ranges::find(members, puzzle_key_, &Member::key) : members.end();
    Cell* cells = nullptr;
    if (puzzle != members.end()) {
      cells = AddValue(puzzle->value, batch.lines, batch);
      members.erase(puzzle);
    } else if (schema.has_puzzle) {
      batch.AddMalformed(batch.lines, object, "the puzzle is missing");
      return;
    } else {
      batch.next_puzzle() = {};
      cells = batch.Add(batch.lines);
    }
    std::string extras;
    std::string_view first_extra;
    for (const Member& member : members) {
      const auto found = column_of_.find(member.key);
      if (found != column_of_.end() && CellOf(cells, found->second).text.empty()) {
        CellOf(cells, found->second) = CellOfValue(member.value, batch);
        continue;
      }
      if (extras.empty()) first_extra = member.key;
      extras.append(extras.empty() ? "" : " ")
          .append(member.key)
          .append("=")
          .append(Unquote(member.value, batch));
    }
    if (!extras.empty())
      AddExtra(JsonString(first_extra), std::move(extras), batch.lines, cells, batch);
  }

  bool by_line_;
  std::string puzzle_key_ = "puzzle";
  std::map<std::string, int, std::less<>> column_of_;
};

// Where the brackets start in a line such as `[`, `{"id": 1,` or `grid = np.array([[`.
size_t FindOpener(std::string_view line) {
  const size_t opener = line.find_first_of("[{");
  if (opener == kNowhere) return kNowhere;
  const std::string_view code = Trim(line.substr(0, opener));
  const bool assigns = (code.ends_with('=') || code.ends_with('(')) &&
                       code.find_first_of(",;\t\"") == kNowhere && CountCells(code) < 9;
  return code.empty() || assigns ? opener : kNowhere;
}

bool StartsRecords(std::string_view text) {
  if (text.front() == '[') return Inspect(text, 0).of != Contents::kRow;
  const size_t next = SkipSpace(text, 1);
  return next < text.size() && IsQuote(text[next]);
}

}  // namespace

LayoutOr RecognizeLists(std::string_view sample, const ReadOptions& options) {
  uint32_t titles = 0;
  for (std::string_view rest = sample; !rest.empty();) {
    const std::string_view start = rest;
    const std::string_view line = TakeLine(rest);
    if (Trim(line).starts_with('#') || line.starts_with("//")) continue;
    if (const size_t opener = FindOpener(line);
        opener != kNowhere && StartsRecords(start.substr(opener))) {
      auto layout = std::make_unique<ListsLayout>(Trim(line).starts_with('{'));
      layout->preamble = sample.size() - start.size();
      layout->preamble_titles = titles;
      NINEFOLD_RETURN_IF_ERROR(layout->Settle(start, options));
      return layout;
    }
    // Titles may come first, but not a table's header, under which a field may start with a
    // bracket.
    const LineKind kind = Classify(line).kind;
    if (kind > LineKind::kStray || line == "puzzle" || line.find('\t') != kNowhere ||
        line.starts_with("puzzle,"))
      break;
    titles += IsTitle(kind) ? 1 : 0;
  }
  return nullptr;
}

}  // namespace ninefold::io
