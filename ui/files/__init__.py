"""New, Open, Save As, the recent files, and what the GM is told when saving goes wrong."""

from tracker.storage.recent import Recent
from ui.files.files import Files

__all__ = ["Files", "Recent"]
