"""The row above the cards for what only some kinds of exchange have: a bonus, a Difficulty, the rolls needed."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.games.qags.hazards import LeaveFire
from tracker.model.fields import fields_of
from ui.context.session import Session
from ui.panels.base import CommandButton
from ui.panels.qags.draft import COMMANDS, OPTIONS, Draft
from ui.panels.qags.entries import NumberBox
from ui.widgets import Button, Label, row


class OptionRow(QWidget):
    kind_chosen = Signal(str)

    def __init__(self, session: Session, leaving: Callable[[], LeaveFire | str]) -> None:
        super().__init__()
        self.box, self._name = NumberBox("Option", "", 56), Label(role="muted")
        self.armored = QCheckBox("Armor counts")
        self._fires = {"put-out": Button("Put out", checkable=True), "expose": Button("In a fire", checkable=True)}
        self._leave = CommandButton(session, "Leave it", leaving)
        self.controls = (*self._fires.values(), self._leave, self.armored, self.box)
        self.setLayout(row(*self.controls[:-1], None, self._name, self.box, gap=6))
        for control in self.controls:
            control.setFixedHeight(28)
        self.box.setStyleSheet("QLineEdit { padding: 0 }")
        for kind, button in self._fires.items():
            button.clicked.connect(lambda _checked=False, kind=kind: self.kind_chosen.emit(kind))

    def show_options(self, draft: Draft) -> None:
        kind = draft.kind
        for each, button in self._fires.items():
            button.setVisible(kind in self._fires)
            button.setChecked(each == kind)
        self._leave.setVisible(kind in self._fires)
        self._leave.refresh()
        self.armored.setVisible(kind == "cfu")
        self.armored.setChecked(bool(draft.changes.get("armored")))
        field = fields_of(COMMANDS[kind])[OPTIONS[kind]]
        self._name.setText("Good rolls needed" if kind == "close" else field.label)
        self.box.setAccessibleName(self._name.text())
        self.box.setToolTip(field.about.help)
