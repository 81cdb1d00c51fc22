// The one reader: any number of files, in any form that docs/formats.md lists, as records.
#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/buffer.h"
#include "io/records.h"

namespace ninefold::io {

class Layout;

// Limits, far above what real files need. Input past one is refused.
inline constexpr size_t kMaxRecordBytes = size_t{4} << 20;
inline constexpr int kMaxNesting = 64;
inline constexpr size_t kMaxColumns = 10'000;

struct ReadOptions {
  std::string column = {};       // the puzzle's column, if the user named it
  bool column_optional = false;  // a file without that column is read as if none were named
  std::string not_column = {};   // a column that is known not to be the puzzle
  bool puzzle_optional = false;  // a table with a header may lack puzzles; they read as blank
  std::stop_token stop = {};     // ends a wait for input
};

// Whole records of one file, cut from it but not yet parsed.
struct Block {
  Buffer text;
  std::shared_ptr<const Layout> layout;
  std::string file;
  bool starts_file = false;
  bool ends_input = false;  // it is the last block of one of the inputs
  bool too_long = false;    // the record that comes next is past the limit
  uint32_t lines_before = 0;
  uint32_t titles_before = 0;
  uint64_t position = 0;  // bytes taken from the inputs so far, as stored
};

class Input {
 public:
  // Each name is a path, "-" for standard input, or a puzzle. Reads the start of each, to settle
  // the columns.
  static absl::StatusOr<Input> Open(std::vector<std::string> names, ReadOptions options = {});
  Input(Input&&) noexcept;
  Input& operator=(Input&&) noexcept;
  ~Input();

  const Schema& schema() const;
  const std::vector<std::string>& names() const;
  const ReadOptions& options() const;
  // The stored bytes of all the inputs. Unknown if one is a pipe, which can be read only once.
  std::optional<uint64_t> size() const;

  // Reading has three steps, so that the costly one can run on many blocks at once.
  // 1. Cuts about `bytes` bytes, or what a slow pipe has for now. Returns false at the end.
  absl::StatusOr<bool> Read(size_t bytes, Block& block, const std::stop_token& stop = {});
  // 2. Parses them, on any thread. The batch views the block's text.
  void Parse(const Block& block, bool take_pencilmarks, Batch& batch) const;
  // 3. Sets the batch's origin, in the order of reading. Fails if the batch shows the input to be
  // unreadable.
  absl::Status Place(const Block& block, Batch& batch);

 private:
  struct State;
  explicit Input(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

// Whether an input's name is itself a puzzle, sound or damaged, and not a path.
bool IsPuzzleArgument(const std::string& name);

}  // namespace ninefold::io
