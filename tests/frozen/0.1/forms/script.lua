print("A script.")
