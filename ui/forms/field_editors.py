"""A control for one field, chosen from its annotation."""

from contextlib import suppress
from time import monotonic
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.library.typed_fields import read_typed
from tracker.model.fields import Field
from tracker.scene.field_text import value_in_words
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.widgets import plain_tip, row
from ui.widgets.entry import TextBox
from ui.widgets.key_check_box import KeyCheckBox
from ui.widgets.keys import CHORD

MIXED = "Mixed"
_NAME_SECONDS = 1.0


def example_for(field: Field) -> str:
    """What an empty box shows."""
    example = field.about.example or (field.choices[0] if field.kind == "notation" and field.choices else "")
    return example and f"e.g. {example}"


class Editor(QWidget):
    """Shows and takes one field's value."""

    committed = Signal()
    """The GM has finished a change."""
    submitted = Signal()
    """The GM pressed Enter in it."""
    can_be_mixed = False
    """Whether `show_mixed` says so. Otherwise the sheet locks it while the selected differ."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__()
        self.session, self.field = session, field
        self.setToolTip(plain_tip(field.about.help))

    def value(self) -> Any:
        """What it holds, checked. Raises `Refusal`."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        """Show a value, without emitting anything."""
        raise NotImplementedError

    def is_blank(self) -> bool:
        """Whether a form should leave the field at its default."""
        return False

    def is_dirty(self) -> bool:
        """Whether it holds half-typed input, which a step must not overwrite."""
        return False

    def show_mixed(self) -> None:
        """Show that the selected combatants have different values."""
        self.set_value(self.field.default)

    def typed_text(self) -> str | None:
        """None for a control that is not typed in."""
        return None

    def show_typed(self, text: str) -> None:
        """Put back what `typed_text` gave, as half-typed input."""

    def mark_clean(self) -> None:
        """What it holds has been taken."""

    def mark_refused(self, refused: bool) -> None:
        """Show whether what it holds was refused."""

    def select_text(self) -> None:
        """If it still has the keyboard, let the next typing replace what it holds."""

    def _hold(self, control: QWidget) -> None:
        control.setAccessibleName(self.field.form_label)
        self.setLayout(row(control))
        self.setFocusProxy(control)


class TextEditor(Editor):
    can_be_mixed = True

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.entry = self._make_entry()
        self._placeholder: str | None = None
        self.entry.editingFinished.connect(self._finish)
        self.entry.returnPressed.connect(self.submitted)
        self._hold(self.entry)
        if field.name == "team":
            self.entry.suggest(lambda: (team.name for team in session.scene.frame.teams))
        elif field.name == "group":
            self.entry.suggest(lambda: (each.group for each in session.scene))

    def _make_entry(self) -> TextBox:
        return TextBox(self.field.label, example_for(self.field))

    def _finish(self) -> None:
        if self.entry.isModified():
            self.committed.emit()

    def value(self) -> Any:
        return read_typed(self.field, self.entry.text(), self.session.scene)

    def set_value(self, value: Any) -> None:
        if self._placeholder is not None:
            self.entry.setPlaceholderText(self._placeholder)
            self._placeholder = None
        text = value_in_words(self.field, value, self.session.scene)
        if text != self.entry.text():
            self.entry.setText(text)
            self.entry.setCursorPosition(0)
        self.entry.setModified(False)

    def follow_renames(self, before: AnyScene) -> None:
        """Go on naming those whom its text named in `before`."""
        scene, typed = self.session.scene, self.is_dirty()
        with suppress(Refusal):
            named = read_typed(self.field, self.entry.text(), before)
            ids = named if self.field.many else (named,)
            if all(who in scene for who in ids) and any(scene.name(who) != before.name(who) for who in ids):
                self.set_value(named)
                self.entry.setModified(typed)

    def is_blank(self) -> bool:
        return not self.entry.text().strip()

    def is_dirty(self) -> bool:
        return self.entry.isModified()

    def show_mixed(self) -> None:
        self.set_value(None)
        self._placeholder = self.entry.placeholderText()
        self.entry.setPlaceholderText(MIXED)

    def typed_text(self) -> str:
        return self.entry.text()

    def show_typed(self, text: str) -> None:
        self.entry.setText(text)
        self.entry.setModified(True)

    def mark_clean(self) -> None:
        self.entry.setModified(False)

    def mark_refused(self, refused: bool) -> None:
        self.entry.set_invalid(refused)

    def select_text(self) -> None:
        if self.entry.hasFocus():
            self.entry.selectAll()


class FlagEditor(Editor):
    can_be_mixed = True

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.box = KeyCheckBox("", "")
        self.box.clicked.connect(self.committed)
        self._hold(self.box)
        self.setFixedWidth(24)

    def value(self) -> bool:
        return self.box.isChecked()

    def set_value(self, value: Any) -> None:
        self.box.setCheckState(Qt.CheckState.Checked if value else Qt.CheckState.Unchecked)
        self.box.setTristate(False)

    def show_mixed(self) -> None:
        self.box.setCheckState(Qt.CheckState.PartiallyChecked)

    def show_own_label(self) -> None:
        """Put the label beside the box, where a click on it counts too."""
        self.box.setText(self.field.label.replace("&", "&&"))
        self.setMaximumWidth(self.box.sizeHint().width() + 24)

    def show_key(self, key: str) -> None:
        self.box.key = key
        self.setFixedWidth(self.box.sizeHint().width())


class Choices(QComboBox):
    """A list that long entries do not widen, and that scrolling past does not change."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # On Linux, Qt gives a screen reader the chosen entry in place of the name.
        self.setAccessibleDescription(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        self._typed, self._typed_at = "", 0.0

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt's own search stops at a space, and so takes "Rat 3" for Rat 1."""
        typed = self._typed * (monotonic() - self._typed_at < _NAME_SECONDS)
        text = event.text() if event.text().isprintable() and not event.modifiers() & CHORD else ""
        self._typed, self._typed_at = (typed + text).lstrip() * bool(text), monotonic()
        if " " not in self._typed:
            super().keyPressEvent(event)
        elif (place := self.findText(self._typed, Qt.MatchFlag.MatchStartsWith)) not in (-1, self.currentIndex()):
            self.setCurrentIndex(place)
            self.activated.emit(place)

    def offer(self, options: list[tuple[str, Any]]) -> None:
        """Texts and their values. The choice stays if it is still there."""
        if options != [(self.itemText(place), self.itemData(place)) for place in range(self.count())]:
            chosen = self.currentData()
            self.clear()
            for text, value in options:
                self.addItem(text, value)
            self.choose(chosen)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(next((place for place in range(self.count()) if self.itemData(place) == value), 0))


class ChoiceEditor(Editor):
    """One of a few words, or one combatant."""

    can_be_mixed = True

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.choices = Choices(field.label)
        self.choices.activated.connect(self.committed)
        self._hold(self.choices)
        self._offer()
        if field.kind == "who":
            session.changed.connect(self._offer)

    def _offer(self) -> None:
        options: list[tuple[str, Any]] = [("–", None)] * (self.field.optional or self.field.kind == "who")
        if self.field.kind == "who":
            options += [(each.name, each.id) for each in self.session.scene]
        elif self.field.kind == "flag":
            options += [("yes", True), ("no", False)]
        else:
            options += [(str(choice), choice) for choice in self.field.choices]
        self.choices.offer(options)

    def value(self) -> Any:
        return self.choices.currentData()

    def set_value(self, value: Any) -> None:
        self.choices.choose(value)

    def show_mixed(self) -> None:
        self.choices.setPlaceholderText(MIXED)
        self.choices.setCurrentIndex(-1)

    def is_blank(self) -> bool:
        return self.value() is None


def editor_for(session: Session, field: Field) -> Editor:
    if field.kind == "flag" and not field.optional:
        return FlagEditor(session, field)
    if field.kind in ("choice", "who", "flag") and not field.many:
        return ChoiceEditor(session, field)
    return TextEditor(session, field)
