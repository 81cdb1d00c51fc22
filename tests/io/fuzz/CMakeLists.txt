# Every compiler checks the source. The program needs clang, and is built when asked for by name.
add_library(read_fuzzer_source OBJECT)
ninefold_folder_sources(read_fuzzer_source)
target_link_libraries(read_fuzzer_source PUBLIC ninefold_io)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(read_fuzzer EXCLUDE_FROM_ALL ../whole_file.cc)
  target_link_libraries(read_fuzzer PRIVATE read_fuzzer_source)
  target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
