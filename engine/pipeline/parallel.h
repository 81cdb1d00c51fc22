// Parallel loops over items in memory.
#pragma once

#include <absl/functional/any_invocable.h>

#include <cstddef>
#include <functional>
#include <stop_token>

namespace ninefold::pipeline {

// The cores that this process may really use, given its affinity and any cgroup quota.
int UsableCores();

using RangeWork = absl::AnyInvocable<void(size_t begin, size_t end)>;

// Covers [0, count) with ranges sized to the time that they take, on `threads` threads, or all
// usable cores if that is 0. Each thread gets its work from `make_work`. A range that turns out
// slow is stopped through the token given there and run again item by item, so running an item
// twice must do no harm. Ranges start at `least` items. Returns false if `stop` ended the
// loop early.
bool ParallelFor(size_t count, int threads, const std::stop_token& stop,
                 const std::function<RangeWork(std::stop_token)>& make_work, size_t least = 1);

}  // namespace ninefold::pipeline
