find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL libdeflate libisal libzstd)

ninefold_layer(io ninefold_board absl::status absl::statusor absl::strings)
target_link_libraries(ninefold_io PRIVATE Iconv::Iconv LibArchive::LibArchive PkgConfig::codecs
                                          nlohmann_json::nlohmann_json Threads::Threads)
