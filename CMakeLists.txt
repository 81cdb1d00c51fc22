cmake_minimum_required(VERSION 3.22)
project(
  ninefold
  VERSION 0.1.1
  DESCRIPTION "A batch Sudoku engine"
  LANGUAGES CXX)

option(NINEFOLD_BUILD_TOOLS "Build the ninefold program" ${PROJECT_IS_TOP_LEVEL})
option(NINEFOLD_BUILD_PYTHON "Build the Python module, as pip does" OFF)
option(NINEFOLD_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(NINEFOLD_BUILD_TESTS "Build the tests" OFF)
option(NINEFOLD_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(NINEFOLD_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)

# What is installed keeps finding libraries that lie outside the system's folders, as conda's do.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(absl REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(engine)
if(NINEFOLD_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(NINEFOLD_INSTALL)
  include(cmake/install.cmake)
endif()
if(NINEFOLD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NINEFOLD_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
