"""The box in which a cell of the roster is edited."""

from PySide6.QtCore import QAbstractItemModel, QSize, Qt, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ui.roster.model import Index, RosterModel
from ui.roster.painter import ROW_HEIGHT, name_left
from ui.widgets.entry import TextBox


class CellDelegate(QStyledItemDelegate):
    typed = Signal(object, int, str, bool)
    """A row's key, the column, the text, and whether the GM is still in the box."""

    def __init__(self, model: RosterModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.row_height = ROW_HEIGHT

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, self.row_height)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return TextBox(
            str(self._model.headerData(index.column(), Qt.Orientation.Horizontal)).capitalize(), parent=parent
        )

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Half-typed input survives a step.
        if isinstance(editor, TextBox) and not editor.isModified():
            super().setEditorData(editor, index)
            node = self._model.node(index)
            editor.set_invalid(node is not None and (node.key, index.column()) in self._model.refused)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        node = self._model.node(index)
        if isinstance(editor, TextBox) and node and editor.isModified():
            # Qt commits again as the box loses the keyboard, which would take "-5" off twice.
            editor.setModified(False)
            self.typed.emit(node.key, index.column(), editor.text(), editor.hasFocus())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        node = self._model.node(index)
        left = name_left(node) - 6 if node and index.column() == 0 else 0
        editor.setGeometry(option.rect.adjusted(left, 1, 0, -1))
