ninefold_layer(inputs ninefold_board)
target_compile_definitions(ninefold_inputs PRIVATE NINEFOLD_DATASETS="${PROJECT_SOURCE_DIR}/datasets")
