"""One side of a High card fight: the main combatant, their card, the total, and their supporters."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.commands.roster import title_names
from tracker.games.highcard.marks import SIDE_MARKS
from tracker.games.highcard.state import Side, total
from tracker.games.highcard.tally import sum_of
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.panels.chip_menus import field_menu
from ui.panels.chips import CardChip, ChipRow, menu_under
from ui.panels.turn_card import FieldLine, card_chips, show_avatar
from ui.style import theme
from ui.widgets import (
    Avatar,
    Button,
    CardWidget,
    ChipWidget,
    FlowLayout,
    Label,
    NameLabel,
    clear_layout,
    column,
    plain_tip,
    row,
    scrolled,
)

_HEIGHT = 268
_MOST_BUTTONS = 60


def _own_chips(session: Session, who: Who) -> list[CardChip]:
    is_object = session.scene.sheet(who).object
    return [CardChip(Chip("object", "An object"), field_menu(session, who, "object"))] if is_object else []


class SideBox(DropZone):
    lead_chosen = Signal(int)
    withdrawn = Signal(int)

    def __init__(self, session: Session, place: int) -> None:
        super().__init__(session)
        self._mark = SIDE_MARKS[place]
        self._side: Side | None = None
        self._over = False
        self._supporters: list[tuple[Who, str]] = []
        self.setAccessibleName(self._mark.text)
        self.setFixedHeight(_HEIGHT)
        self.caption = ChipWidget(px=11)
        self.join = Button("Join", str(place + 1), "quiet")
        self.join.setFont(theme.font(12, True))
        self.join.setFixedSize(64, 26)
        self.join.setAccessibleName(f"Put the selection on this side: {self._mark.text}")
        self.join.setToolTip("Put those selected in the roster on this side")
        self.avatar, self.name = Avatar(), NameLabel(role="title")
        self.card = CardWidget(height=60)
        self.card.clicked.connect(self._change_card)
        self.total, self.sum = Label(role="big"), Label(role="muted", wrap=True)
        self.sum.setFont(theme.font(12))
        self.chips, self.order, self.note = ChipRow(), FieldLine(session, "order", "Must obey"), FieldLine(session)
        self.hint = Label("For supporters, drag them here, or select them and press Join.", "muted", wrap=True)
        self.hint.setFont(theme.font(12))
        self.buttons: dict[Who, Button] = {}
        crowd = QWidget()
        self._flow = FlowLayout(crowd, gap=3)
        area = scrolled(crowd)
        area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        middle = row(self.card, column(None, self.total, self.sum, None, gap=0))
        middle.setStretch(1, 1)
        top, who = row(self.caption, None, self.join, gap=0), row(self.avatar, self.name, None)
        layout = column(
            top, who, middle, self.chips, self.order, self.note, self.hint, area, margin=(8, 4, 2, 4), gap=3
        )
        layout.setStretchFactor(area, 1)
        self.setLayout(layout)

    def drop_label(self, ids: Sequence[Who]) -> str:
        scene, side = self._session.scene, None if self._over else self._side
        if side is None:
            helpers = f", with {counted(len(ids) - 1, 'supporter')}" * (len(ids) > 1)
            return f"{scene.name(ids[0])} {self._mark.text.lower()}{helpers}"
        joining = tuple(who for who in ids if who != side.main)
        verb = "supports" if len(joining) == 1 else "support"
        return f"{title_names(scene, joining)} {verb} {scene.name(side.main)}" if joining else ""

    def _change_card(self) -> None:
        if self._side:
            menu_under(self.card, field_menu(self._session, self._side.main, "card"))

    def show_side(self, side: Side | None, verdict: str = "") -> None:
        """`verdict` is what came of the fight for it, once that is known."""
        scene, mark, self._side, self._over = self._session.scene, self._mark, side, bool(verdict)
        self.caption.set_chip(mark.icon, verdict or mark.text, "muted" if verdict in ("Loses", "Draw") else mark.tone)
        self.set_outline(mark.tone if verdict == "Wins" else None if side else "muted", dashed=side is None)
        main = scene[side.main] if side else None
        who = side.main if side else None
        show_avatar(self.avatar, scene, who)
        self.name.setText(main.name if main else "Nobody yet")
        self.setAccessibleDescription(self.name.text())
        self.name.set_tone("plain" if main else "muted")
        card = (side.card or main.sheet.card) if side and main else None
        self.card.set_card(card.rank if card else None, card.suit if card else None, face_down=bool(main and not card))
        self.card.set_clickable(bool(main) and not verdict)
        self.card.setFocusPolicy(Qt.FocusPolicy.TabFocus if main and not verdict else Qt.FocusPolicy.NoFocus)
        if side and card:
            summed = replace(side, card=card, total=side.total or total(card, len(side.supporters)))
            self.total.setText(str(summed.total))
            self.sum.setText(sum_of(summed) if side.supporters else "Alone")
        elif side:
            self.total.setText(f"? + {len(side.supporters)}" if side.supporters else "?")
            self.sum.setText("The card is asked for at three")
        else:
            self.total.setText("")
            self.sum.setText("Click someone in the roster, or drop a group")
        self.total.setVisible(bool(side))
        self.chips.show_chips(card_chips(self._session, who, _own_chips))
        self.order.show_line(who, main.sheet.order if main else None)
        self.note.show_notes(who)
        self.hint.setVisible(side is not None and not side.supporters and not verdict)
        self._show_supporters([(who, scene.name(who)) for who in side.supporters] if side else [])

    def _show_supporters(self, supporters: list[tuple[Who, str]]) -> None:
        if supporters == self._supporters:
            return
        self._supporters, self.buttons = supporters, {}
        clear_layout(self._flow)
        for who, name in supporters[:_MOST_BUTTONS]:
            button = self.buttons[who] = Button(name)
            button.setFont(theme.font(12))
            button.setFixedSize(min(button.sizeHint().width() - 8, 200), 24)
            button.setToolTip(plain_tip(f"Click: {name} becomes the main combatant.\nRight-click: withdraw."))
            button.clicked.connect(partial(self._tell, self.lead_chosen, who))
            button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            button.customContextMenuRequested.connect(partial(self._tell, self.withdrawn, who))
            self._flow.addWidget(button)
        if len(supporters) > _MOST_BUTTONS:
            self._flow.addWidget(Label(f"and {len(supporters) - _MOST_BUTTONS} more", "muted"))

    def _tell(self, signal: SignalInstance, who: Who, _detail: object = None) -> None:
        signal.emit(who)
