"""The strip in which combatants are typed in, one after another."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import Add
from tracker.library.bestiary import has_bestiary
from tracker.library.typed_creatures import with_creature
from tracker.library.typed_fields import typed_edits
from tracker.scene.placement import find_team, side_team
from tracker.syntax.newcomer import read_newcomer
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.session import Session
from ui.roster.creatures import creatures_for
from ui.widgets import Button, ErrorLabel, column, row
from ui.widgets.entry import SECRET_KEY, TextBox
from ui.widgets.key_check_box import KeyCheckBox
from ui.widgets.suggestions import BoxSuggestions


class AddStrip(QWidget):
    """Enter adds, and leaves the strip ready for the next."""

    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        rules = session.rules
        self.name = TextBox("Name", "Name, or 4 gob" if has_bestiary(rules.id) else "Name, or 8 Thug")
        self.name.setToolTip('Add any field=value, such as alias=Beggar. Put a name such as "7 of 9" in quotes.')
        self.team = TextBox("Team", "Team")
        self.team.suggest(lambda: (team.name for team in session.scene.frame.teams))
        wanted = (each for place, each in enumerate(rules.columns) if not place or each.style == "health")
        # The grid's first field comes first, since others may follow from it, as QAGS's health does from Body.
        titles = {name: rules.fields[name].label for name in rules.main_fields[:1]} | {e.field: e.title for e in wanted}
        self.values = {name: TextBox(title, title) for name, title in titles.items() if rules.fields[name].settable}
        for entry in self.values.values():
            entry.setFixedWidth(72)
        self._boxes = {"team": self.team} | self.values
        self.error = ErrorLabel(parent=self)
        self.error.hide()
        BoxSuggestions(self.name, lambda typed: creatures_for(session, typed, self.team.text()), above=True)
        add, close = Button("Add", role="primary"), Button(role="quiet", icon="close")
        close.setAccessibleName("Stop adding")
        add.clicked.connect(self.submit)
        close.clicked.connect(self.finished)
        self.hidden = KeyCheckBox("Hidden", SECRET_KEY)
        for entry in (self.name, *self._boxes.values()):
            entry.secret_switch = self.hidden
        self.hidden.setToolTip("Players do not see them until you reveal them")
        # A click leaves the keyboard in the name.
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._team_is_hidden = self._ticked_by_hand = False
        self.hidden.clicked.connect(self._note_the_tick)
        self.finished.connect(self._forget_the_tick)
        self.team.textChanged.connect(self._tick_for_the_team)
        self.controls: list[QWidget] = [self.name, *self.values.values(), self.team, self.hidden, add, close]
        lines = row(self.name, *self.values.values(), gap=6), row(self.team, self.hidden, add, close, gap=6)
        self.setLayout(column(self.error, *lines, gap=4))
        self._scene = session.scene
        session.changed.connect(self._follow_team)
        session.changed.connect(self._tick_for_the_team)
        session.leaving_guards.append(self._not_added)

    def _not_added(self) -> str:
        typed = self.name.text().strip() if self.isVisible() else ""
        return typed and f"{quoted(typed)} is typed in the Add box, but not added."

    def _note_the_tick(self, ticked: bool) -> None:
        self._ticked_by_hand = ticked

    def _forget_the_tick(self) -> None:
        self._ticked_by_hand = False
        self.hidden.setChecked(self._team_is_hidden)

    def _tick_for_the_team(self) -> None:
        if self.isHidden():
            return
        from tracker.library.among_disguises import hidden_team_meant

        if (hidden := bool(hidden_team_meant(self._session.scene, self.team.text()))) != self._team_is_hidden:
            self._team_is_hidden = hidden
            self.hidden.setChecked(hidden or self._ticked_by_hand)

    def _follow_team(self) -> None:
        """A team that is renamed or merged would be founded anew under its old name, which is still in the box."""
        before, self._scene = self._scene, self._session.scene
        old = find_team(before, self.team.text().strip() or None)
        if old and old.name and find_team(self._scene, old.name) is None:
            stayed = (self._scene[each.id] for each in before if each.team == old.name and each.id in self._scene)
            if (member := next(stayed, None)) is not None:
                self.team.setText(member.team or "")

    def open(self, team: str | None) -> None:
        scene = self._session.scene
        manned = {each.team for each in scene}
        unmanned = next((each.name for each in scene.frame.teams if each.name not in manned), None)
        heroes = [each.name for each in scene.frame.teams if each.players]
        foes = side_team(scene, players=False) if heroes else None
        if foes and team in heroes and self._session.fight.history.has_exchange:
            # In a fight, a selected hero is only the last one who was clicked.
            team = foes.name
        self.team.setText(team or self.team.text() or unmanned or (foes and foes.name) or "")
        self.team.setCursorPosition(0)
        self._tick_for_the_team()
        self.name.setFocus()

    def _command(self) -> Add:
        scene = self._session.scene
        if self.name.text().strip().isdecimal() and self._session.fight.history.has_exchange:
            raise Refusal("For a die, press Esc and type it again. For a name, put the number in quotes.", "name")
        add = read_newcomer(self.name.text(), self._session.rules, scene)
        ticked = self.hidden.isChecked()
        given: dict[str, Any] = {"hidden": ticked} if ticked or self._team_is_hidden else {}
        for key, entry in self._boxes.items():
            if entry.text():
                given |= typed_edits(scene.rules.fields[key], entry.text(), scene)
        return Add(add.name, add.count, given | add.fields)

    def submit(self) -> None:
        try:
            refusal = self._session.attempt(with_creature(self._command(), self.name.text(), self._session.scene))
        except Refusal as error:
            refusal = error
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)
        if refusal is None:
            for entry in (self.name, *self.values.values()):
                entry.clear()
        at_fault = self._boxes.get(refusal.field or "" if refusal else "", self.name)
        for entry in (self.name, *self._boxes.values()):
            entry.set_invalid(refusal is not None and entry is at_fault)
        at_fault.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)
