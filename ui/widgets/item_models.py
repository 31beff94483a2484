"""What Qt's item models and their delegates need."""

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractItemView

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)


def is_activation(event: QEvent) -> bool:
    """Qt paints a whole view again for it, though ours look the same in an inactive window."""
    return event.type() in _ACTIVATIONS


def is_selected(view: QAbstractItemView, index: Index) -> bool:
    """A delegate's `option.state` tells too, but reading it has PySide take a frame to build QStyle's enums."""
    return view.selectionModel().isSelected(index)


def is_hovered(view: QAbstractItemView, box: QRect) -> bool:
    port = view.viewport()
    return port.underMouse() and box.contains(port.mapFromGlobal(QCursor.pos()))
