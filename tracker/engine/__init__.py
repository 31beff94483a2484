"""The one write path, with undo and redo."""
