"""A verb's form as a page beside the fight."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.commands.roster import title_names
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.forms.command_form import CommandForm
from ui.forms.name_picks import NamePicks
from ui.forms.way_back import offer_the_way_back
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
        self._context, self._without = context, without
        self._ending = session.fight.encounter.ending
        self.rows.addStretch(1)
        self.setProperty("with_preview", len(self.editors) <= _MOST_ABOVE_THE_PREVIEW)
        NamePicks(self, session)
        self.done.connect(context.page_finished)
        session.changed.connect(self._close_at_the_finish)

    def open(self) -> None:
        self._context.show_page(self.button.text(), self)
        self._context.page_requested.connect(self._offer_the_way_back)

    def _close_at_the_finish(self) -> None:
        before, self._ending = self._ending, self._session.fight.encounter.ending
        if self._ending and not before and self.isVisible():
            self.done.emit()

    def _offer_the_way_back(self, _title: str, _page: QWidget) -> None:
        self._context.page_requested.disconnect(self._offer_the_way_back)
        offer_the_way_back(self, partial(_opened, self._context, self._session, self.verb, None, self._without))


def _opened(
    context: WindowContext, session: Session, verb: str, values: Mapping[str, Any] | None, without: Collection[str]
) -> FormPage:
    (page := FormPage(context, session, verb, values, without)).open()
    return page


def show_form(
    context: WindowContext, verb: str, values: Mapping[str, Any] | None = None, without: Collection[str] = ()
) -> FormPage | None:
    if context.session is None:
        return None
    page = _opened(context, context.session, verb, values, without)
    # The keyboard passes over the names that are filled in.
    if ids := (values or {}).get("who"):
        announcing.announce(page, title_names(context.session.scene, ids))
    return page
