ninefold_layer(textbook ninefold_board absl::strings)
