find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(ninefold_program)
set_target_properties(ninefold_program PROPERTIES OUTPUT_NAME ninefold
                                                  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ninefold_folder_sources(ninefold_program)

# commands/NAME.cc defines NameCommand(), and command_list.inc lists them all.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cc)
target_sources(ninefold_program PRIVATE ${commands})
set(command_list "")
foreach(file IN LISTS commands)
  get_filename_component(name ${file} NAME_WE)
  string(SUBSTRING ${name} 0 1 initial)
  string(SUBSTRING ${name} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  string(APPEND command_list "NINEFOLD_COMMAND(\"${name}\", ${initial}${rest}Command)\n")
endforeach()
file(CONFIGURE OUTPUT command_list.inc CONTENT "${command_list}" @ONLY)
target_include_directories(ninefold_program PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
                                                  NINEFOLD_VERSION="${PROJECT_VERSION}")

# The program uses every layer but the bindings.
file(GLOB layers CONFIGURE_DEPENDS ../../engine/*/CMakeLists.txt ../*/CMakeLists.txt)
list(TRANSFORM layers REPLACE ".*/([^/]+)/CMakeLists.txt" "ninefold_\\1")
list(REMOVE_ITEM layers ninefold_api ninefold_cli ninefold_include ninefold_python)
# Loading Abseil's two dozen shared libraries would take a third of a one-puzzle run, so the program
# uses its static ones where they are installed alongside.
get_target_property(absl_configurations absl::strings IMPORTED_CONFIGURATIONS)
if(absl_configurations AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(GET absl_configurations 0 absl_configuration)
  get_target_property(absl_strings absl::strings IMPORTED_LOCATION_${absl_configuration})
  get_filename_component(absl_folder ${absl_strings} DIRECTORY)
  file(GLOB absl_archives ${absl_folder}/libabsl_*.a)
  set(layers -Wl,--as-needed -Wl,--start-group ${layers} ${absl_archives} -Wl,--end-group)
endif()
target_link_libraries(ninefold_program PRIVATE ${layers} absl::str_format CLI11::CLI11
                                               nlohmann_json::nlohmann_json)
