"""Writing reports. `Reports` is loaded when it is asked for, since Markdown is written without Qt."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ui.reports.menu import Reports

__all__ = ["Reports"]


def __getattr__(name: str) -> object:
    if name != "Reports":
        raise AttributeError(name)
    from ui.reports.menu import Reports

    return Reports
