"""New, Open, Save As, the recent files, and what the GM is told when saving goes wrong."""

from tracker.saves.recent import Recent
from ui.files.current_file import Files

__all__ = ["Files", "Recent"]
