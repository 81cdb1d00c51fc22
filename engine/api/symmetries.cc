#include "api/call.h"
#include "symmetry/minlex.h"
#include "symmetry/transformation.h"

namespace ninefold {
namespace {

// So few take less time to transform than other threads take to wake.
constexpr size_t kFewToTransform = 64;

}  // namespace

Error Canon(std::span<const Grid> grids, std::span<Grid> forms, std::span<uint32_t> automorphisms,
            const Execution& execution) {
  const auto work = [&](api::Range range, std::span<const Grid> part) {
    symmetry::Minlex(part, range.Of(forms), range.Of(automorphisms));
  };
  return api::ForPuzzles(
      grids, forms,
      {{"forms", forms.size()}, {"automorphisms", automorphisms.size(), api::kOptional}},
      kFewToTransform, execution, [&](const std::stop_token&) { return work; });
}

Error Augment(std::span<const Grid> grids, std::span<Grid> isomorphs, const AugmentOptions& options,
              const Execution& execution) {
  return api::Guarded([&] {
    const size_t copies = options.copies;
    size_t count = 0;
    if (copies == 0 || __builtin_mul_overflow(grids.size(), copies, &count)) {
      return api::Invalid("the number of copies must be at least 1, and fit in memory");
    }
    if (Error error = api::CheckSizes(count, execution, {{"isomorphs", isomorphs.size()}})) {
      return error;
    }
    if (Error error = api::CheckCells("puzzles", grids)) return error;
    std::vector<Grid> spare;
    grids = api::Apart(grids, isomorphs, spare);
    const auto work = [&](api::Range range) {
      for (size_t i = range.begin; i < range.begin + range.size; ++i) {
        const auto transform =
            symmetry::Transformation::ForCopy(options.seed, i / copies, i % copies);
        isomorphs[i] = transform(grids[i / copies]);
      }
    };
    return api::ForRanges(count, kFewToTransform, execution,
                          [&](const std::stop_token&) { return work; });
  });
}

}  // namespace ninefold
