ninefold_layer(board)
target_include_directories(ninefold_board PUBLIC ../include)
