ninefold_tests(play ninefold_play)
