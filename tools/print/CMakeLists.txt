find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo>=1.16)

ninefold_layer(print ninefold_board absl::statusor absl::strings PkgConfig::cairo)
