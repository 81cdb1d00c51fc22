ninefold_layer(support ninefold_board absl::strings)
target_compile_definitions(ninefold_support PRIVATE NINEFOLD_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
