#pragma once

#include <filesystem>
#include <optional>

namespace ninefold::pipeline {

// The tightest CPU quota, rounded up to whole cores, of the cgroups that a process belongs to and
// their parents. `membership` is its /proc/PID/cgroup, and `root` is where cgroups are mounted.
std::optional<int> QuotaCores(const std::filesystem::path& membership,
                              const std::filesystem::path& root);

}  // namespace ninefold::pipeline
