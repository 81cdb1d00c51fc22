include(${CMAKE_CURRENT_LIST_DIR}/ninefold-targets.cmake)
