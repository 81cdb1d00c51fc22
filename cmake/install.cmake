# What `cmake --install` and CPack give. pip's wheel takes the program and its manuals.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

if(SKBUILD)
  include(cmake/wheel.cmake)
endif()

if(TARGET ninefold_program)
  install(TARGETS ninefold_program RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()

# The program writes its own man page and completions, so it must be able to run here.
if(TARGET ninefold_program AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  set(manuals ${generated}/ninefold.1 ${generated}/ninefold ${generated}/_ninefold)
  add_custom_command(
    OUTPUT ${manuals}
    COMMAND ninefold_program manual > ninefold.1
    COMMAND ninefold_program completions --shell bash > ninefold
    COMMAND ninefold_program completions --shell zsh > _ninefold
    DEPENDS ninefold_program
    WORKING_DIRECTORY ${generated})
  add_custom_target(ninefold_manuals ALL DEPENDS ${manuals})
  install(FILES ${generated}/ninefold.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/ninefold DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${generated}/_ninefold DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  # Debian's zsh looks in site-functions only under /usr/local.
  install(FILES ${generated}/_ninefold DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
          COMPONENT debian EXCLUDE_FROM_ALL)
endif()

if(SKBUILD)
  return()
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ninefold)
install(TARGETS ninefold_shared EXPORT ninefold INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(EXPORT ninefold FILE ninefold-targets.cmake NAMESPACE ninefold:: DESTINATION ${package_dir})
write_basic_package_version_file(${generated}/ninefold-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES cmake/ninefold-config.cmake ${generated}/ninefold-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# Paths from the .pc file's own folder stay right under `cmake --install --prefix`.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ninefold.pc.in ${generated}/ninefold.pc @ONLY)
install(FILES ${generated}/ninefold.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Ninefold project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Solves, counts, rates, generates and canonicalises Sudoku puzzles in bulk.\nHolds the program and the C and C++ library.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ninefold ALL /
                                   ${PROJECT_BINARY_DIR} ninefold debian /)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  include(CPack)
endif()
