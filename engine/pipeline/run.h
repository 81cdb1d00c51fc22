// The one pipeline: read a chunk -> parse, work, format -> write in order.
#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <functional>
#include <stop_token>

#include "io/input.h"
#include "io/output_file.h"
#include "io/writer.h"
#include "pipeline/job.h"

namespace ninefold::pipeline {

// How far a run has come. Everything here covers exactly the records before `next`.
struct Tally {
  uint64_t next = 0;
  uint64_t bytes = 0;  // given to the main output
  Summary summary;
  uint64_t titles = 0;  // in all that was read, from the start of the input
};

struct Destination {
  const io::Writer* writer = nullptr;  // not needed for Shape::kText
  io::OutputFile* file = nullptr;      // without one, rows are not written
};

struct Plan {
  io::Input* input = nullptr;  // without one, the records are blank
  uint64_t end = UINT64_MAX;   // the run covers the records from Tally::next up to this one
  Destination main = {};
  Destination aside = {};
  // Goes before the first rows, or alone if there are none, but is left out if the run fails first.
  std::string header = {};
  int threads = 1;
  std::stop_token stop = {};

  // These are called in input order.
  std::function<void()> before_writing = {};
  std::function<void(const io::Records& malformed)> on_malformed = {};
  std::function<absl::Status()> on_written = {};  // the tally has advanced
  // Called ten times a second, from a thread of its own.
  std::function<void(const Progress&)> on_progress = {};
};

// Runs the job, carrying on from `tally` and keeping it current. Gives a kCancelled error if the
// plan's stop was requested, and kDeadlineExceeded at the job's timeout.
absl::Status Run(const Job& job, const Plan& plan, Tally& tally);

}  // namespace ninefold::pipeline
