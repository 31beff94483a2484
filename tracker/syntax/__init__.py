"""Typed lines: parsing, completion and help."""
