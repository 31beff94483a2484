"""The rarer verbs, whose forms open in the board's place."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.games.sporebound import storyteller, surroundings
from tracker.games.sporebound.arbitration import Goal
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.command import Command
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.forms.name_picks import NamePicks
from ui.panels.sporebound.forms import BoardForm
from ui.widgets import Button, Label, column, row, scrolled
from ui.widgets.keeps_enter import KeepsEnter

RARE_VERBS: dict[str, type[Command]] = {
    "Hazard": surroundings.Hazard,
    "Fall": surroundings.Fall,
    "Damage": storyteller.Damage,
    "Heal": storyteller.Heal,
    "Kill": storyteller.Kill,
    "Put down": storyteller.PutDown,
    "Cancel an escape": storyteller.CancelEscape,
    "Learn a Germ": storyteller.Learn,
    "Change an Anchor": storyteller.Anchor,
    "Team goal": Goal,
    "New Zone": surroundings.PutInZone,
}


def plain_form(session: Session, command: type[Command], ids: tuple[Who, ...]) -> CommandForm:
    """The command's form, already about `ids`."""
    fields = fields_of(command)
    values: dict[str, Any] = {}
    if ids and "who" in fields and fields["who"].required:
        values["who"] = ids if fields["who"].many else ids[0]
    if ids and "team" in fields:
        team = session.scene.team_of(ids[0])
        values = {"team": team.name, "text": team.goal}
    NamePicks(form := CommandForm(session, command, values), session)
    return form


class Pages(QWidget):
    """Shows the board, or a form in its place."""

    changed = Signal()
    """A form has opened or closed, or holds something else."""
    closing = Signal()

    def __init__(self, board: QWidget) -> None:
        super().__init__()
        self.form: BoardForm | CommandForm | None = None
        self._board = board
        self._page: QWidget | None = None
        self.title = ""
        self._layout = column(board)
        self.setLayout(self._layout)

    def open_form(self, title: str, form: BoardForm | CommandForm) -> None:
        self.close_form()
        self.title = title
        back = Button("Back", "Esc", "quiet")
        back.clicked.connect(self.close_form)
        form.done.connect(self.close_form)
        if isinstance(form, BoardForm):
            form.changed.connect(self.changed)
        holder, page = QWidget(), KeepsEnter()
        holder.setLayout(column(form, None))
        page.setLayout(column(row(Label(title, "title"), None, back), scrolled(holder), gap=4))
        self.form, self._page = form, page
        self._board.hide()
        self._layout.addWidget(page)
        page.show()
        form.setFocus()
        self.changed.emit()

    def close_if_outdated(self) -> None:
        if isinstance(self.form, BoardForm) and self.form.is_outdated():
            self.close_form()

    def close_form(self) -> None:
        page, self._page, self.form = self._page, None, None
        if page:
            self.closing.emit()
            page.hide()
            page.deleteLater()
            self._board.show()
            self.changed.emit()
