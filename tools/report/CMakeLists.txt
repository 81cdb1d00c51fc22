ninefold_layer(report absl::strings absl::str_format)
