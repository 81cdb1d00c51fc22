// What every call of the API shares: checked arguments, threads, and errors as values.
#pragma once

#include <algorithm>
#include <exception>
#include <initializer_list>
#include <new>
#include <vector>

#include "ninefold/ninefold.hpp"
#include "pipeline/parallel.h"
#include "rate/rater.h"

namespace ninefold::api {

Error Invalid(std::string message);
Error Cancelled();

// The size of one argument of a call, beside its puzzles.
struct Extent {
  const char* name;
  size_t size;
  bool optional = false;
};
inline constexpr bool kOptional = true;
inline constexpr int kMostThreads = 1024;

Error CheckSizes(size_t count, const Execution& execution, std::initializer_list<Extent> extents);
Error CheckCells(const char* name, std::span<const Grid> grids);

// A range of the work may be run twice, so its input must outlast its output. Returns `input`, or
// a copy in `spare` if `output` would overwrite it.
std::span<const Grid> Apart(std::span<const Grid> input, std::span<const Grid> output,
                            std::vector<Grid>& spare);

Rating Publish(const rate::Rating& rating);

// Consecutive items of a call.
struct Range {
  size_t begin;
  size_t size;

  // An optional output that is empty stays so.
  template <typename T>
  std::span<T> Of(std::span<T> items) const {
    return items.empty() ? items : items.subspan(begin, size);
  }
};

// Bounds scratch memory, and the wait for work that cannot be stopped.
inline constexpr size_t kLargestRange = 8192;

// Runs `make_work(stop)(range)` over `count` items. Up to `few` are not worth other threads.
template <typename MakeWork>
Error ForRanges(size_t count, size_t few, const Execution& execution, const MakeWork& make_work) {
  if (count <= few) {
    if (count > 0) make_work(execution.stop)(Range{0, count});
  } else {
    const auto make_ranges = [&](const auto& stop) {
      return [stop, work = make_work(stop)](size_t begin, size_t end) mutable {
        for (; begin < end && !stop.stop_requested(); begin += kLargestRange) {
          work(Range{begin, std::min(end - begin, kLargestRange)});
        }
      };
    };
    pipeline::ParallelFor(count, execution.threads, execution.stop, make_ranges, few);
  }
  return execution.stop.stop_requested() ? Cancelled() : Error{};
}

// Turns whatever `call` throws into an error, whose message is too short to need memory.
template <typename Call>
Error Guarded(const Call& call) noexcept {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    return {Error::Code::kOutOfMemory, "out of memory"};
  } catch (const std::exception&) {
    return {Error::Code::kSystem, "out of threads"};
  }
}

// A whole call on puzzles. `make_work(stop)` gives a function of a range and that range's puzzles.
// `overwritten` is the call's output of grids, if it has one.
template <typename MakeWork>
Error ForPuzzles(std::span<const Grid> puzzles, std::span<const Grid> overwritten,
                 std::initializer_list<Extent> extents, size_t few, const Execution& execution,
                 const MakeWork& make_work) {
  return Guarded([&] {
    if (Error error = CheckSizes(puzzles.size(), execution, extents)) return error;
    if (Error error = CheckCells("puzzles", puzzles)) return error;
    std::vector<Grid> spare;
    puzzles = Apart(puzzles, overwritten, spare);
    return ForRanges(puzzles.size(), few, execution, [&](const std::stop_token& stop) {
      return [&, work = make_work(stop)](Range range) mutable { work(range, range.Of(puzzles)); };
    });
  });
}

}  // namespace ninefold::api
