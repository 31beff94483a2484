"""A verb's form as a page beside the fight."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import title_names
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.forms.command_form import CommandForm
from ui.forms.field_editors import TextEditor
from ui.widgets import announcing

_NOTICE = "replaced-form"
_MOST_ABOVE_THE_PREVIEW = 5
"""With more fields, the preview would push the form's button out of sight."""


class FormPage(CommandForm):
    """It closes when it has run. While the keyboard is in a box for names, a click on someone fills that in."""

    def __init__(
        self,
        context: WindowContext,
        session: Session,
        verb: str,
        values: Mapping[str, Any] | None = None,
        without: Collection[str] = (),
    ) -> None:
        super().__init__(session, session.rules.verbs[verb], values, without)
        self._context, self._verb, self._without = context, verb, without
        self.rows.addStretch(1)
        self.setProperty("with_preview", len(self.editors) <= _MOST_ABOVE_THE_PREVIEW)
        for editor in self.editors.values():
            if editor.field.kind == "who" and isinstance(editor, TextEditor):
                editor.entry.setPlaceholderText("Click or type them")
        self.done.connect(context.page_finished)
        self._ending = session.fight.encounter.ending
        session.changed.connect(self._close_at_the_finish)

    def open(self) -> None:
        self._context.notices.clear(_NOTICE)
        self._context.show_page(self.button.text(), self)
        self._context.page_requested.connect(self._offer_the_way_back)

    def showEvent(self, event: QShowEvent) -> None:
        self._session.pick_taker = self._take_pick

    def hideEvent(self, event: QHideEvent) -> None:
        if self._session.pick_taker == self._take_pick:
            self._session.pick_taker = None

    def _take_pick(self, ids: tuple[Who, ...]) -> bool:
        focused = self.focusWidget()
        editor = next((each for each in self.editors.values() if focused and each.isAncestorOf(focused)), None)
        if editor is None or editor.field.kind != "who":
            return False
        if isinstance(editor, TextEditor):
            # What cannot be read is the GM's typing, and stays.
            with suppress(Refusal):
                named = () if editor.is_blank() else editor.value()
                others = tuple(who for who in named if who not in ids)
                editor.set_value(others if set(ids) <= set(named) else (*others, *ids))
                editor.show_typed(editor.typed_text())
                editor.entry.end(False)
        else:
            editor.set_value(ids[0])
        editor.setFocus()
        return True

    def _close_at_the_finish(self) -> None:
        before, self._ending = self._ending, self._session.fight.encounter.ending
        if self._ending and not before and self.isVisible():
            self.done.emit()

    def _offer_the_way_back(self, _title: str, _page: QWidget) -> None:
        if not self.is_typed_in():
            return
        typed = {name: text for name, editor in self.editors.items() if (text := editor.typed_text()) is not None}
        chosen = {name: editor.value() for name, editor in self.editors.items() if name not in typed}
        back = partial(_reopen, self._context, self._session, self._verb, self._without, chosen, typed)
        message = f"The form {quoted(self.button.text())} was not carried out."
        self._context.notices.post(_NOTICE, "warn", message, [("Back to it", back)])
        withdraw = partial(self._context.notices.clear, _NOTICE)
        self._context.session_changed.connect(withdraw, Qt.ConnectionType.SingleShotConnection)


def _reopen(
    context: WindowContext,
    session: Session,
    verb: str,
    without: Collection[str],
    chosen: Mapping[str, Any],
    typed: Mapping[str, str],
) -> None:
    page = FormPage(context, session, verb, chosen, without)
    for name, text in typed.items():
        page.editors[name].show_typed(text)
    page.fill({})
    page.open()


def show_form(
    context: WindowContext, verb: str, values: Mapping[str, Any] | None = None, without: Collection[str] = ()
) -> None:
    if context.session:
        (page := FormPage(context, context.session, verb, values, without)).open()
        # The keyboard passes over the names that are filled in.
        if ids := (values or {}).get("who"):
            announcing.announce(page, title_names(context.session.scene, ids))
