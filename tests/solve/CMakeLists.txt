ninefold_tests(solve ninefold_solve)
