"""Where Tab finds a widget that is built late. Qt would put it last in the whole window."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def tab_through(*widgets: QWidget) -> None:
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def tab_in_place(holder: QWidget, widgets: Sequence[QWidget]) -> None:
    """Where their `holder` is, which takes no focus itself, and ahead of all else in it."""
    # Qt places only after a widget that takes the focus.
    holder.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    tab_through(holder, *widgets)
    holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
