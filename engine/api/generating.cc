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

generate::Request RequestOf(size_t count, const GenerateOptions& options) {
  return {.count = count,
          .seed = options.seed,
          .level = options.level,
          .er = options.er,
          .clues = options.clues,
          .symmetry = options.symmetry,
          .pattern = options.pattern,
          .solution = options.solution,
          .require = options.require,
          .forbid = options.forbid,
          .minimal = options.minimal,
          .tireless = options.timeout > 0};
}

std::vector<generate::Generated> MakeSet(const generate::Plan& plan, generate::Detail detail,
                                         double timeout, const Execution& execution) {
  std::stop_source stop;
  const std::stop_callback relay(execution.stop, [&] { stop.request_stop(); });
  const std::jthread timer = timeout > 0 ? StopAfter(timeout, stop) : std::jthread();
  const int threads = execution.threads > 0 ? execution.threads : pipeline::UsableCores();
  // With nothing to search for, every puzzle is quick, and only many at once fill the lanes.
  const size_t few = plan.independent && !plan.ConstrainsPuzzle() ? 256 : 1;
  // Whatever a stop cuts off is left as not found, so the set keeps all that came before it.
  const auto make = [&](uint64_t first, std::span<generate::Generated> batch) {
    std::ranges::fill(batch, generate::Generated{});
    const auto make_work = [&](const std::stop_token& token) {
      return [&, token, maker = generate::Generator(plan, simd::BestTarget(), token)](
                 api::Range range) mutable {
        maker.Make(first + range.begin, detail, range.Of(batch));
        if (token.stop_requested()) std::ranges::fill(range.Of(batch), generate::Generated{});
      };
    };
    static_cast<void>(api::ForRanges(batch.size(), few, {threads, stop.get_token()}, make_work));
    return true;
  };
  // Large batches keep threads busy, and small ones lose less to a timeout.
  return GenerateSet(plan, make, few * threads * (timeout > 0 ? 1 : 16));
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
    const auto plan = generate::MakePlan(RequestOf(puzzles.size(), options));
    if (!plan.ok()) return api::Invalid(absl::StrCat(plan.status().message()));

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
    if (!symmetry.ok()) return api::Invalid(absl::StrCat(symmetry.status().message()));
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
