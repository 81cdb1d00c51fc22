ninefold_tests(io ninefold_io)
ninefold_add_subfolders()
