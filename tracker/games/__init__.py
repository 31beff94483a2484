"""The built-in rule sets, a folder each."""
