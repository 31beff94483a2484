"""While the GM is at a form that asks for names, a click in the roster is for the form and not for play."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.library.typed_fields import read_typed
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import PICKS_PEOPLE, Session
from ui.forms.command_form import CommandForm
from ui.forms.field_editors import Editor, TextEditor


class NamePicks(QObject):
    """The form names whom the roster highlights. It has the clicks until the keyboard goes somewhere else."""

    def __init__(self, form: CommandForm, session: Session) -> None:
        super().__init__(form)
        self._form, self._session = form, session
        self._editors = [each for each in form.editors.values() if each.field.kind == "who"]
        self._last: tuple[Editor, tuple[Who, ...]] | None = None
        for editor in self._editors:
            if isinstance(editor, TextEditor):
                editor.entry.setPlaceholderText("Click or Ctrl+click")
        if self._editors and isinstance(app := QApplication.instance(), QApplication):
            form.installEventFilter(self)
            app.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._session.give_picks_to(self._take)
        elif event.type() == QEvent.Type.Hide:
            self._let_go()
        return False

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.property(PICKS_PEOPLE) and self._session.pick_taker == self._take:
            self._highlight_the_named()
        elif new and self._form.isVisible() and self._form.isAncestorOf(new):
            self._session.give_picks_to(self._take)
        elif new and not new.property(PICKS_PEOPLE):
            self._let_go()

    def _highlight_the_named(self) -> None:
        """Just ahead of a click, which with Ctrl builds on the selection. Play or typing may have parted the two."""
        if (editor := self._editor()).field.many:
            with suppress(Refusal):
                self._session.select(() if editor.is_blank() else editor.value())

    def _let_go(self) -> None:
        if self._session.pick_taker == self._take:
            self._session.give_picks_to(None)

    def _editor(self) -> Editor:
        """The one with the keyboard, or else the first that still lacks a name, or else the last that needs one."""
        focused, needed = self._form.focusWidget(), [each for each in self._editors if each.field.required]
        own = (each for each in self._editors if focused and each.isAncestorOf(focused))
        blank = (each for each in needed if each.is_blank())
        return next(own, None) or next(blank, None) or (needed[-1] if needed else self._editors[0])

    def _take(self, ids: tuple[Who, ...]) -> None:
        editor, scene = self._editor(), self._session.scene
        # A team's row stands for its dead too, whose rows are folded away.
        ids = tuple(who for who in ids if scene.rules.glance(scene, who).status != "dead") or ids
        # The second half of a double click must not make someone their own target.
        editor = self._last[0] if self._last and self._last[1] == ids else editor
        self._last = editor, ids
        if editor.field.many and (typed := (editor.typed_text() or "").rstrip()).endswith(","):
            with suppress(Refusal):
                ids = tuple(dict.fromkeys((*read_typed(editor.field, typed[:-1], scene), *ids)))
                self._session.select(ids)
        editor.set_value(ids if editor.field.many else next(iter(ids), None))
        editor.show_typed(editor.typed_text() or "")
        self._form.withdraw_refusal()
        box = self._form.focusWidget()
        if box is None or any(each.isAncestorOf(box) for each in self._editors):
            # The keyboard goes on, or an amount that is typed next would join the last name.
            self._form.fill({})
            box = self._form
        box.setFocus()
        if isinstance(box, QLineEdit) and box.text().strip().isdigit():
            # A 6 after the click must not make 46 of a 4.
            box.selectAll()
