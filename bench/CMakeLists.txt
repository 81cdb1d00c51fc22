find_package(benchmark REQUIRED)

ninefold_add_subfolders()
