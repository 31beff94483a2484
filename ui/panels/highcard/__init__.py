"""High card's panel."""

from ui.panels.highcard.panel import HighCardPanel

__all__ = ["HighCardPanel"]
