"""Sporebound's round board."""

from ui.panels.sporebound.panel import SporeboundPanel

__all__ = ["SporeboundPanel"]
