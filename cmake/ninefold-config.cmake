# The prefix is worked out from this folder, which CMake may have reached through the link /lib.
get_filename_component(ninefold_real_dir "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${ninefold_real_dir}/ninefold-targets.cmake")
unset(ninefold_real_dir)
