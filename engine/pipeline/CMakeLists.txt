find_package(Threads REQUIRED)

ninefold_layer(pipeline ninefold_io absl::any_invocable absl::function_ref)
target_link_libraries(ninefold_pipeline PRIVATE TBB::tbb Threads::Threads)

# Whoever uses only ParallelFor must not have to link the readers and their libraries.
set_target_properties(ninefold_pipeline PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(cores.cc crew.cc parallel.cc PROPERTIES UNITY_GROUP loops)
set_source_files_properties(job.cc piece.cc run.cc summary.cc PROPERTIES UNITY_GROUP records)
