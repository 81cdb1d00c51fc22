# Built only when asked for by name, with clang. See docs/formats.md.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(read_fuzzer EXCLUDE_FROM_ALL ../whole_file.cc)
  ninefold_folder_sources(read_fuzzer)
  target_link_libraries(read_fuzzer PRIVATE ninefold_io)
  target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
