set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

ninefold_layer(play ninefold_rate ninefold_report ninefold_textbook absl::cleanup absl::status)
target_include_directories(ninefold_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(ninefold_play PRIVATE ${CURSES_LIBRARIES})
# Without this, ncurses makes macros of such names as `move`, `erase` and `clear`.
target_compile_definitions(ninefold_play PRIVATE NCURSES_NOMACROS)
