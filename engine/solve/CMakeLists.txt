ninefold_layer(solve ninefold_simd)
