// The columns that a command adds, and their values.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "board/grid.h"

namespace ninefold::io {

enum class Type : uint8_t {
  // Held in numbers(), where kNone means that no value applies.
  kInteger,  // not negative
  kTenths,   // 72 is written as 7.2
  kBoolean,  // 0 or 1
  kLabel,    // a position in Column::labels
  // Held in grids().
  kGrid,
  kSolution,  // as kGrid, but all blanks means that there is none
  // Held in texts(), where empty means none.
  kText,
  kJson,  // one line, which JSON Lines takes as it is
};

constexpr bool HoldsNumbers(Type type) { return type <= Type::kLabel; }

inline constexpr int64_t kNone = -1;

enum class Shown : uint8_t {
  kByDefault,
  kOnRequest,  // only when picked by name
  kAside,      // only in the job's second output
  kNever,      // carries a value from a job's parallel step to its ordered step
};

struct Column {
  std::string name;
  Type type = Type::kInteger;
  Shown shown = Shown::kByDefault;
  // Whether the summary tallies the values: labels and booleans as counts, numbers as a histogram.
  bool tallied = false;
  std::vector<std::string_view> labels = {};  // plain words, which no format needs to quote
};

// Takes a ninefold::Status as its number. Malformed records get theirs without the command.
Column StatusColumn();

// Rows of values, column by column. A column is named by its position, and new values are none.
class Values {
 public:
  size_t size() const { return size_; }

  std::span<int64_t> numbers(int column) { return {stores_[column].numbers.data(), size_}; }
  std::span<Grid> grids(int column) { return {stores_[column].grids.data(), size_}; }
  std::span<std::string> texts(int column) { return {stores_[column].texts.data(), size_}; }
  // For a job that replaces or makes puzzles. Each starts as its record's puzzle.
  std::span<Grid> puzzles() { return {puzzles_.data(), size_}; }

 protected:
  // Leaves no rows.
  void Configure(std::span<const Column> columns, bool with_puzzles);
  void Append(size_t count);

  size_t size_ = 0;
  // The record that each row belongs to. Empty when row i belongs to record i.
  std::vector<uint32_t> sources_;

 private:
  friend class Writer;
  struct Store {
    Type type;
    std::vector<int64_t> numbers;
    std::vector<Grid> grids;
    std::vector<std::string> texts;
  };
  std::vector<Store> stores_;
  std::vector<Grid> puzzles_;
  bool with_puzzles_ = false;
};

}  // namespace ninefold::io
