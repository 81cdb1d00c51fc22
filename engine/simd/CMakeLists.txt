ninefold_layer(simd ninefold_board hwy::hwy)
# Highway knows many more targets. These are the ones that Ninefold names and tests.
target_compile_definitions(
  ninefold_simd
  PUBLIC HWY_COMPILE_ALL_ATTAINABLE
         "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
