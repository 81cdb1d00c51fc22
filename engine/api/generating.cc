#include <absl/strings/str_cat.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "api/call.h"
#include "generate/generator.h"
#include "generate/minimizer.h"

namespace ninefold {
namespace {

// Longer than any run, and short enough for the clock's arithmetic.
constexpr double kLongestTimeout = 1e9;

// Requests `stop` after `seconds`, unless the thread that it returns is destroyed first.
std::jthread StopAfter(double seconds, std::stop_source& stop) {
  return std::jthread([seconds, &stop](const std::stop_token& called_off) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const std::chrono::duration<double> wait(std::min(seconds, kLongestTimeout));
    std::condition_variable_any().wait_for(lock, called_off, wait, [] { return false; });
    stop.request_stop();
  });
}

std::vector<generate::Generated> MakeSet(const generate::Plan& plan, generate::Detail detail,
                                         double timeout, const Execution& execution) {
  std::stop_source stop;
  const std::stop_callback relay(execution.stop, [&] { stop.request_stop(); });
  const std::jthread timer = timeout > 0 ? StopAfter(timeout, stop) : std::jthread();
  return GenerateSet(plan, [&](uint64_t first, std::span<generate::Generated> batch) {
    const auto make_work = [&](const std::stop_token& token) {
      return [&, maker = generate::Generator(plan, simd::BestTarget(), token)](
                 api::Range range) mutable {
        maker.Make(first + range.begin, detail, range.Of(batch));
      };
    };
    return !api::ForRanges(batch.size(), 1, {execution.threads, stop.get_token()}, make_work);
  });
}

}  // namespace

Error Generate(std::span<Grid> puzzles, std::span<Grid> solutions, std::span<Rating> ratings,
               size_t& made, const GenerateOptions& options, const Execution& execution) {
  made = 0;
  return api::Guarded([&]() -> Error {
    if (Error error = api::CheckSizes(puzzles.size(), execution,
                                      {{"solutions", solutions.size(), api::kOptional},
                                       {"ratings", ratings.size(), api::kOptional}})) {
      return error;
    }
    if (!(options.timeout >= 0)) return api::Invalid("timeout must not be negative");
    const auto plan = generate::MakePlan(
        {puzzles.size(), options.seed, options.level, options.er, options.clues, options.symmetry,
         options.pattern, options.solution, options.require, options.forbid, options.minimal,
         /*tireless=*/options.timeout > 0});
    if (!plan.ok()) return api::Invalid(std::string(plan.status().message()));

    const auto detail = ratings.empty() ? generate::Detail::kPuzzle : generate::Detail::kRating;
    for (const generate::Generated& one : MakeSet(*plan, detail, options.timeout, execution)) {
      puzzles[made] = one.puzzle;
      if (!solutions.empty()) solutions[made] = one.solution;
      if (!ratings.empty()) ratings[made] = api::Publish(one.rating);
      ++made;
    }
    if (made == puzzles.size()) return {};
    if (execution.stop.stop_requested()) return api::Cancelled();
    return {Error::Code::kIncomplete,
            absl::StrCat("the search found only ", made, " of ", puzzles.size(), " puzzles")};
  });
}

Error Minimize(std::span<const Grid> puzzles, std::span<Grid> minimal,
               std::span<MinimizeResult> results, const MinimizeOptions& options,
               const Execution& execution) {
  return api::Guarded([&] {
    const auto symmetry = generate::ReadSymmetry(options.symmetry);
    if (!symmetry.ok()) return api::Invalid(std::string(symmetry.status().message()));
    const auto make_work = [&](const std::stop_token& stop) {
      return [&, minimizer = generate::Minimizer(*symmetry, simd::BestTarget(), stop)](
                 api::Range range, std::span<const Grid> part) mutable {
        std::vector<generate::Minimized> done(range.size);
        if (minimal.empty()) {
          minimizer.Check(part, done);
        } else {
          minimizer.Minimize(part, options.seed, range.begin, done);
          std::ranges::transform(done, range.Of(minimal).begin(), &generate::Minimized::puzzle);
        }
        for (size_t i = 0; i < range.Of(results).size(); ++i) {
          results[range.begin + i] = {done[i].status, done[i].was_minimal};
        }
      };
    };
    return api::ForPuzzles(
        puzzles, minimal,
        {{"minimal", minimal.size(), api::kOptional}, {"results", results.size(), api::kOptional}},
        1, execution, make_work);
  });
}

}  // namespace ninefold
