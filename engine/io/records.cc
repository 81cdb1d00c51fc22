#include "io/records.h"

#include <algorithm>

#include "io/spelling.h"
#include "io/text.h"

namespace ninefold::io {

std::optional<int> Schema::Find(std::string_view name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found = std::ranges::find_if(
        columns, [&](const Column& column) { return SameIgnoringCase(column.name, name); });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<int>(found - columns.begin());
}

void Batch::Reset(size_t columns) {
  size_ = 0;
  columns_ = columns;
  cells_.resize(capacity_ * columns_);
  pencilmarks_.clear();
  faults_.clear();
  kept_.clear();
  failure.reset();
  lines = 0;
  titles = 0;
}

void Batch::Grow() {
  capacity_ = size_ + size_ / 4 + 16;
  puzzles_.resize(capacity_);
  kinds_.resize(capacity_);
  lines_.resize(capacity_);
  cells_.resize(capacity_ * columns_);
}

size_t Batch::EndOfRun(size_t record) const {
  if (faults_.empty() && pencilmarks_.empty()) return size_;
  const Kind first = kinds_[record];
  while (record < size_ && kinds_[record] == first) ++record;
  return record;
}

const Batch::Fault& Batch::fault(size_t record) const {
  return *std::ranges::lower_bound(faults_, record, {}, &Fault::record);
}

Cell* Batch::AddPencilmarks(uint32_t line, const Candidates& candidates) {
  pencilmarks_.resize(size_);
  pencilmarks_.push_back(candidates);
  next_puzzle() = SinglesOf(candidates);
  Cell* cells = Add(line);
  kinds_[size_ - 1] = Kind::kPencilmarks;
  return cells;
}

Cell* Batch::AddMalformed(uint32_t line, std::string_view text, std::string cause) {
  faults_.push_back({size_, text, std::move(cause)});
  next_puzzle() = {};
  Cell* cells = Add(line);
  kinds_[size_ - 1] = Kind::kMalformed;
  return cells;
}

std::string_view Batch::Keep(std::string text) { return kept_.emplace_back(std::move(text)); }

void Batch::Fail(uint32_t line, std::string cause) {
  if (!failure) failure = Failure{line, std::move(cause)};
}

void Batch::RefusePencilmarks() {
  if (pencilmarks_.empty()) return;
  for (size_t record = 0; record < size_; ++record) {
    if (kinds_[record] != Kind::kPencilmarks) continue;
    kinds_[record] = Kind::kMalformed;
    faults_.push_back({record, Keep(SpellPencilmarks(pencilmarks_[record])),
                       "this command does not take pencilmark puzzles"});
  }
  std::ranges::sort(faults_, {}, &Fault::record);
}

std::optional<Grid> Records::grid(size_t record, int column) const {
  return ReadGrid(text(record, column));
}

}  // namespace ninefold::io
