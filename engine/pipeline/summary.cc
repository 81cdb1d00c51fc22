#include "pipeline/summary.h"

#include <cmath>

namespace ninefold::pipeline {

int64_t Histogram::total() const {
  int64_t total = 0;
  for (const auto& [value, count] : counts) total += count;
  return total;
}

double Histogram::Mean() const {
  double sum = 0;
  for (const auto& [value, count] : counts)
    sum += static_cast<double>(value) * static_cast<double>(count);
  return sum == 0 ? 0 : sum / static_cast<double>(total());
}

int64_t Histogram::Quantile(double share) const {
  const double wanted = std::ceil(share * static_cast<double>(total()));
  int64_t seen = 0;
  for (const auto& [value, count] : counts) {
    seen += count;
    if (count > 0 && static_cast<double>(seen) >= wanted) return value;
  }
  return 0;
}

void Summary::Add(std::string_view group, std::string_view name, int64_t count) {
  counts[std::string(group)][std::string(name)] += count;
}

int64_t Summary::Count(std::string_view group, std::string_view name) const {
  const auto names = counts.find(group);
  if (names == counts.end()) return 0;
  const auto found = names->second.find(name);
  return found == names->second.end() ? 0 : found->second;
}

int64_t Summary::puzzles() const {
  const int64_t read = Count("records", "read");
  return read > 0 ? read : Count("records", "written");
}

void Summary::Merge(const Summary& other) {
  for (const auto& [group, names] : other.counts) {
    for (const auto& [name, count] : names) counts[group][name] += count;
  }
  for (const auto& [name, histogram] : other.histograms) {
    Histogram& sum = histograms[name];
    for (const auto& [value, count] : histogram.counts) sum.Add(value, count);
  }
}

}  // namespace ninefold::pipeline
