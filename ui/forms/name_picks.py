"""While a form that asks for names is in sight, a click on someone is for the form and not for play."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication

from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.forms.field_editors import Editor, TextEditor

_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class NamePicks(QObject):
    """Each click adds someone or takes them out, and the roster highlights those who are named."""

    def __init__(self, form: CommandForm, session: Session) -> None:
        super().__init__(form)
        self._form, self._session = form, session
        self._editors = [each for each in form.editors.values() if each.field.kind == "who"]
        for editor in self._editors:
            if isinstance(editor, TextEditor):
                editor.entry.setPlaceholderText("Click or type them")
        if self._editors:
            form.installEventFilter(self)
            session.selection_changed.connect(self._follow_selection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._session.pick_taker = self._take
        elif event.type() == QEvent.Type.Hide and self._session.pick_taker == self._take:
            self._session.pick_taker = None
        return False

    def _editor(self) -> Editor:
        """The one with the keyboard, or else the first that still lacks a name, or else the last that needs one."""
        focused, needed = self._form.focusWidget(), [each for each in self._editors if each.field.required]
        own = (each for each in self._editors if focused and each.isAncestorOf(focused))
        blank = (each for each in needed if each.is_blank())
        return next(own, None) or next(blank, None) or (needed[-1] if needed else self._editors[0])

    def _take(self, ids: tuple[Who, ...]) -> None:
        editor = self._editor()
        if not editor.field.many:
            self._name(editor, ids[0])
            return
        # What cannot be read is the GM's typing, and stays.
        with suppress(Refusal):
            # Names that came with the form give way to the first click, as a selection does.
            named = editor.value() if editor.is_dirty() and not editor.is_blank() else ()
            others = tuple(who for who in named if who not in ids)
            self._name(editor, now := others if set(ids) <= set(named) else (*others, *ids))
            self._session.select(now)

    def _follow_selection(self) -> None:
        extended = QApplication.mouseButtons() and QApplication.keyboardModifiers() & _ADDING
        if extended and self._session.pick_taker == self._take and (editor := self._editor()).field.many:
            self._name(editor, self._session.selection)

    def _name(self, editor: Editor, value: Who | tuple[Who, ...]) -> None:
        editor.set_value(value)
        editor.show_typed(editor.typed_text() or "")
        # The keyboard goes on, or an amount that is typed next would join the last name.
        self._form.fill({})
        self._form.setFocus()
