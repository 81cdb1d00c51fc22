find_package(GTest REQUIRED)

ninefold_add_subfolders()
