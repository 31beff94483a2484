"""A plain form for any command, made from its annotations."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from tracker import lines
from tracker.command import Command
from tracker.refusal import Forbidden, Refusal
from ui.editors import Editor, TextEditor, editor_for
from ui.kit import Button, Label, column, row
from ui.session import Session


def form_layout() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(10)
    layout.setVerticalSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def add_row(layout: QFormLayout, text: str, control: QWidget) -> None:
    label = Label(text, "muted")
    label.setMinimumHeight(min(control.sizeHint().height(), 30))
    layout.addRow(label, control)


class CommandForm(QWidget):
    """Runs its command at the button or on Enter. A refusal stands under the field, and what was typed stays."""

    done = Signal()

    def __init__(self, session: Session, command: type[Command], values: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        self._session, self._command = session, command
        self._grid = form_layout()
        self.editors: dict[str, Editor] = {}
        own = [field for field in lines.arguments(command).values() if field.name not in Command.__struct_fields__]
        for field in own:
            editor = self.editors[field.name] = editor_for(session, field)
            if isinstance(editor, TextEditor):
                editor.entry.setPlaceholderText(field.about.help)
            elif not field.required:
                editor.set_value(field.default)
            editor.submitted.connect(self.submit)
            add_row(self._grid, field.label, editor)
        self.error = Label(role="error", wrap=True)
        self._grid.addRow(self.error)
        self._grid.setRowVisible(self.error, False)
        self.button = Button(command.verb.replace("-", " ").capitalize(), "Enter", "primary")
        self.button.clicked.connect(self.submit)
        self.overrule = Button("Overrule", parent=self)
        self.overrule.clicked.connect(self._force)
        self.overrule.hide()
        about = Label(lines.summary(command), "muted", wrap=True)
        self.setLayout(column(about, self._grid, row(self.button, self.overrule)))
        self.fill(values or {})

    def fill(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self.editors[name].set_value(value)
        blank = (editor for editor in self.editors.values() if editor.field.required and editor.is_blank())
        self.setFocusProxy(next(blank, self.button))

    def command(self) -> Command:
        """The command as it is filled in. Raises `Refusal`."""
        values = {}
        for name, editor in self.editors.items():
            if not editor.is_blank():
                values[name] = editor.value()
            elif editor.field.required and not (editor.field.optional and editor.field.kind != "who"):
                raise Refusal(f"{editor.field.label} is missing.", name)
            elif editor.field.required:
                values[name] = None
        return self._command(**values)

    def submit(self) -> None:
        self._run(force=False)

    def _force(self) -> None:
        self._run(force=True)

    def _run(self, force: bool) -> None:
        try:
            refusal = self._session.attempt(replace(self.command(), force=force))
        except Refusal as error:
            refusal = error
        self._show(refusal)
        if refusal is None:
            self.done.emit()

    def _show(self, refusal: Refusal | None) -> None:
        self._grid.takeRow(self.error)
        names = list(self.editors)
        at_fault = refusal.field if refusal and refusal.field in names else None
        self._grid.insertRow(names.index(at_fault) + 1 if at_fault else len(names), self.error)
        self.error.setText(refusal.message if refusal else "")
        self._grid.setRowVisible(self.error, refusal is not None)
        self.overrule.setVisible(isinstance(refusal, Forbidden))
        if at_fault:
            self.editors[at_fault].setFocus()
