// Picks one target's copy of a function that Highway compiled for every target.
//
// Highway's own dispatch goes through a process-wide choice. Here the target is an argument, so
// two callers can use different ones at once.
#pragma once

#include <hwy/highway.h>

#include <array>

#include "simd/target.h"

// Use it under `#if HWY_ONCE`, in the namespace that holds HWY_NAMESPACE. `target` must be one of
// AvailableTargets().
#define NINEFOLD_FOR_TARGET(target, function)                                          \
  (std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 5>{                             \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
      HWY_CHOOSE_NEON(function), HWY_CHOOSE_FALLBACK(function)}[static_cast<int>(target)])
