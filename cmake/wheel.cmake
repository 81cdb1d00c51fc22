# What pip's wheel needs beyond an ordinary install.

set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
set(CMAKE_INSTALL_DATADIR ${SKBUILD_DATA_DIR}/share)
set(CMAKE_INSTALL_MANDIR ${SKBUILD_DATA_DIR}/share/man)
install(TARGETS ninefold_python LIBRARY DESTINATION ninefold)

# Cairo's shared library needs X11's, which auditwheel takes for granted and cluster nodes lack.
# From the static one, the linker takes only what PDF and SVG need. conda-forge has none.
find_library(NINEFOLD_STATIC_CAIRO libcairo.a PATHS ${cairo_LIBDIR} NO_DEFAULT_PATH)
if(NINEFOLD_STATIC_CAIRO)
  set_property(TARGET PkgConfig::cairo PROPERTY INTERFACE_LINK_LIBRARIES ${NINEFOLD_STATIC_CAIRO}
                                                pixman-1 fontconfig freetype png z)
endif()
