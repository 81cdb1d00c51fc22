#include "pipeline/piece.h"

#include <algorithm>

#include "io/status.h"

namespace ninefold::pipeline {
namespace {

constexpr size_t kRowsAtOnce = 1024;
constexpr size_t kTextAtOnce = 256 << 10;

// Calls `add` with each value other than kNone, and its count.
void CountValues(std::span<const int64_t> values,
                 const std::function<void(int64_t, int64_t)>& add) {
  // Neighbours are often equal, and separate counters keep them from waiting on one another.
  constexpr size_t kSmall = 128;
  std::array<std::array<uint32_t, kSmall>, 4> small = {};
  for (size_t at = 0; at < values.size(); ++at) {
    if (static_cast<uint64_t>(values[at]) < kSmall) {
      ++small[at % 4][values[at]];
    } else if (values[at] != io::kNone) {
      add(values[at], 1);
    }
  }
  for (size_t value = 0; value < kSmall; ++value) {
    const int64_t count = small[0][value] + small[1][value] + small[2][value] + small[3][value];
    if (count > 0) add(static_cast<int64_t>(value), count);
  }
}

}  // namespace

size_t Rows::Add(size_t record) { return piece_->AddRow(record); }

void Rows::Print(std::string_view text) {
  piece_->text.Append(text);
  piece_->OfferText();
}

void Piece::Assign(const Job& job, const Plan& plan, const std::vector<bool>& wanted,
                   io::Records records) {
  job_ = &job;
  plan_ = &plan;
  records_ = records;
  rows_.wanted_ = &wanted;
  filled = false;
  parts.clear();
}

void Piece::Fill(Work* work, const Drain& drain) {
  drain_ = &drain;
  text.clear();
  aside_text.clear();
  rows_.piece_ = this;
  rows_.summary_ = {};
  rows_.finished_ = false;
  ClearRows();
  if (job_->shape == Shape::kRowPerRecord || (malformed() && job_->shape == Shape::kManyRows))
    AddRowPerRecord();
  if (work != nullptr) (*work)(*records_, rows_);
  if (malformed() && job_->print_malformed) {
    for (size_t record = 0; record < records_->size(); ++record)
      text.Append(job_->print_malformed(*records_, record));
  }
  if (!awaits_order()) Format();
  drain_ = nullptr;
}

absl::Status Piece::RunInOrder() {
  if (!awaits_order()) return absl::OkStatus();
  rows_.fates_.assign(rows_.size(), Rows::Fate::kKept);
  NINEFOLD_RETURN_IF_ERROR(job_->in_order(*records_, rows_));
  Format();
  return absl::OkStatus();
}

void Piece::ClearRows() {
  rows_.Configure(job_->columns, job_->replaces_puzzle || plan_->input == nullptr);
  rows_.fates_.clear();
}

void Piece::AddRowPerRecord() {
  rows_.Append(records_->size());
  if (job_->replaces_puzzle) std::ranges::copy(records_->puzzles(), rows_.puzzles().begin());
  if (!malformed()) return;
  for (int column = 0; column < std::ssize(job_->columns); ++column) {
    if (job_->columns[column].name != "status") continue;
    std::ranges::fill(rows_.numbers(column), static_cast<int>(Status::kMalformed));
  }
}

size_t Piece::AddRow(size_t record) {
  if (rows_.size() == kRowsAtOnce && !awaits_order()) {
    Format();
    ClearRows();
    OfferText();
  }
  const size_t row = rows_.size();
  rows_.Append(1);
  rows_.sources_.push_back(record);
  if (job_->in_order) rows_.fates_.push_back(Rows::Fate::kKept);
  if (job_->replaces_puzzle) rows_.puzzles()[row] = records_->puzzles()[record];
  return row;
}

void Piece::OfferText() {
  if (drain_ != nullptr && text.size() >= kTextAtOnce) (*drain_)(text);
}

void Piece::Format() {
  using Fate = Rows::Fate;
  const std::vector<Fate>& fates = rows_.fates_;
  for (size_t begin = 0, end = 0; begin < rows_.size(); begin = end) {
    const Fate fate = fates.empty() ? Fate::kKept : fates[begin];
    end = fates.empty() ? rows_.size() : begin + 1;
    while (end < rows_.size() && fates[end] == fate) ++end;
    if (fate == Fate::kKept) TallyRows(begin, end);
    const Destination& to = fate == Fate::kKept ? plan_->main : plan_->aside;
    if (fate == Fate::kDropped || to.file == nullptr) continue;
    to.writer->Write(*records_, rows_, begin, end, fate == Fate::kKept ? text : aside_text);
  }
}

void Piece::TallyRows(size_t begin, size_t end) {
  Summary& summary = rows_.summary_;
  if (plan_->main.file != nullptr)
    summary.Add("records", "written", static_cast<int64_t>(end - begin));
  for (int position = 0; position < std::ssize(job_->columns); ++position) {
    const io::Column& column = job_->columns[position];
    if (!column.tallied) continue;
    Histogram* histogram = nullptr;
    CountValues(rows_.numbers(position).subspan(begin, end - begin),
                [&](int64_t value, int64_t count) {
                  if (column.type == io::Type::kLabel) {
                    summary.Add(column.name, column.labels[value], count);
                  } else if (column.type == io::Type::kBoolean) {
                    summary.Add(column.name, value != 0 ? "true" : "false", count);
                  } else {
                    if (histogram == nullptr) histogram = &summary.histograms[column.name];
                    histogram->Add(value, count);
                  }
                });
  }
}

}  // namespace ninefold::pipeline
