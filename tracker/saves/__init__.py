"""The `.fracas` file."""
