// Forced unrolling and inlining keep a kernel's vectors in registers, which is worth a fifth of its
// speed. With a sanitizer's checks in every copy they take minutes to compile, so it goes without.
#pragma once

#include <hwy/base.h>

#if HWY_IS_ASAN
#define NINEFOLD_UNROLL(count)
#define NINEFOLD_INLINE inline HWY_NOINLINE
#else
#define NINEFOLD_UNROLL(count) HWY_UNROLL(count)
#define NINEFOLD_INLINE HWY_INLINE
#endif
