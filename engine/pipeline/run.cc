// A chunk passes through five stages, normally all on one thread while it is in that core's cache:
//
//   Read (in order) -> Parse -> Place (in order) -> Process -> Write (in order)
//
// Place only numbers the records, which must be known before they are worked on.
#include "pipeline/run.h"

#include <tbb/parallel_pipeline.h>

#include <exception>

#include "io/status.h"
#include "pipeline/crew.h"
#include "pipeline/piece.h"
#include "pipeline/relay.h"

namespace ninefold::pipeline {
namespace {

// A chunk's text, puzzles, results and output should fit in a core's level 2 cache together.
constexpr size_t kChunkBytes = 128 << 10;
constexpr size_t kChunkIndices = 4096;
constexpr size_t kChunksPerThread = 6;
// Output past this is not held. Its work waits for its turn to write, and then streams.
constexpr size_t kHeldOutputBytes = 2 << 20;

struct Chunk {
  io::Block block;
  io::Batch batch;
  size_t units = 0;  // what the pace counts: bytes of input, or blank records
  size_t begin = 0;  // the records that belong to the run
  size_t end = 0;
  double bytes_per_record = 0;  // of the input as stored
  std::vector<Piece> pieces;
  std::atomic<size_t> held = 0;
  absl::Status failure;
};

// After an exception TBB drops some chunks, and those that wait for them must be woken.
struct Failsafe {
  ~Failsafe() {
    if (std::uncaught_exceptions() > 0) crew.Dismiss();
  }
  Crew& crew;
};

class Runner {
 public:
  Runner(const Job& job, const Plan& plan, Tally& tally)
      : job_(job),
        plan_(plan),
        tally_(tally),
        first_(tally.next),
        crew_(plan.threads, plan.stop),
        workers_(crew_, job.make_work),
        pace_(plan.input != nullptr ? kChunkBytes : kChunkIndices, plan.threads),
        next_index_(tally.next),
        rows_written_(tally.summary.Count("records", "written")) {
    for (int column = 0; column < std::ssize(job.columns); ++column) {
      const auto writes = [&](const Destination& to) {
        return to.writer != nullptr && to.writer->Writes(column);
      };
      wanted_.push_back(plan.main.writer == nullptr || writes(plan.main) || writes(plan.aside) ||
                        job.columns[column].shown == io::Shown::kNever);
    }
  }

  absl::Status Run() {
    using tbb::filter_mode;
    const auto read = [this](tbb::flow_control& control) {
      const Failsafe failsafe{crew_};
      Chunk* chunk = Read();
      if (chunk == nullptr) control.stop();
      return chunk;
    };
    const auto carry = [this](Chunk* chunk) {
      const Failsafe failsafe{crew_};
      Carry(*chunk);
      return chunk;
    };
    // The last stage only keeps a chunk's token until its turn, which bounds the chunks in flight.
    const auto stages = tbb::make_filter<void, Chunk*>(filter_mode::serial_in_order, read) &
                        tbb::make_filter<Chunk*, Chunk*>(filter_mode::parallel, carry) &
                        tbb::make_filter<Chunk*, void>(filter_mode::serial_in_order, [](Chunk*) {});
    crew_.Run([&] { tbb::parallel_pipeline(kChunksPerThread * plan_.threads, stages); },
              [this] { Tick(); });
    if (outcome_ && !outcome_->ok()) return *outcome_;
    if (!plan_.stop.stop_requested()) NINEFOLD_RETURN_IF_ERROR(WriteHeader());
    if (outcome_) return *outcome_;
    if (plan_.stop.stop_requested()) return absl::CancelledError("interrupted");
    return crew_.dismissed() ? absl::DeadlineExceededError("timed out") : absl::OkStatus();
  }

 private:
  Chunk* Read() {
    if (crew_.dismissed() || read_enough_) return nullptr;
    Chunk& chunk = chunks_.Start();
    if (plan_.input == nullptr) {
      chunk.units = std::min<uint64_t>(pace_.next(), plan_.end - next_index_);
      chunk.batch.origin.index = chunk.batch.origin.row = next_index_;
      next_index_ += chunk.units;
      return chunk.units > 0 ? &chunk : nullptr;
    }
    // Records before the first are passed in strides that shrink as it nears.
    const uint64_t to_skip = first_ - std::min<uint64_t>(first_, placed_);
    const size_t bytes =
        std::max<uint64_t>(pace_.next(), std::min<uint64_t>(to_skip * 4, kChunkBytes));
    const absl::StatusOr<bool> more = plan_.input->Read(bytes, chunk.block, crew_.dismissal());
    chunk.failure = more.status();
    chunk.units = chunk.block.text.size();
    if (!more.ok() || chunk.block.too_long) read_enough_ = true;
    return more.value_or(true) ? &chunk : nullptr;
  }

