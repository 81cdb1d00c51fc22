# The API's code goes both into the shared library and into the Python module.
add_library(ninefold_api OBJECT)
ninefold_folder_sources(ninefold_api)
target_compile_definitions(ninefold_api PRIVATE NINEFOLD_VERSION="${PROJECT_VERSION}")
target_link_libraries(ninefold_api PUBLIC ninefold_pipeline ninefold_research)

add_library(ninefold_shared SHARED)
add_library(ninefold::ninefold ALIAS ninefold_shared)
target_link_libraries(ninefold_shared PRIVATE ninefold_api)
target_include_directories(
  ninefold_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
# A project that is in C alone has no C++ compiler to ask this of.
target_compile_features(ninefold_shared INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
target_link_options(ninefold_shared PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Before 1.0, any minor version may change the ABI.
set_target_properties(
  ninefold_shared
  PROPERTIES OUTPUT_NAME ninefold
             EXPORT_NAME ninefold
             VERSION ${PROJECT_VERSION}
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
