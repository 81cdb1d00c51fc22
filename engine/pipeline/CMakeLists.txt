find_package(Threads REQUIRED)

ninefold_layer(pipeline ninefold_io absl::any_invocable absl::function_ref)
target_link_libraries(ninefold_pipeline PRIVATE TBB::tbb Threads::Threads)
