ninefold_tests(rate ninefold_rate)
