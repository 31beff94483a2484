"""Safe reading and writing of any file."""
