"""New, Open, Save As, the recent files, and what the GM is told when saving goes wrong."""
