"""Charts, drawn with pyqtgraph. It is slow to load, so only `plot` and `items` import it."""
