"""The window and the command line. Private: programs use `tracker`."""