  void Carry(Chunk& chunk) {
    const auto sound = [&] { return !crew_.dismissed() && chunk.failure.ok(); };
    if (sound()) Parse(chunk);
    chunks_.InTurn(chunk, crew_.dismissal(), [&] {
      if (sound()) Place(chunk);
    });
    if (sound()) Process(chunk);
    chunks_.Finish(chunk, [this](Chunk& next) { Write(next); });
  }

  void Parse(Chunk& chunk) const {
    if (plan_.input != nullptr)
      return plan_.input->Parse(chunk.block, job_.takes_pencilmarks, chunk.batch);
    chunk.batch.Reset(0);
    while (chunk.batch.size() < chunk.units) {
      chunk.batch.next_puzzle() = {};
      chunk.batch.Add(0);
    }
  }

  void Place(Chunk& chunk) {
    const io::Batch& batch = chunk.batch;
    if (plan_.input != nullptr) chunk.failure = plan_.input->Place(chunk.block, chunk.batch);
    const uint64_t index = batch.origin.index;
    placed_ = index + batch.size();
    chunk.begin = std::clamp<uint64_t>(first_, index, placed_) - index;
    chunk.end = std::clamp<uint64_t>(plan_.end, index, placed_) - index;
    if (plan_.input == nullptr) return;
    if (placed_ >= plan_.end) read_enough_ = true;
    if (chunk.begin == batch.size() && placed_ <= first_) skipped_bytes_ = chunk.block.position;
    if (batch.size() == 0) return;
    const double stored =
        static_cast<double>(chunk.block.position) - static_cast<double>(position_);
    chunk.bytes_per_record = stored / static_cast<double>(batch.size());
    position_ = chunk.block.position;
  }

  void Process(Chunk& chunk) {
    const Clock::time_point start = Clock::now();
    size_t count = 0;
    for (size_t begin = chunk.begin, end = 0; begin < chunk.end; begin = end) {
      end = std::min(chunk.batch.EndOfRun(begin), chunk.end);
      if (count == chunk.pieces.size()) chunk.pieces.emplace_back();
      chunk.pieces[count++].Assign(job_, plan_, wanted_, {chunk.batch, begin, end});
    }
    chunk.pieces.resize(count);
    chunk.held = 0;
    for (Piece& piece : chunk.pieces) {
      if (Hold(chunk, piece) || chunk.held > kHeldOutputBytes || crew_.dismissed()) continue;
      pace_.Observe(chunk.units, SecondsSince(start));
      piece.parts.resize(piece.records().size());
      Crew::Spread(piece.parts.size(), [&](size_t record) {
        piece.parts[record].Assign(job_, plan_, wanted_, piece.records().only(record));
        Hold(chunk, piece.parts[record]);
      });
    }
    if (count > 0) pace_.Observe(chunk.units, SecondsSince(start), chunk.held);
  }

  // Fills a piece, to be written later. Returns false if that took too long or too much room.
  bool Hold(Chunk& chunk, Piece& piece) {
    if (chunk.held > kHeldOutputBytes) return false;
    bool too_large = false;
    const bool done = Fill(chunk, piece, piece.records().size() > 1, [&](io::Buffer& text) {
      too_large |= chunk.held + text.size() > kHeldOutputBytes;
      if (!too_large) return;
      text.clear();
      crew_.Abandon();
    });
    chunk.held += too_large ? 4 * kHeldOutputBytes : done ? piece.text.size() : 0;
    if (too_large) piece.text = {};
    return done;
  }

  bool Fill(const Chunk& chunk, Piece& piece, bool divisible, const Piece::Drain& drain) {
    if (piece.malformed() || !job_.make_work) {
      piece.Fill(nullptr, drain);
    } else if (!workers_.Attempt(divisible, [&](Work& work) { piece.Fill(&work, drain); })) {
      return false;
    }
    piece.filled = true;
    records_done_ += piece.records().size();
    bytes_done_ += chunk.bytes_per_record * static_cast<double>(piece.records().size());
    return true;
  }

  void Write(Chunk& chunk) {
    if (!chunk.failure.ok() && !crew_.dismissed()) Conclude(chunk.failure);
    for (Piece& piece : chunk.pieces) {
      for (Piece& part : piece.parts.empty() ? std::span(&piece, 1) : piece.parts) {
        if (crew_.dismissed()) break;
        if (const absl::Status status = WritePiece(chunk, part); !status.ok()) Conclude(status);
      }
    }
    if (!crew_.dismissed()) tally_.titles += chunk.batch.titles;
  }

