#include <algorithm>

#include "cli/session.h"
#include "io/output_file.h"
#include "symmetry/class_set.h"
#include "symmetry/minlex.h"

namespace ninefold::cli {
namespace {

struct DedupeOptions {
  std::vector<std::string> against;
  std::string dropped;
};

// Numbers the records of all inputs in one sequence, and remembers where each number came from.
class Sightings {
 public:
  struct Place {
    const std::string& file;
    uint64_t row;
  };

  // Records from here on are numbered after all those so far. Returns the first such number.
  uint64_t StartInput() { return offset_ = end_; }

  uint64_t NumberOf(const io::Records& records, size_t record) const {
    return offset_ + records.index(record);
  }

  // Batches must come in order.
  void Note(const io::Records& records) {
    const uint64_t number = NumberOf(records, 0);
    const uint64_t file_start = number + 1 - records.row(0);
    if (files_.empty() || files_.back().start != file_start) {
      files_.push_back({file_start, records.file()});
    }
    end_ = number + records.size();
  }

  Place PlaceOf(uint64_t number) const {
    const File& file = *std::prev(std::ranges::upper_bound(files_, number, {}, &File::start));
    return {file.name, number - file.start + 1};
  }

 private:
  struct File {
    uint64_t start;  // the number of its first record
    std::string name;
  };

  std::vector<File> files_;
  uint64_t offset_ = 0;
  uint64_t end_ = 0;
};

class Deduper {
 public:
  Deduper(const DedupeOptions& options, Session& session) : options_(options), session_(session) {}

  absl::Status Run() {
    if (std::ranges::count(options_.against, "-") > 0 &&
        std::ranges::count(session_.settings().inputs, "-") > 0) {
      return absl::InvalidArgumentError("standard input cannot be both the input and --against");
    }
    for (const std::string& path : options_.against) {
      // The output holds none of that file's puzzles, so they would be lost.
      if (io::IsSameFile(path, session_.settings().output)) {
        return absl::InvalidArgumentError(path + " is both --against and the output");
      }
    }
    // Opened first, so that a missing input is found before a long read of the others.
    NINEFOLD_ASSIGN_OR_RETURN(input, session_.Open());
    if (!options_.against.empty()) NINEFOLD_RETURN_IF_ERROR(ReadAgainst());
    input_start_ = sightings_.StartInput();
    pipeline::Job job = ClassesJob();
    job.in_order = std::bind_front(&Deduper::DropRepeats, this);
    job.aside_path = options_.dropped;
    NINEFOLD_RETURN_IF_ERROR(session_.Run(job, input));
    const auto count = [&](std::string_view fate) {
      session_.summary().Add("dedupe", fate, 0);
      return Grouped(session_.summary().Count("dedupe", fate));
    };
    session_.Say("kept: " + count("kept") + ", duplicates: " + count("duplicate") +
                 ", found in --against: " + count("against"));
    return absl::OkStatus();
  }

 private:
  enum Column { kClass, kReason, kMatchedFile, kMatchedRow };
  enum Reason { kDuplicate, kAgainst };

  // Classes are looked up on all threads. By the time a batch's turn comes, every earlier record
  // has been added, so the first member of each of its classes is known.
  pipeline::Job ClassesJob() {
    const auto work = [this, forms = std::vector<Grid>()](const io::Records& records,
                                                          pipeline::Rows& rows) mutable {
      forms.resize(records.size());
      symmetry::Minlex(records.puzzles(), forms, {}, session_.target());
      classes_.Add(forms, sightings_.NumberOf(records, 0), rows.numbers(kClass));
    };
    return {
        .columns =
            {{"class", io::Type::kInteger, io::Shown::kNever},
             {"dropped_as", io::Type::kLabel, io::Shown::kAside, false, {"duplicate", "against"}},
             {"matched_file", io::Type::kText, io::Shown::kAside},
             {"matched_row", io::Type::kInteger, io::Shown::kAside}},
        .make_work = [work](const std::stop_token&) -> pipeline::Work { return work; },
    };
  }

  absl::Status ReadAgainst() {
    NINEFOLD_ASSIGN_OR_RETURN(input, session_.Open(options_.against));
    pipeline::Job job = ClassesJob();
    job.in_order = [this](const io::Records& records, pipeline::Rows&) {
      sightings_.Note(records);
      return absl::OkStatus();
    };
    return session_.Fold(job, input).status();
  }

  absl::Status DropRepeats(const io::Records& records, pipeline::Rows& rows) {
    sightings_.Note(records);
    std::array<int64_t, 2> dropped{};
    for (size_t row = 0; row < records.size(); ++row) {
      const uint64_t first = symmetry::ClassSet::First(rows.numbers(kClass)[row]);
      if (first == sightings_.NumberOf(records, row)) continue;
      const Reason reason = first < input_start_ ? kAgainst : kDuplicate;
      ++dropped[reason];
      rows.SetAside(row);
      if (options_.dropped.empty()) continue;
      const Sightings::Place place = sightings_.PlaceOf(first);
      rows.numbers(kReason)[row] = reason;
      rows.texts(kMatchedFile)[row] = place.file;
      rows.numbers(kMatchedRow)[row] = static_cast<int64_t>(place.row);
    }
    rows.summary().Add("dedupe", "kept",
                       std::ssize(records) - dropped[kDuplicate] - dropped[kAgainst]);
    rows.summary().Add("dedupe", "duplicate", dropped[kDuplicate]);
    rows.summary().Add("dedupe", "against", dropped[kAgainst]);
    return absl::OkStatus();
  }

  const DedupeOptions& options_;
  Session& session_;
  Sightings sightings_;
  symmetry::ClassSet classes_;
  uint64_t input_start_ = 0;  // lower numbers belong to --against
};

}  // namespace

Command DedupeCommand() {
  auto options = std::make_shared<DedupeOptions>();
  return {
      .summary = "Keep the first of each set of puzzles that are the same in disguise",
      .details =
          "Two puzzles are the same if they have the same minlex form. The comparison is exact.",
      .examples = {{"ninefold dedupe puzzles.txt", "Drop repeats"},
                   {"ninefold dedupe test.csv --against train.csv --dropped leaks.tsv -o clean.csv",
                    "Check a test set for leakage"}},
      .options = {List("--against", "FILE", "Also drop the puzzles found in FILE; may be repeated",
                       &options->against),
                  Text("--dropped", "FILE",
                       "Write the dropped records, with the file and row that each matched",
                       &options->dropped)},
      .run = [options](Session& session) { return Deduper(*options, session).Run(); },
  };
}

}  // namespace ninefold::cli
