"""Quirks of an operating system. This file imports no Qt, since `display_check` runs where Qt cannot load."""
