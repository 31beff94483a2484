"""The exchange panel of QAGS."""

from ui.panels.qags.panel import QagsPanel

__all__ = ["QagsPanel"]
