"""The page on which the order of action is sorted, and declarations are typed."""

from functools import partial

from PySide6.QtGui import (
    QShowEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QWidget,
)

from tracker.games.qags.pairings import order_of_action
from tracker.games.qags.plans import Acted, Declare, Sort, Unpair
from tracker.games.qags.views import engagements
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.base import CommandButton
from ui.panels.qags.entries import NumberBox, PanelBox
from ui.panels.qags.order_list import OrderList, OrderRow
from ui.widgets import Button, ErrorLabel, column, row


class OrderPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.list = OrderList(session)
        self.list.current_changed.connect(self._show_declaration)
        self.text, self.rounds = PanelBox("Declaration"), NumberBox("Rounds that it takes", "Rounds", 72)
        self.ranged = QCheckBox("Ranged")
        self.ranged.setToolTip("A ranged attack comes first by default")
        self.ranged.clicked.connect(self._declare)
        for box in (self.text, self.rounds):
            box.entered.connect(self._declare)
        self.error = ErrorLabel(parent=self)
        self.error.hide()
        self.tick = CommandButton(session, "Tick", self._ticking, "T")
        self.unpair = CommandButton(session, "Unpair", self._unpairing)
        sorts = []
        for text, command in (("Ranged first", Sort("ranged")), ("Nerve", Sort("nerve")), ("Body", Sort("body"))):
            sorts.append(button := Button(text, icon="order" if command.by == "ranged" else None))
            button.setAccessibleName(f"Sort by {command.by}")
            button.setToolTip(button.accessibleName())
            button.clicked.connect(partial(self._sort, command))
        declare = Button("Declare", "D")
        declare.clicked.connect(self.text.setFocus)
        declaring = row(declare, self.text, self.rounds, self.ranged, gap=6)
        self.setLayout(
            column(row(*sorts, None, self.tick, self.unpair, gap=4), self.list, declaring, self.error, gap=6)
        )
        self.setFocusProxy(self.list)
        session.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _sort(self, command: Sort, _checked: bool = False) -> None:
        self._session.do(command)

    def _chosen(self) -> Who | None:
        return self.list.current if self.list.current in self._session.scene else None

    def _ticking(self) -> Command | str:
        who = self._chosen()
        return "Choose someone first." if who is None else Acted((who,), not self._session.scene.sheet(who).started)

    def _unpairing(self) -> Command | str:
        who = self._chosen()
        return "Choose someone first." if who is None else Unpair((who,))

    def _declare(self) -> None:
        who, scene, fields = self._chosen(), self._session.scene, fields_of(Declare)
        if who is None:
            return
        try:
            text = read_cell(fields["text"], self.text.text(), scene) or ("Shoots" if self.ranged.isChecked() else None)
            rounds = read_cell(fields["rounds"], self.rounds.text().strip() or "1", scene)
            refusal = self._session.attempt(Declare((who,), text, rounds, self.ranged.isChecked()))
        except Refusal as error:
            refusal = error
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)
        if refusal is None:
            # On to the next, so that going round the table is type, Enter, type, Enter.
            if self.text.hasFocus() or self.rounds.hasFocus():
                self.list.go_to_row(self.list.row + 1)
                self.text.setFocus()
            self._show_declaration()

    def _show_declaration(self) -> None:
        who = self._chosen()
        sheet = None if who is None else self._session.scene.sheet(who)
        self.text.setPlaceholderText("" if who is None else f"What {self._session.scene.name(who)} declares")
        self.text.setText(sheet.declaration or "" if sheet else "")
        self.text.selectAll()
        self.rounds.setText(str(sheet.declared_rounds) if sheet and sheet.declared_rounds > 1 else "")
        self.ranged.setChecked(bool(sheet and sheet.declared_ranged))
        self.tick.setText("Untick" if sheet and sheet.started else "Tick")
        self.tick.refresh()
        self.unpair.refresh()

    def _refresh(self) -> None:
        if self.isHidden():
            return
        scene = self._session.scene
        colors, notes = scene.team_colors(), engagements(scene)
        places = []
        for who in order_of_action(scene):
            each, sheet = scene[who], scene.sheet(who)
            takes = f" ({counted(sheet.declared_rounds, 'round')})" if sheet.declared_rounds > 1 else ""
            doing = (
                sheet.declaration and f"“{sheet.declaration}”{takes}",
                notes.get(who),
                sheet.helpless and sheet.status,
            )
            if not sheet.is_out:
                places.append(OrderRow(who, each.name, colors[each.team], sheet.acted, " · ".join(filter(None, doing))))
        self.list.show_places(places)
        if not (self.text.isModified() or self.rounds.isModified()):
            self._show_declaration()
