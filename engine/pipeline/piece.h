#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "pipeline/run.h"

namespace ninefold::pipeline {

// Some records of one kind on their way through a job: their rows, and then their text.
class Piece {
 public:
  // Takes text off a piece's hands while its work goes on. It may clear the buffer.
  using Drain = std::function<void(io::Buffer& text)>;

  void Assign(const Job& job, const Plan& plan, const std::vector<bool>& wanted,
              io::Records records);

  // Makes the rows afresh; `work` is null if there is none to do. Unless the job's ordered step has
  // yet to see them, they are formatted too.
  void Fill(Work* work, const Drain& drain);
  // The job's ordered step, if it has one for these records.
  absl::Status RunInOrder();

  const io::Records& records() const { return *records_; }
  bool malformed() const { return records_->kind() == io::Kind::kMalformed; }
  const Summary& summary() const { return rows_.summary_; }
  bool finishes_run() const { return rows_.finished_; }

  io::Buffer text;
  io::Buffer aside_text;
  bool filled = false;
  // A piece that was too slow is replaced by one for each of its records.
  std::vector<Piece> parts;

 private:
  friend class Rows;

  bool awaits_order() const { return job_->in_order && !malformed(); }
  void ClearRows();
  void AddRowPerRecord();
  size_t AddRow(size_t record);
  void Format();
  void TallyRows(size_t begin, size_t end);
  void OfferText();

  const Job* job_ = nullptr;
  const Plan* plan_ = nullptr;
  const Drain* drain_ = nullptr;
  std::optional<io::Records> records_;
  Rows rows_;
};

}  // namespace ninefold::pipeline
