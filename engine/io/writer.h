// The one writer: chooses and names the output's columns, and turns rows into text.
#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <string>
#include <vector>

#include "io/buffer.h"
#include "io/columns.h"
#include "io/format.h"
#include "io/records.h"

namespace ninefold::io {

struct WriteOptions {
  Format format = Format::kTsv;
  std::vector<std::string> fields = {};  // empty for the default ones
  const Schema* schema = nullptr;        // null if the records are not read, but made
  std::span<const Column> added = {};
  bool replaces_puzzle = false;
  std::span<const std::string> still_true = {};
  bool aside = false;  // whether columns that are Shown::kAside are written
};

// One column of the output.
struct OutputColumn {
  enum class From : uint8_t { kPuzzle, kNewPuzzle, kAdded, kInput };

  std::string name;
  From from;
  int position = 0;  // among the added columns, or in the schema
  Type type = Type::kGrid;
  std::vector<std::string_view> labels = {};
  bool numeric = false;  // an input column that Ninefold would write to JSON without quotes
};

// The puzzle, the added columns, then those of the input; or the fields that were asked for.
absl::StatusOr<std::vector<OutputColumn>> ChooseColumns(const WriteOptions& options);

class Writer {
 public:
  static absl::StatusOr<Writer> Make(const WriteOptions& options);

  // Whether the added column at `position` is written.
  bool Writes(int position) const;
  std::string Header() const;
  // Appends the rows in [begin, end).
  void Write(const Records& records, const Values& values, size_t begin, size_t end,
             Buffer& out) const;

 private:
  Format format_ = Format::kTsv;
  std::vector<OutputColumn> columns_;
};

}  // namespace ninefold::io
