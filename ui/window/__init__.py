"""Start-up, and how the features are put together."""
