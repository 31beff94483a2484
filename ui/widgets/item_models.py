"""Names that every Qt item model needs."""

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
)

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
