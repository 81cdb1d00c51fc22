// What a run counted. Summaries add up, across chunks, resumed runs and shards alike.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace ninefold::pipeline {

// How often each whole number was seen.
struct Histogram {
  std::map<int64_t, int64_t> counts;

  void Add(int64_t value, int64_t count = 1) { counts[value] += count; }
  int64_t total() const;
  // These are 0 for an empty histogram.
  double Mean() const;
  // The least value that `share` of all are at or below: 0.5 is the median and 1 the maximum.
  int64_t Quantile(double share) const;
};

struct Summary {
  template <typename Value>
  using ByName = std::map<std::string, Value, std::less<>>;

  // Counts by group and name, such as counts["status"]["unique"]. The pipeline keeps the group
  // "records": "read", "malformed", "titles" and "written".
  ByName<ByName<int64_t>> counts;
  ByName<Histogram> histograms;

  // A map look-up: in a fast loop, count into a local and add that once per batch.
  void Add(std::string_view group, std::string_view name, int64_t count = 1);
  int64_t Count(std::string_view group, std::string_view name) const;
  // The records read or, if there was no input, the rows written.
  int64_t puzzles() const;
  void Merge(const Summary& other);
};

}  // namespace ninefold::pipeline
