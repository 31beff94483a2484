"""Speed and memory, each beside its floor. Run `python -m benchmarks`."""
