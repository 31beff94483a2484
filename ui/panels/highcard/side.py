"""One side of a High card fight: the main combatant, their card, and their supporters."""

from functools import partial

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from tracker.games.highcard.commands import sum_of
from tracker.games.highcard.state import Side
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.style import theme
from ui.widgets import Avatar, Button, CardWidget, FlowLayout, Label, clear_layout, column, plain_tip, row, scrolled


class SideBox(DropZone):
    lead_chosen = Signal(int)
    withdrawn = Signal(int)

    def __init__(self, session: Session, role: str, key: str) -> None:
        super().__init__(session)
        self._role = role
        self._supporters: list[tuple[Who, str]] = []
        self.setAccessibleName(role)
        self.caption = Label(role, "caption")
        self.join = Button("", key, "quiet", "plus")
        self.join.setAccessibleName(f"Put the selection on this side: {role}")
        self.join.setToolTip("Put those selected in the roster on this side")
        self.avatar, self.name = Avatar(), Label(role="title")
        self.card = CardWidget(height=74)
        self.total, self.sum = Label(role="big"), Label(role="muted", wrap=True)
        self.buttons: dict[Who, Button] = {}
        crowd = QWidget()
        self._flow = FlowLayout(crowd, gap=4)
        area = scrolled(crowd)
        area.setFixedHeight(116)
        numbers = column(None, self.total, self.sum, None, gap=0)
        middle = row(self.card, numbers)
        middle.setStretch(1, 1)
        top = row(self.caption, None, self.join)
        self.setLayout(column(top, row(self.avatar, self.name, None), middle, area, margin=(12, 4, 8, 10), gap=5))

    def show_side(self, side: Side | None, verdict: str = "") -> None:
        """`verdict` is what came of the fight for it, once that is known."""
        scene = self._session.scene
        self.caption.setText(verdict or self._role)
        self.caption.set_tone("accent" if verdict == "Wins" else "muted")
        self.set_outline("accent" if verdict == "Wins" else None if side else "muted", dashed=side is None)
        main = scene[side.main] if side else None
        color = theme.team_color(scene.team_colors()[main.team]) if main else None
        self.avatar.set_avatar(main.name if main else "?", color)
        self.name.setText(main.name if main else "Nobody yet")
        self.name.set_tone("plain" if main else "muted")
        card = (side.card or main.sheet.card) if side and main else None
        self.card.set_card(card.rank if card else None, card.suit if card else None, face_down=bool(main and not card))
        helpers = len(side.supporters) if side else 0
        if side and side.total is not None:
            self.total.setText(str(side.total))
            self.sum.setText("Alone" if sum_of(side) == str(side.total) else sum_of(side))
        else:
            self.total.setText(f"+{helpers}" if helpers else "")
            usual = "Alone" if card else "The card is asked for at three"
            self.sum.setText(
                counted(helpers, "supporter") if helpers else usual if side else "Click someone, or drop a group"
            )
        self.total.setVisible(bool(self.total.text()))
        self._show_supporters([(who, scene.name(who)) for who in side.supporters] if side else [])

    def _show_supporters(self, supporters: list[tuple[Who, str]]) -> None:
        if supporters == self._supporters:
            return
        self._supporters, self.buttons = supporters, {}
        clear_layout(self._flow)
        for who, name in supporters:
            button = self.buttons[who] = Button(name)
            button.setFont(theme.font(12))
            button.setFixedHeight(26)
            button.setToolTip(plain_tip(f"Click: {name} becomes the main combatant.\nRight-click: withdraw."))
            button.clicked.connect(partial(self._tell, self.lead_chosen, who))
            button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            button.customContextMenuRequested.connect(partial(self._tell, self.withdrawn, who))
            self._flow.addWidget(button)

    def _tell(self, signal: SignalInstance, who: Who, _detail: object = None) -> None:
        signal.emit(who)
