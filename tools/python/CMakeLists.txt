# pip builds this folder through pyproject.toml.
if(NOT NINEFOLD_BUILD_PYTHON)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(ninefold_python NOMINSIZE NB_SUPPRESS_WARNINGS)
# nanobind's own sources are not ours to lint.
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
ninefold_folder_sources(ninefold_python)
set_target_properties(ninefold_python PROPERTIES OUTPUT_NAME _core)
target_include_directories(ninefold_python PRIVATE ..)
target_link_libraries(ninefold_python PRIVATE ninefold_api)
