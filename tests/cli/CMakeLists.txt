if(NOT TARGET ninefold_program)
  return()
endif()

find_program(PYTEST NAMES pytest pytest-3 PATHS ${PROJECT_SOURCE_DIR}/build-venv/bin REQUIRED)
add_test(NAME cli COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(
  cli PROPERTIES ENVIRONMENT "NINEFOLD=$<TARGET_FILE:ninefold_program>;PYTHONDONTWRITEBYTECODE=1")
