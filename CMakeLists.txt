cmake_minimum_required(VERSION 3.22)
project(
  ninefold
  VERSION 0.1.0
  DESCRIPTION "A batch Sudoku engine"
  LANGUAGES CXX)

option(NINEFOLD_BUILD_TOOLS "Build the ninefold program" ${PROJECT_IS_TOP_LEVEL})
option(NINEFOLD_BUILD_TESTS "Build the tests" OFF)
option(NINEFOLD_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(NINEFOLD_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)

find_package(absl REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(engine)
if(NINEFOLD_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(NINEFOLD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NINEFOLD_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
