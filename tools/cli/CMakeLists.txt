find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(ninefold_program)
set_target_properties(ninefold_program PROPERTIES OUTPUT_NAME ninefold
                                                  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ninefold_folder_sources(ninefold_program)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cc)
target_sources(ninefold_program PRIVATE ${commands})
target_include_directories(ninefold_program PRIVATE ..)
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
                                                  NINEFOLD_VERSION="${PROJECT_VERSION}")

set(layers generate harness io pipeline play print rate report research solve stats symmetry textbook)
list(TRANSFORM layers PREPEND ninefold_)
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
