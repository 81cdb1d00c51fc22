find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo>=1.16)

# Cairo's shared library brings ten more for X11, which add a millisecond to every start of the
# program, and which auditwheel takes for granted though cluster nodes lack them. From the static
# one, the linker takes only what PDF and SVG need. Debian 13 and conda-forge have none.
find_library(NINEFOLD_STATIC_CAIRO libcairo.a PATHS ${cairo_LIBDIR} NO_DEFAULT_PATH)
if(NINEFOLD_STATIC_CAIRO)
  set_property(TARGET PkgConfig::cairo PROPERTY INTERFACE_LINK_LIBRARIES ${NINEFOLD_STATIC_CAIRO}
                                                pixman-1 fontconfig freetype png z)
endif()

ninefold_layer(print ninefold_board absl::statusor absl::strings PkgConfig::cairo)
