"""The More menu, and the forms of the rarer verbs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from tracker.games.qags import RULES
from tracker.model.records import Who
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.forms.name_picks import NamePicks
from ui.panels.chips import add_choice
from ui.panels.qags.draft import Kind
from ui.panels.qags.modes import KIND_KEYS
from ui.widgets import Button, Label, clear_layout, column, row

_RARE = ("afflict", "cure", "damage", "heal", "treat", "hour", "kill", "flee", "yum-yums", "pair-off", "unpair")


def fill_more(
    set_kind: Callable[[Kind], None], swap: Callable[[], None], open_form: Callable[[str], None], menu: QMenu
) -> None:
    for key in "klug":
        add_choice(menu, f"{RULES.verb_title(KIND_KEYS[key])}\t{key.upper()}", partial(set_kind, KIND_KEYS[key]))
    add_choice(menu, "The other one starts it\tX", swap)
    menu.addSeparator()
    for verb in _RARE:
        add_choice(menu, f"{RULES.verb_title(verb)}…", partial(open_form, verb))


class RarePage(QWidget):
    """A plain form in place of the cards."""

    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form: CommandForm | None = None
        self.title, back = Label(role="title"), Button("Back", "Esc", "quiet")
        back.clicked.connect(self.closed)
        self._holder = column()
        self.setLayout(column(row(self.title, None, back), self._holder))

    def open(self, verb: str, who: tuple[Who, ...]) -> CommandForm:
        command = self._session.rules.verbs[verb]
        self.form = CommandForm(self._session, command, {"who": who} if "who" in command.__struct_fields__ else {})
        NamePicks(self.form, self._session)
        self.form.done.connect(self.closed)
        self.setFocusProxy(self.form)
        self.title.setText(RULES.verb_title(verb))
        clear_layout(self._holder)
        self._holder.addWidget(self.form)
        return self.form
