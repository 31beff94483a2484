"""The card of any number of targets."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.games.qags.acting import types_die
from tracker.games.qags.rolls import RollSide
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.chips import ChipButton
from ui.panels.qags.cards import HEIGHT, ExchangeCard, minus
from ui.panels.qags.entries import DieBox
from ui.style import theme
from ui.widgets import RIGHT, Label, NameLabel, column, plain_tip, row, scrolled
from ui.widgets.tab_order import tab_through

_ROW = 19
_ROWS_IN_SIGHT = 8
_HEADING = 32


class CrowdRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.who: Who | None = None
        self.focus = ChipButton()
        self.focus.setCheckable(True)
        self.focus.setFixedHeight(_ROW)
        self.name, self.number = NameLabel(), Label(role="strong")
        self.name.setFont(theme.font(13))
        self.number.setAlignment(RIGHT)
        self.number.setFixedWidth(20)
        self.die = DieBox(14)
        self.die.setFixedSize(60, _ROW)
        layout = row(self.name, self.focus, self.number, self.die, gap=3)
        layout.setStretch(0, 1)
        self.setLayout(layout)


class CrowdCard(ExchangeCard):
    """The targets of an area attack, a fire or the Cruel Forces, each with their own Number and die."""

    focus_chosen = Signal(object)
    die_added = Signal(DieBox)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Targets")
        self.rows: list[CrowdRow] = []
        self.hint = Label("Click them in the roster, or drop a group here.", "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._list = column(self.hint, None, gap=1)
        holder = QWidget()
        holder.setLayout(self._list)
        self.area = scrolled(holder)
        self.area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.name.setText("No targets yet")
        self.name.set_tone("muted")
        head = row(self.name, self.word, self.mod, self.choose, gap=2)
        head.setStretch(0, 1)
        head.setStretch(1, 1)
        layout = column(head, self.area, self.error, margin=(8, 4, 4, 4), gap=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def dice(self) -> list[DieBox]:
        return [each.die for each in self.rows[: len(self.people)]]

    def _grow(self) -> None:
        line = CrowdRow()
        line.focus.clicked.connect(partial(self._focus_clicked, line))
        self._list.insertWidget(len(self.rows) + 1, line)
        tab_through(self.rows[-1].die if self.rows else self.choose, line.focus, line.die)
        self.rows.append(line)
        self.die_added.emit(line.die)

    def _focus_clicked(self, line: CrowdRow, checked: bool = False) -> None:
        self.focus_chosen.emit(line.who if line.focus.isChecked() else None)

    def show_crowd(self, sides: Sequence[RollSide], word: str, focus: Who | None, focusable: bool) -> None:
        scene = self.scene
        typed = {line.who: line.die.text() for line in self.rows[: len(self.people)]}
        self.people = [side.who for side in sides if side.who is not None]
        self.name.setVisible(not sides)
        self.set_outline(None if sides else "muted", dashed=True)
        self.word.show_value(word)
        for widget in (self.word, self.mod):
            widget.setVisible(bool(sides))
        self.hint.setVisible(not sides)
        self.setMinimumHeight(max(HEIGHT, _HEADING + min(len(sides), _ROWS_IN_SIGHT) * (_ROW + 1)))
        while len(self.rows) < len(sides):
            self._grow()
        for place, line in enumerate(self.rows):
            line.setVisible(place < len(sides))
            if place >= len(sides):
                line.die.assign(None, "nobody", wanted=False, rolls=False)
                continue
            side, who = sides[place], self.people[place]
            name, moved = scene.name(who), who != line.who
            line.who = who
            line.name.setText(name)
            line.number.setText("–" if side.helpless else minus(side.number))
            line.number.set_tone("warn" if who == focus else "plain")
            line.number.setToolTip(plain_tip(side.sum))
            line.focus.setVisible(focusable)
            line.focus.setChecked(who == focus)
            line.focus.set_chip(Chip("", "Focus", "muted", f"Focus on {name}, who then dodges at −3"))
            line.die.assign(who, name, types_die(scene, who), not side.helpless, who)
            if moved and not side.helpless:
                line.die.setText(typed.get(who, ""))
