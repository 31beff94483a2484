"""The strip in which combatants are typed in, one after another."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import Add
from tracker.model.records import to_plain
from tracker.scene.field_text import read_cell
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.tokens import quote
from ui.context.session import Session
from ui.widgets import Button, Label, column, row
from ui.widgets.entry import TextBox

_TYPED = re.compile(r"(?:(?P<count>[1-9][0-9]*)[x×]? +(?=\S))?(?P<name>.*?)(?P<fields> +[^\W\d][\w-]*=.*)?")


class AddStrip(QWidget):
    """Enter adds, and leaves the strip ready for the next."""

    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        rules = session.rules
        self.name = TextBox("Name", "Name, or 8 Thug")
        self.name.setToolTip('Add any field=value. Put a name such as "7 of 9" in quotes.')
        self.team = TextBox("Team", "Team")
        self.team.suggest(lambda: (team.name for team in session.scene.frame.teams))
        self.team.setFixedWidth(116)
        columns = [each for each in rules.columns[:1] if rules.fields[each.field].settable]
        self.values = {each.field: TextBox(each.title, each.title) for each in columns}
        for entry in self.values.values():
            entry.setFixedWidth(72)
        self.error = Label(role="error", wrap=True, parent=self)
        self.error.hide()
        add, close = Button("Add", role="primary"), Button(role="quiet", icon="close")
        close.setAccessibleName("Stop adding")
        add.clicked.connect(self.submit)
        close.clicked.connect(self.finished)
        self.controls: list[QWidget] = [self.name, *self.values.values(), self.team, add, close]
        self.setLayout(column(self.error, row(*self.controls, gap=6), gap=4))

    def open(self, team: str | None) -> None:
        self.team.setText(team or self.team.text())
        self.name.setFocus()

    def _command(self) -> Add:
        scene = self._session.scene
        typed = _TYPED.fullmatch(self.name.text().strip())
        if typed is None or not typed["name"]:
            raise Refusal("Type a name, or a number and a name, as in 8 Thug.")
        count = f" count={typed['count']}" if typed["count"] else ""
        name = typed["name"] if re.fullmatch(r'"[^"]+"', typed["name"]) else quote(typed["name"])
        add = parser.parse(f"add {name}{count}{typed['fields'] or ''}", self._session.rules, scene)
        assert isinstance(add, Add)
        texts = {"team": self.team.text()} | {field: entry.text() for field, entry in self.values.items()}
        given = {key: to_plain(read_cell(scene.rules.fields[key], text, scene)) for key, text in texts.items() if text}
        return Add(add.name, add.count, given | add.fields)

    def submit(self) -> None:
        try:
            refusal = self._session.attempt(self._command())
        except Refusal as error:
            refusal = error
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)
        if refusal is None:
            for entry in (self.name, *self.values.values()):
                entry.clear()
        self.values.get(refusal.field or "" if refusal else "", self.name).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)
