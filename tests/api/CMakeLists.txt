ninefold_tests(api ninefold::ninefold ninefold_pipeline)
