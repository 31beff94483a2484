"""The d20 panel."""

from ui.panels.d20.panel import D20Panel

__all__ = ["D20Panel"]
