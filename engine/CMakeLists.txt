ninefold_add_subfolders()
