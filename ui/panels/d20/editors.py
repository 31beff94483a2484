"""The sheet's editor for actions."""

from typing import Any

from tracker.model.fields import Field
from tracker.scene.field_text import read_cell, value_in_words
from ui.context.session import Session
from ui.forms.field_editors import example_for
from ui.forms.notes_editor import NotesEditor


class ActionsEditor(NotesEditor):
    """One action to a line."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.box.setFixedHeight(112)

    def value(self) -> Any:
        lines = filter(str.strip, self.box.toPlainText().splitlines())
        return tuple(action for line in lines for action in read_cell(self.field, line, self.session.scene))

    def set_value(self, value: Any) -> None:
        super().set_value("\n".join(value_in_words(self.field, (each,), self.session.scene) for each in value or ()))
        self.box.setPlaceholderText(f"One to a line, {example_for(self.field)}")
