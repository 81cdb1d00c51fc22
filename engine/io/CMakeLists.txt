find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)

ninefold_layer(io ninefold_board absl::status absl::statusor absl::strings)
target_include_directories(ninefold_io SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
target_link_libraries(ninefold_io PRIVATE LibArchive::LibArchive ZLIB::ZLIB ${ZSTD_LIBRARY}
                                          nlohmann_json::nlohmann_json)
