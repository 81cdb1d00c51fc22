ninefold_benchmarks(stats ninefold_stats)
target_compile_definitions(stats_bench PRIVATE NINEFOLD_SAMPLE="${PROJECT_SOURCE_DIR}/datasets/sample.txt")
