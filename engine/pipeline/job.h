// A job: what a command does to records. The pipeline does everything else.
#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/columns.h"
#include "io/records.h"
#include "pipeline/summary.h"

namespace ninefold::pipeline {

// The results for some records. Columns are named by their position in Job::columns.
class Rows : public io::Values {
 public:
  // Whether the column is written. Work for one that is not can be skipped.
  bool wanted(int column) const { return (*wanted_)[column]; }

  // For Shape::kManyRows: appends a row for `record` and returns its position. Records must come in
  // order. Earlier rows may be written out to make room, so fill each row before adding the next.
  size_t Add(size_t record);
  // The record that a row belongs to.
  size_t record(size_t row) const { return sources_.empty() ? row : sources_[row]; }

  // For Shape::kText: appends to the output.
  void Print(std::string_view text);

  // Counts of the job's own. They are added to the run's when these rows are written.
  Summary& summary() { return summary_; }

  // For Job::in_order. Drop leaves a row out, and SetAside moves it to the second output. Finish
  // ends the run, as a success, after these rows.
  void Drop(size_t row) { fates_[row] = Fate::kDropped; }
  void SetAside(size_t row) { fates_[row] = Fate::kAside; }
  void Finish() { finished_ = true; }

 private:
  friend class Piece;
  enum class Fate : uint8_t { kKept, kDropped, kAside };

  const std::vector<bool>* wanted_ = nullptr;
  class Piece* piece_ = nullptr;
  std::vector<Fate> fates_;
  Summary summary_;
  bool finished_ = false;
};

// Handles one batch. It never sees a malformed record. What is written must depend on each record
// alone, and running it twice must do no harm: a batch that turns out slow is stopped and handed
// out again in smaller parts.
using Work = absl::AnyInvocable<void(const io::Records& records, Rows& rows)>;

enum class Shape : uint8_t {
  kRowPerRecord,  // `rows` arrives with one row for each record
  kManyRows,      // `rows` arrives empty; see Rows::Add
  kText,          // see Rows::Print
};

struct Progress {
  uint64_t records = 0;  // worked on so far, by this process
  uint64_t rows = 0;     // written so far, by this run and any that it resumes
  double seconds = 0;
  std::optional<double> share;  // of the work that this process has to do, if that is known
};

struct Job {
  std::vector<io::Column> columns = {};
  Shape shape = Shape::kRowPerRecord;

  // Makes the work of one thread, which may own state such as a Solver. Once `stop` is requested,
  // the work must return promptly; it is then destroyed and its results are ignored. Optional.
  std::function<Work(std::stop_token stop)> make_work = {};

  // For Shape::kText: what to print for a malformed record. By default, nothing.
  std::function<std::string(const io::Records& records, size_t record)> print_malformed = {};

  // Whether the work understands Records::pencilmarks. If not, such records are malformed.
  bool takes_pencilmarks = false;

  // Whether Rows::puzzles are written as the puzzle. The old puzzle, and each Ninefold column of
  // the input that is not listed as still true, is then kept as input_NAME.
  bool replaces_puzzle = false;
  std::vector<std::string> still_true = {};

  // Sees every batch after its work, one at a time and in input order, so it may keep state.
  std::function<absl::Status(const io::Records& records, Rows& rows)> in_order = {};
  // Carry in_order's state, as any bytes, into a resumed run. Without them it starts over.
  std::function<std::string()> save = {};
  std::function<void(std::string_view state)> restore = {};
  // Whether shards add up to the whole run in spite of in_order.
  bool shardable = false;

  // Where the rows that are set aside go. With no path, they are dropped.
  std::string aside_path = {};

  // After this many seconds the run ends, as a success, with the rows written so far.
  std::optional<double> timeout = {};
  // Words the progress line in place of the usual one. It is called from a thread of its own.
  std::function<std::string(const Progress&)> describe_progress = {};
};

// All the readable records of an input.
struct Collection {
  io::Schema schema;
  std::vector<Grid> puzzles = {};
  std::vector<uint64_t> indices = {};                // of each puzzle among all records
  std::vector<std::vector<std::string>> texts = {};  // by column of the schema, then by puzzle
};

// The job that fills a collection, whose schema is set, with up to `limit` puzzles.
Job CollectInto(Collection& collection, size_t limit = SIZE_MAX);

}  // namespace ninefold::pipeline
