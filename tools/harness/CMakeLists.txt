find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

ninefold_layer(harness ninefold_report ninefold_solve ninefold_symmetry ninefold_textbook absl::statusor
               absl::cleanup absl::time)
target_link_libraries(ninefold_harness PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(
  ninefold_harness PRIVATE NINEFOLD_VERSION_TEXT="${PROJECT_VERSION}"
                           NINEFOLD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
