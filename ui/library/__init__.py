"""The GM's library in the window."""
