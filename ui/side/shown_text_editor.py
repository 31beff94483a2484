"""The sheet's editor for a text that players could read, such as an order or a Zone."""

from typing import Any

from tracker.library.typed_fields import read_typed
from tracker.model.records import Who
from tracker.scene.gm_texts import holds
from ui.forms.field_editors import TextEditor, example_for
from ui.forms.secret_box import SecretBox


class ShownTextEditor(TextEditor):
    entry: SecretBox
    _saved = ""
    _whose: tuple[Who, ...] = ()

    def _make_entry(self) -> SecretBox:
        entry = SecretBox(self.session, self.field.label, example_for(self.field))
        entry.secret.clicked.connect(self._switched)
        return entry

    def _switched(self) -> None:
        """It counts at once for a text that is saved, and else for the one that is about to be."""
        if self._saved and self.entry.text() == self._saved:
            self.committed.emit()
            if self.entry.only_the_switch_was_clicked:
                # The next play key would replace the text.
                self.submitted.emit()
        else:
            self.entry.setFocus()

    def _is_secret(self) -> bool:
        """For any of the selected, so that typing over mixed orders shows none."""
        chosen = (self.session.scene[who] for who in self.session.selection)
        return any(holds(each.secret_texts, getattr(each.sheet, self.field.name) or "") for each in chosen)

    def value(self) -> Any:
        return read_typed(self.field, self.entry.marked_text(), self.session.scene)

    def set_value(self, value: Any) -> None:
        # A tick in the empty box waits for its text.
        stays_empty = not (value or self.entry.text() or self._saved) and self._whose == self.session.selection
        keeps_tick = stays_empty and self.entry.secret.isChecked()
        super().set_value(value)
        self._whose = self.session.selection
        self._saved = self.entry.text()
        self.entry.start_from(self._saved, self._is_secret())
        if keeps_tick:
            self.entry.secret.setChecked(True)

    def typed_text(self) -> str:
        return self.entry.marked_text()

    def show_typed(self, text: str) -> None:
        self.entry.start_from(text, self._is_secret())
        self.entry.setModified(True)
