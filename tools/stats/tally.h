// Counts what a corpus holds, in one pass and bounded memory.
#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job.h"
#include "simd/target.h"

namespace ninefold::stats {

// Counts by name. The known names come first, and then the first few others to be met.
class Labels {
 public:
  explicit Labels(const std::vector<std::string_view>& known);

  void Add(size_t known, int64_t count = 1) { counts_[known] += count; }
  void Add(std::string_view name);

  const std::vector<std::string>& names() const { return names_; }
  int64_t Count(std::string_view name) const;
  int64_t total() const;

 private:
  std::vector<std::string> names_;
  std::vector<int64_t> counts_;
  size_t most_names_;
};

struct Tally {
  explicit Tally(std::string name);

  std::string file;
  int64_t records = 0;
  Labels status, level, hardest;
  pipeline::Histogram clues, guesses, er;  // er is in tenths

  // Adds the records that the job never saw.
  void Finish(const pipeline::Summary& summary);
};

// A job that counts records into `tally`. It takes values from the columns of `schema` where it
// can, and computes the rest; ratings only if `rate`.
absl::StatusOr<pipeline::Job> TallyJob(const io::Schema& schema, bool rate, simd::Target target,
                                       Tally& tally);

}  // namespace ninefold::stats
