// The instruction sets that vector code is compiled for. All give the same results.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ninefold::simd {

enum class Target : uint8_t { kAvx512, kAvx2, kSse4, kNeon, kScalar };

inline constexpr std::array<std::string_view, 5> kTargetNames = {"avx512", "avx2", "sse4", "neon",
                                                                 "scalar"};

constexpr std::string_view Name(Target target) { return kTargetNames[static_cast<int>(target)]; }
std::optional<Target> ParseTarget(std::string_view name);

// The targets that this build has and this CPU can run, fastest first. kScalar is always last.
const std::vector<Target>& AvailableTargets();
inline Target BestTarget() { return AvailableTargets().front(); }

}  // namespace ninefold::simd
