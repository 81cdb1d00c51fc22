#include "api/call.h"
#include "rate/transcript.h"
#include "research/measures.h"

namespace ninefold {
namespace {

Error CheckMaxEr(double max_er) {
  return max_er >= 0 ? Error{} : api::Invalid("max_er must be a number that is not negative");
}

rate::Rater MakeRater(const std::stop_token& stop) { return rate::Rater(simd::BestTarget(), stop); }

}  // namespace

Error Rate(std::span<const Grid> puzzles, std::span<Rating> ratings, const RateOptions& options,
           const Execution& execution) {
  return Rate(puzzles, ratings, {}, options, execution);
}

Error Rate(std::span<const Grid> puzzles, std::span<Rating> ratings,
           std::span<std::string> techniques, const RateOptions& options,
           const Execution& execution) {
  if (Error error = CheckMaxEr(options.max_er)) return error;
  const auto make_work = [&](const std::stop_token& stop) {
    return [&, rater = MakeRater(stop)](api::Range range, std::span<const Grid> part) mutable {
      std::vector<rate::Rating> rated(range.size);
      std::vector<rate::TechniqueCounts> counts(range.Of(techniques).size());
      rater.Rate(part, rate::RatingAtMost(options.max_er), rated, counts);
      std::ranges::transform(rated, range.Of(ratings).begin(), api::Publish);
      for (size_t i = 0; i < counts.size(); ++i) {
        const bool unique = rated[i].status == Status::kUnique;
        techniques[range.begin + i] = unique ? rate::FormatCounts(counts[i]) : "";
      }
    };
  };
  return api::ForPuzzles(
      puzzles, {}, {{"ratings", ratings.size()}, {"techniques", techniques.size(), api::kOptional}},
      1, execution, make_work);
}

Error Measure(std::span<const Grid> puzzles, std::span<int8_t> te_depths,
              std::span<int8_t> backdoors, const Execution& execution) {
  const auto make_work = [&](const std::stop_token& stop) {
    return [&, stop](api::Range range, std::span<const Grid> part) {
      std::vector<Candidates> marks(range.size);
      std::ranges::transform(part, marks.begin(), ToCandidates);
      research::MeasureDepths(marks,
                              {.te_depths = range.Of(te_depths), .backdoors = range.Of(backdoors)},
                              simd::BestTarget(), stop);
    };
  };
  return api::ForPuzzles(puzzles, {},
                         {{"te_depths", te_depths.size(), api::kOptional},
                          {"backdoors", backdoors.size(), api::kOptional}},
                         1, execution, make_work);
}

Error Explain(std::span<const Grid> puzzles, std::span<std::string> texts,
              std::span<std::string> json, const ExplainOptions& options,
              const Execution& execution) {
  if (Error error = CheckMaxEr(options.max_er)) return error;
  const auto make_work = [&](const std::stop_token& stop) {
    return
        [&, stop, rater = MakeRater(stop)](api::Range range, std::span<const Grid> part) mutable {
          for (size_t i = 0; i < range.size; ++i) {
            const rate::Path path = rater.Explain(part[i], {rate::RatingAtMost(options.max_er)});
            if (stop.stop_requested()) return;
            const std::string puzzle = ToString(part[i]);
            if (!texts.empty()) texts[range.begin + i] = PathAsText(puzzle, path, options.grids);
            if (!json.empty()) json[range.begin + i] = PathAsJson(puzzle, path, options.grids);
          }
        };
  };
  return api::ForPuzzles(
      puzzles, {}, {{"texts", texts.size(), api::kOptional}, {"json", json.size(), api::kOptional}},
      1, execution, make_work);
}

}  // namespace ninefold
