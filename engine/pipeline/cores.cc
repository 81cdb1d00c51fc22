#include "pipeline/cores.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "pipeline/parallel.h"

namespace ninefold::pipeline {
namespace {

// Both versions of cgroups say "no limit" with something that is not a positive number.
std::optional<int> QuotaOfGroup(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min(std::ceil(quota / period), 1e6));
}

}  // namespace

std::optional<int> QuotaCores(const std::filesystem::path& membership,
                              const std::filesystem::path& root) {
  std::optional<int> tightest;
  std::ifstream lines(membership);
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      const std::optional<int> cores = QuotaOfGroup(root / controllers / group);
      if (cores && (!tightest || *cores < *tightest)) tightest = cores;
      if (group.empty()) break;
    }
  }
  return tightest;
}

int UsableCores() {
  const int cores = tbb::this_task_arena::max_concurrency();
  return std::min(cores, QuotaCores("/proc/self/cgroup", "/sys/fs/cgroup").value_or(cores));
}

}  // namespace ninefold::pipeline
