# Every folder of C++ is one target, declared by one call to a function below.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Gives `target` the current folder's sources and the project's warnings.
function(ninefold_folder_sources target)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${NINEFOLD_WERROR}>:-Werror>)
  # Highway compiles a *_simd.cc file once per vector target by having it include itself.
  list(FILTER sources INCLUDE REGEX "_simd\\.cc$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # Highway's NEON target asks for +crypto by pragma, which g++ does not apply to the constructors
  # that it generates. No crypto instruction is ever emitted, so the build stays portable.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
  endif()
endfunction()

# ninefold_layer(NAME DEPENDENCY...): the static library ninefold_NAME, included as "NAME/file.h".
function(ninefold_layer name)
  add_library(ninefold_${name} STATIC)
  ninefold_folder_sources(ninefold_${name})
  target_include_directories(ninefold_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(ninefold_${name} PUBLIC ${ARGN})
endfunction()

# ninefold_tests(NAME DEPENDENCY...): the GoogleTest program NAME_test.
function(ninefold_tests name)
  add_executable(${name}_test)
  ninefold_folder_sources(${name}_test)
  target_link_libraries(${name}_test PRIVATE ninefold_support GTest::gmock_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# ninefold_benchmarks(NAME DEPENDENCY...): the Google Benchmark program NAME_bench.
function(ninefold_benchmarks name)
  add_executable(${name}_bench)
  ninefold_folder_sources(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE ninefold_inputs benchmark::benchmark_main ${ARGN})
endfunction()

# Adds every subfolder that has a CMakeLists.txt.
function(ninefold_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
