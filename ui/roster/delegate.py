"""The box in which a cell of the roster is edited."""

from PySide6.QtCore import QAbstractItemModel, QSize, Qt, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tracker.scene.gm_texts import is_shown_field
from ui.forms.secret_box import SecretBox
from ui.roster.model import Index, RosterModel
from ui.roster.painter import ROW_HEIGHT, name_left
from ui.widgets.entry import TextBox


class CellDelegate(QStyledItemDelegate):
    typed = Signal(object, int, str, bool, bool)
    """A row's key, the column, the text, whether it is made public, and whether the GM is still in the box."""

    def __init__(self, model: RosterModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.row_height = ROW_HEIGHT

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, self.row_height)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        title = str(self._model.headerData(index.column(), Qt.Orientation.Horizontal)).capitalize()
        node, rules = self._model.node(index), self._model.session.rules
        field = rules.fields[self._model.columns[index.column() - 1].field] if index.column() else None
        if node and field and is_shown_field(rules, field.name):
            from ui.forms.field_editors import example_for

            hint = ", ".join(filter(None, (f"For {self._model.row(node).name}", example_for(field))))
            return SecretBox(self._model.session, title, hint, parent)
        return TextBox(title, parent=parent)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Half-typed input survives a step.
        if isinstance(editor, TextBox) and not editor.isModified():
            super().setEditorData(editor, index)
            node = self._model.node(index)
            if node and isinstance(editor, SecretBox):
                row = self._model.row(node)
                editor.start_from(editor.text(), row.texts[index.column() - 1] in row.secret_texts)
            editor.set_invalid(node is not None and (node.key, index.column()) in self._model.refused)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        node = self._model.node(index)
        if isinstance(editor, TextBox) and node and editor.isModified():
            # Qt commits again as the box loses the keyboard, which would take "-5" off twice.
            editor.setModified(False)
            text = editor.marked_text() if isinstance(editor, SecretBox) else editor.text()
            public = isinstance(editor, SecretBox) and editor.is_made_public()
            self.typed.emit(node.key, index.column(), text, public, editor.hasFocus())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        node = self._model.node(index)
        left = name_left(node) - 6 if node and index.column() == 0 else 0
        if node and isinstance(editor, SecretBox):
            # The cell is too narrow for a sentence and the switch.
            left = name_left(node) - 6 - option.rect.left()
        editor.setGeometry(option.rect.adjusted(left, 1, 0, -1))
