// Records in memory: puzzles, and the columns that came with them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "board/grid.h"

namespace ninefold::io {

// The columns of an input, other than its puzzle.
struct Schema {
  struct Column {
    std::string name;
    bool holds_solutions = false;  // the start of the input has full grids here
  };
  std::vector<Column> columns;
  bool has_puzzle = true;  // see ReadOptions::puzzle_optional

  // An exact match, or else one in another letter case.
  std::optional<int> Find(std::string_view name) const;
};

// The text of one passed-through value.
struct Cell {
  std::string_view text;
  bool literal = false;  // it was JSON other than a string; null has no text
};

enum class Kind : uint8_t { kGrid, kPencilmarks, kMalformed };

// Where a batch lies in the input.
struct Origin {
  std::string file;
  uint64_t index = 0;  // records before it in the whole input
  uint64_t row = 0;    // records before it in its file
  uint64_t line = 0;   // lines before it in its file
};

// Parsed records, column by column. Text is viewed where it was read, not copied.
class Batch {
 public:
  struct Fault {
    size_t record;
    std::string_view text;
    std::string cause;
  };

  void Reset(size_t columns);
  size_t size() const { return size_; }
  Kind kind(size_t record) const { return kinds_[record]; }
  // The end of the run of records of one kind that starts at `record`.
  size_t EndOfRun(size_t record) const;
  const Fault& fault(size_t record) const;

  // A parser fills next_puzzle() and next_cells(), which start empty, and then calls Commit. The
  // Add functions commit first and return the cells. Lines count from 0 within the batch.
  Grid& next_puzzle() {
    if (size_ == capacity_) Grow();
    return puzzles_[size_];
  }
  Cell* next_cells() {
    Cell* cells = cells_.data() + size_ * columns_;
    for (size_t column = 0; column < columns_; ++column) cells[column] = {};
    return cells;
  }
  void Commit(uint32_t line) {
    kinds_[size_] = Kind::kGrid;
    lines_[size_++] = line;
  }
  Cell* Add(uint32_t line) {
    Cell* cells = next_cells();
    Commit(line);
    return cells;
  }
  Cell* AddPencilmarks(uint32_t line, const Candidates& candidates);
  Cell* AddMalformed(uint32_t line, std::string_view text, std::string cause);
  // Holds text that is not in the input as it stands, until Reset.
  std::string_view Keep(std::string text);

  // Marks the input as unreadable from `line` on. Only the first call counts.
  void Fail(uint32_t line, std::string cause);
  // Makes every pencilmark puzzle a malformed record.
  void RefusePencilmarks();

  struct Failure {
    uint32_t line;
    std::string cause;
  };
  std::optional<Failure> failure;
  Origin origin;
  uint32_t lines = 0;
  uint32_t titles = 0;

 private:
  friend class Records;
  void Grow();

  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t columns_ = 0;
  std::vector<Grid> puzzles_;
  std::vector<Kind> kinds_;
  std::vector<uint32_t> lines_;
  std::vector<Cell> cells_;
  std::vector<Candidates> pencilmarks_;
  std::vector<Fault> faults_;
  std::deque<std::string> kept_;
};

// A view of consecutive records of one kind.
class Records {
 public:
  Records(const Batch& batch, size_t begin, size_t end)
      : batch_(&batch), begin_(begin), size_(end - begin) {}

  size_t size() const { return size_; }
  Kind kind() const { return batch_->kind(begin_); }
  Records only(size_t record) const { return {*batch_, begin_ + record, begin_ + record + 1}; }

  // For pencilmark puzzles, these are the cells with one candidate.
  std::span<const Grid> puzzles() const { return {&batch_->puzzles_[begin_], size_}; }
  // Empty unless these are pencilmark puzzles.
  std::span<const Candidates> pencilmarks() const {
    if (kind() != Kind::kPencilmarks) return {};
    return {&batch_->pencilmarks_[begin_], size_};
  }
  // Calls `visit` with the span of pencilmarks if there are any, and otherwise that of the grids.
  void Visit(auto visit) const {
    kind() == Kind::kPencilmarks ? visit(pencilmarks()) : visit(puzzles());
  }
  const Batch::Fault& fault(size_t record) const { return batch_->fault(begin_ + record); }

  // `column` is a position in the Schema.
  const Cell& cell(size_t record, int column) const {
    return batch_->cells_[(begin_ + record) * batch_->columns_ + column];
  }
  std::string_view text(size_t record, int column) const { return cell(record, column).text; }
  // The cell as a grid, in any spelling that a puzzle may have.
  std::optional<Grid> grid(size_t record, int column) const;

  // From 0 through the whole input, whatever the shard: the key for seeded randomness.
  uint64_t index(size_t record) const { return batch_->origin.index + begin_ + record; }
  const std::string& file() const { return batch_->origin.file; }
  // From 1 within the file.
  uint64_t row(size_t record) const { return batch_->origin.row + begin_ + record + 1; }
  uint64_t line(size_t record) const {
    return batch_->origin.line + batch_->lines_[begin_ + record] + 1;
  }

 private:
  const Batch* batch_;
  size_t begin_;
  size_t size_;
};

}  // namespace ninefold::io
