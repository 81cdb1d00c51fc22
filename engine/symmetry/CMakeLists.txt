ninefold_layer(symmetry ninefold_board ninefold_simd absl::flat_hash_set absl::hash)
