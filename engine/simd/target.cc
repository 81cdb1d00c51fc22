#include "simd/target.h"

#include <hwy/detect_targets.h>

#include <algorithm>

namespace ninefold::simd {
namespace {

// hwy::SupportedTargets would do, but it needs Highway's shared library, which in version 1.0.3
// spends 3 ms of every start calibrating a timer.
int64_t CpuTargets() {
#if HWY_ARCH_X86
  const bool sse4 = __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
  return (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0);
#else
  return HWY_NEON;  // part of every 64-bit Arm CPU, and not compiled elsewhere
#endif
}

}  // namespace

std::optional<Target> ParseTarget(std::string_view name) {
  const auto* found = std::find(kTargetNames.begin(), kTargetNames.end(), name);
  if (found == kTargetNames.end()) return std::nullopt;
  return static_cast<Target>(found - kTargetNames.begin());
}

const std::vector<Target>& AvailableTargets() {
  static const std::vector<Target> available = [] {
    const int64_t usable = CpuTargets() & HWY_TARGETS;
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