  absl::Status WriteHeader() {
    if (std::exchange(header_written_, true) || plan_.header.empty()) return absl::OkStatus();
    tally_.bytes += plan_.header.size();
    return WriteMain(plan_.header);
  }

  absl::Status WriteMain(std::string_view text) const {
    if (plan_.main.file == nullptr || text.empty()) return absl::OkStatus();
    if (plan_.before_writing) plan_.before_writing();
    return plan_.main.file->Write(text);
  }

  absl::Status WritePiece(const Chunk& chunk, Piece& piece) {
    NINEFOLD_RETURN_IF_ERROR(WriteHeader());
    absl::Status status;
    uint64_t bytes = 0;
    const Piece::Drain write = [&](io::Buffer& text) {
      if (status.ok()) status = WriteMain(text.view());
      bytes += text.size();
      text.clear();
      if (!status.ok()) Conclude(status);
    };
    if (!piece.filled && !Fill(chunk, piece, false, write)) return status;
    const absl::Status ordered = piece.RunInOrder();
    if (plan_.stop.stop_requested()) return absl::CancelledError("interrupted");
    NINEFOLD_RETURN_IF_ERROR(ordered);
    write(piece.text);
    NINEFOLD_RETURN_IF_ERROR(status);
    if (plan_.aside.file != nullptr)
      NINEFOLD_RETURN_IF_ERROR(plan_.aside.file->Write(piece.aside_text.view()));

    const io::Records& records = piece.records();
    const auto count = static_cast<int64_t>(records.size());
    tally_.next += count;
    tally_.bytes += bytes;
    tally_.summary.Merge(piece.summary());
    if (plan_.input != nullptr) tally_.summary.Add("records", "read", count);
    if (piece.malformed()) tally_.summary.Add("records", "malformed", count);
    if (piece.malformed() && plan_.on_malformed) plan_.on_malformed(records);
    rows_written_ += piece.summary().Count("records", "written");
    if (piece.finishes_run()) Conclude(absl::OkStatus());
    return plan_.on_written && !piece.finishes_run() ? plan_.on_written() : absl::OkStatus();
  }

  // Ends the run early. Only the writing stage calls it.
  void Conclude(const absl::Status& status) {
    if (!outcome_) outcome_ = status;
    crew_.Dismiss();
  }

  void Tick() {
    Progress progress = {records_done_, rows_written_, SecondsSince(start_), std::nullopt};
    if (job_.timeout && progress.seconds >= *job_.timeout) crew_.Dismiss();
    const uint64_t size = plan_.input != nullptr ? plan_.input->size().value_or(0) : 0;
    if (plan_.end != UINT64_MAX && plan_.end > first_) {
      progress.share =
          static_cast<double>(progress.records) / static_cast<double>(plan_.end - first_);
    } else if (const uint64_t skipped = skipped_bytes_; size > skipped) {
      progress.share = std::clamp(bytes_done_ / static_cast<double>(size - skipped), 0.0, 1.0);
    }
    if (std::exchange(ticked_records_, progress.records) != progress.records)
      advanced_at_ = progress.seconds;
    // Once records take longer than was thought to be left, the past is no guide to the rest.
    const double stalled = progress.seconds - advanced_at_;
    if (progress.share && stalled > 1 &&
        stalled * *progress.share > advanced_at_ * (1 - *progress.share))
      progress.share.reset();
    if (plan_.on_progress) plan_.on_progress(progress);
  }

  const Job& job_;
  const Plan& plan_;
  Tally& tally_;
  const uint64_t first_;
  const Clock::time_point start_ = Clock::now();
  std::vector<bool> wanted_;
  Crew crew_;
  Workers<Work> workers_;
  Pace pace_;

  Relay<Chunk> chunks_;

  // Each of these belongs to one of the ordered stages.
  uint64_t next_index_;
  uint64_t position_ = 0;
  bool header_written_ = false;
  std::optional<absl::Status> outcome_;

  // These belong to Tick.
  uint64_t ticked_records_ = 0;
  double advanced_at_ = 0;

  std::atomic<bool> read_enough_ = false;
  std::atomic<uint64_t> placed_ = 0;
  std::atomic<uint64_t> skipped_bytes_ = 0;
  std::atomic<uint64_t> records_done_ = 0;
  std::atomic<uint64_t> rows_written_;
  std::atomic<double> bytes_done_ = 0;
};

}  // namespace

absl::Status Run(const Job& job, const Plan& plan, Tally& tally) {
  return Runner(job, plan, tally).Run();
}

}  // namespace ninefold::pipeline
