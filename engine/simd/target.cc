#include "simd/target.h"

#include <hwy/targets.h>

#include <algorithm>

namespace ninefold::simd {

std::optional<Target> ParseTarget(std::string_view name) {
  const auto* found = std::find(kTargetNames.begin(), kTargetNames.end(), name);
  if (found == kTargetNames.end()) return std::nullopt;
  return static_cast<Target>(found - kTargetNames.begin());
}

const std::vector<Target>& AvailableTargets() {
  static const std::vector<Target> available = [] {
    const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    std::vector<Target> targets;
    if ((usable & HWY_AVX3) != 0) targets.push_back(Target::kAvx512);
    if ((usable & HWY_AVX2) != 0) targets.push_back(Target::kAvx2);
    if ((usable & HWY_SSE4) != 0) targets.push_back(Target::kSse4);
    if ((usable & HWY_NEON) != 0) targets.push_back(Target::kNeon);
    targets.push_back(Target::kScalar);
    return targets;
  }();
  return available;
}

}  // namespace ninefold::simd
