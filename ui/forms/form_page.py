"""A verb's form as a page beside the fight."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import title_names
from tracker.text.sentences import quoted, shortened
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.forms.command_form import CommandForm, FormDraft
from ui.forms.name_picks import NamePicks
from ui.widgets import announcing

_MOST_ABOVE_THE_PREVIEW = 5
"""With more fields, the preview would push the form's button out of sight."""


class FormPage(CommandForm):
    """It closes when it has run, and when the fight is finished."""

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
        self._ending = session.fight.encounter.ending
        self.rows.addStretch(1)
        self.setProperty("with_preview", len(self.editors) <= _MOST_ABOVE_THE_PREVIEW)
        NamePicks(self, session)
        self.done.connect(context.page_finished)
        session.changed.connect(self._close_at_the_finish)

    def open(self) -> None:
        self._context.notices.clear(_notice(self._verb))
        self._context.show_page(self.button.text(), self)
        self._context.page_requested.connect(self._offer_the_way_back)

    def _close_at_the_finish(self) -> None:
        before, self._ending = self._ending, self._session.fight.encounter.ending
        if self._ending and not before and self.isVisible():
            self.done.emit()

    def _offer_the_way_back(self, _title: str, _page: QWidget) -> None:
        context, notice = self._context, _notice(self._verb)
        context.page_requested.disconnect(self._offer_the_way_back)
        if not self.is_typed_in():
            return
        draft = self.draft()
        names = f" for {shortened(typed, 40)}" if (typed := draft.typed.get("who")) else ""
        back = partial(_reopen, context, self._session, self._verb, self._without, draft)
        message = f"The form {quoted(self.button.text())}{names} was not carried out."
        context.notices.post(notice, "warn", message, [("Back to it", back)])
        context.session_changed.connect(partial(context.notices.clear, notice), Qt.ConnectionType.SingleShotConnection)


def _notice(verb: str) -> str:
    return f"replaced-form-{verb}"


def _reopen(context: WindowContext, session: Session, verb: str, without: Collection[str], draft: FormDraft) -> None:
    page = FormPage(context, session, verb, without=without)
    page.restore(draft)
    page.open()


def show_form(
    context: WindowContext, verb: str, values: Mapping[str, Any] | None = None, without: Collection[str] = ()
) -> None:
    if context.session:
        (page := FormPage(context, context.session, verb, values, without)).open()
        # The keyboard passes over the names that are filled in.
        if ids := (values or {}).get("who"):
            announcing.announce(page, title_names(context.session.scene, ids))
