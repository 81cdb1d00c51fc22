#include "io/layout.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <set>

#include "io/escapes.h"
#include "io/spelling.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

// How strongly a column's content suggests that it is the puzzle. A column of damaged puzzles
// outranks full grids, so that the solutions beside it are never solved in its place.
int Rank(const Evidence& column, const ReadOptions& options) {
  if (!options.column.empty() && column.name == options.column) return 7;
  if (NamesPuzzle(column.name, options)) return column.name == "puzzle" ? 6 : 5;
  if (!options.column.empty()) return 0;
  if (!options.not_column.empty() && SameIgnoringCase(column.name, options.not_column)) return 0;
  if (column.open > 0) return column.open + column.damaged >= column.full ? 4 : 3;
  if (column.damaged > column.full) return 2;
  return column.full > 0 ? 1 : 0;
}

}  // namespace

absl::Status Layout::Bind(const Schema& whole) {
  const auto place_of = [&](std::string_view name) {
    const auto found = std::ranges::find(whole.columns, name, &Schema::Column::name);
    return found == whole.columns.end() ? -1 : static_cast<int>(found - whole.columns.begin());
  };
  note_ = place_of("note");
  places_.clear();
  for (const Schema::Column& column : schema.columns) {
    places_.push_back(place_of(column.name));
    if (places_.back() < 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("the column '", column.name, "' was not at the start of the input"));
    }
  }
  return absl::OkStatus();
}

void Layout::AddExtra(std::string_view name, std::string text, uint32_t line, Cell* cells,
                      Batch& batch) const {
  if (note_ < 0) {
    batch.Fail(line, absl::StrCat("the extra field ", std::string(name),
                                  " was not at the start of the input, and there is no note column "
                                  "to keep it in"));
    return;
  }
  Cell& note = cells[note_];
  if (!note.text.empty()) text = Joined(note.text, text);
  note = {batch.Keep(std::move(text))};
}

Cell* Layout::AddLine(std::string_view line, std::string_view puzzle, Batch& batch) const {
  std::string_view before(line.data(), puzzle.data());
  std::string_view after = line.substr(before.size() + puzzle.size());
  if (before.ends_with(':') || before.ends_with('|')) before.remove_suffix(1);
  if (after.starts_with(':') || after.starts_with('|')) after.remove_prefix(1);
  // Brackets between the cells are part of the puzzle's spelling, and so are those around it.
  const auto skip = [](std::string_view text, std::string_view marks) {
    return text.find_first_not_of(marks) == std::string_view::npos ? std::string_view() : text;
  };
  before = TrimGaps(skip(before, " \t\"'`[(|\xEF\xBB\xBF\xC2\xA0"));
  after = TrimGaps(skip(after, " \t\"'`])|,;\xC2\xA0"));
  Cell* cells = AddPuzzle(puzzle, batch.lines, batch);
  for (const std::string_view text : {before, after}) {
    if (!text.empty()) AddExtra(JsonString(text), std::string(text), batch.lines, cells, batch);
  }
  return cells;
}

void Evidence::Note(std::string_view value) {
  if (const auto grid = ReadGrid(value)) {
    ++(CountClues(*grid) == kCells ? full : open);
  } else if (ReadPencilmarks(value)) {
    ++open;
  } else if (Classify(value).kind == LineKind::kDamagedPuzzle) {
    ++damaged;
  }
}

bool NamesPuzzle(std::string_view name, const ReadOptions& options) {
  return SameIgnoringCase(Trim(name), options.column.empty() ? "puzzle" : options.column);
}

absl::StatusOr<int> SettleColumns(const std::vector<Evidence>& columns, const ReadOptions& options,
                                  Schema& schema) {
  if (columns.size() > kMaxColumns)
    return absl::InvalidArgumentError(
        absl::StrCat("there are more than ", kMaxColumns, " columns"));
  int best = 0;
  for (const Evidence& column : columns) best = std::max(best, Rank(column, options));
  int puzzle = -1;
  std::vector<std::string> candidates;
  for (int column = 0; column < std::ssize(columns); ++column) {
    if (Rank(columns[column], options) != best) continue;
    candidates.push_back(columns[column].name);
    if (best > 0) puzzle = column;
  }
  const std::string names = absl::StrJoin(candidates, ", ");
  if (best == 0 && !options.column.empty()) {
    return absl::NotFoundError(
        absl::StrCat("there is no column '", options.column, "'; the columns are ", names));
  }
  if (best == 0 && !options.puzzle_optional) {
    return absl::InvalidArgumentError("no puzzle found in the columns " + names);
  }
  if (best > 0 && candidates.size() > 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "more than one column could be the puzzle: ", names, "; choose one with --column"));
  }
  schema.has_puzzle = puzzle >= 0;
  std::set<std::string> taken;
  for (int at = 0; at < std::ssize(columns); ++at) {
    if (at == puzzle) continue;
    std::string name(Trim(columns[at].name));
    if (name.empty()) name = absl::StrCat("column", at + 1);
    while (!taken.insert(name).second) absl::StrAppend(&name, "_", at + 1);
    schema.columns.push_back({std::move(name), columns[at].full > columns[at].open});
  }
  return puzzle;
}

LayoutOr Recognize(std::string_view sample, bool whole, const ReadOptions& options) {
  if (options.column_optional) {
    ReadOptions firm = options;
    firm.column_optional = false;
    if (LayoutOr named = Recognize(sample, whole, firm); !absl::IsNotFound(named.status()))
      return named;
    firm.column.clear();
    return Recognize(sample, whole, firm);
  }
  const std::string_view lines = whole ? sample : WholeLines(sample);
  if (sample.starts_with(kGridColumnsPrefix)) return RecognizeLines(lines);
  if (LayoutOr lists = RecognizeLists(sample, options); !lists.ok() || *lists) return lists;
  if (LayoutOr table = RecognizeTable(lines, options); !table.ok() || *table) return table;
  return RecognizeLines(lines);
}

}  // namespace ninefold::io
