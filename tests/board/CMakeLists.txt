ninefold_tests(board)
