ninefold_layer(generate ninefold_solve ninefold_rate ninefold_symmetry absl::statusor absl::strings
               absl::flat_hash_set)
