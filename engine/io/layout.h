// A layout is the way that one file arranges its records: lines, a table, or lists.
#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.h"
#include "io/records.h"

namespace ninefold::io {

class Layout {
 public:
  virtual ~Layout() = default;

  // The length of the longest start of `text` that is whole records, whatever follows it.
  virtual size_t Cut(std::string_view text) const = 0;
  // Adds the records of `text`, which ends at a cut or at the end of the file. Wherever the cuts
  // fall, the records are the same.
  virtual void Parse(std::string_view text, Batch& batch) const = 0;

  // Finds the file's columns among those of the whole input.
  absl::Status Bind(const Schema& whole);

  Schema schema;
  size_t preamble = 0;  // the bytes before the first record, which Cut and Parse are not given
  uint32_t preamble_titles = 0;
  bool may_be_empty = false;

 protected:
  // The cell for a column of the file's own schema.
  Cell& CellOf(Cell* cells, int column) const { return cells[places_[column]]; }
  // Keeps a field that has no column in the note. With no such column, the input fails.
  void AddExtra(std::string_view name, std::string text, uint32_t line, Cell* cells,
                Batch& batch) const;
  // Adds a puzzle that is part of `line`, with the rest as its note.
  Cell* AddLine(std::string_view line, std::string_view puzzle, Batch& batch) const;

 private:
  std::vector<int> places_;
  int note_ = -1;
};

using LayoutOr = absl::StatusOr<std::unique_ptr<Layout>>;

// Works out the layout from the start of a file. `whole` says that there is no more of it.
LayoutOr Recognize(std::string_view sample, bool whole, const ReadOptions& options);

// The three layouts. The first two give null if the sample is not theirs.
LayoutOr RecognizeLists(std::string_view sample, const ReadOptions& options);
LayoutOr RecognizeTable(std::string_view sample, const ReadOptions& options);
std::unique_ptr<Layout> RecognizeLines(std::string_view sample);

// What one column of a sample holds.
struct Evidence {
  std::string name;
  int open = 0;  // puzzles with blanks
  int full = 0;
  int damaged = 0;

  void Note(std::string_view value);
};

// Whether a column of this name is the puzzle, whatever it holds.
bool NamesPuzzle(std::string_view name, const ReadOptions& options);

// Returns the puzzle's column, or -1 if there is none and need not be, and describes the others.
absl::StatusOr<int> SettleColumns(const std::vector<Evidence>& columns, const ReadOptions& options,
                                  Schema& schema);

}  // namespace ninefold::io
