"""Importing and exporting rosters."""
