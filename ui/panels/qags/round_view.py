"""The round as a list that goes round the table: each player, their opponents, and how far they have come."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.games.qags.pairings import players
from tracker.games.qags.round_list import RoundRow, round_rows
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.qags.player_line import DropOnOpponent, PlayerLine
from ui.style import theme
from ui.widgets import paint_box, paint_text, text_width

_PITCH, _GAP = 22, 2
_LINES_AT_720 = 5
_LINES_WITHOUT_PLAYERS = 3
_WIDEST_NAME = 110


class RoundView(QWidget):
    """Its height follows the number of players. More than fit take two columns, and beyond that, pages."""

    chosen = Signal(object)

    def __init__(self, session: Session, attack: DropOnOpponent) -> None:
        super().__init__()
        self._session, self._attack = session, attack
        self._scene: QagsScene | None = None
        self._rows: list[RoundRow] = []
        self._turns: dict[Who, str] = {}
        self._waiting: set[Who] = set()
        self._shape: object = None
        self._at = 0
        """The place of the row that was last "now". Its page stays until another is."""
        self.spare = 0
        """How many more lines there is room for. Each makes them a little taller too."""
        self._notes: Mapping[Who, str] = {}
        self.lines: list[PlayerLine] = []
        self.setAccessibleName("This round")

    def show_round(self, cast: Sequence[Who], waiting: Sequence[Sequence[Who]], notes: Mapping[Who, str]) -> None:
        """`cast` are in the exchange on the cards. `waiting` has the cast of each turn to come."""
        self._notes = notes
        scene = self._session.scene
        if scene is not self._scene:
            if not self._rows:
                # The hint may have to go.
                self.update()
            self._scene, self._rows = scene, round_rows(scene, self._session.fight.history)
        self._waiting = {who for turn in waiting for who in turn}
        listed, seats = {row.who for row in self._rows}, players(scene)

        def rows_of(ids: Sequence[Who]) -> list[Who]:
            return [who for who in ids if who in seats] or [who for who in ids if who in listed][:1]

        now = rows_of(cast)
        later = (who for turn in waiting for who in rows_of(turn) if who not in now)
        self._turns = dict.fromkeys(islice(later, 1), "next") | dict.fromkeys(now, "now")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        scene, rows = self._scene, self._rows
        if scene is not self._session.scene or scene is None:
            return
        most, pitch = _LINES_AT_720 + self.spare, _PITCH + 3 * self.spare
        across = 1 if len(rows) <= most else 2
        down = min(most, max(-(-len(rows) // across), 1 if players(scene) else _LINES_WITHOUT_PLAYERS))
        at = next((place for place, row in enumerate(rows) if self._turns.get(row.who) == "now"), self._at)
        at = self._at = at if at < len(rows) else 0
        shown = rows[at - at % (across * down) :][: across * down]
        while len(self.lines) < len(shown):
            self.lines.append(line := PlayerLine(self._session, self._attack, self))
            line.chosen.connect(self.chosen)
        measure = partial(text_width, font=theme.font(13, True))
        name_width = min(_WIDEST_NAME, max((measure(scene.name(row.who)) for row in shown), default=0))
        for line, row in zip(self.lines, shown, strict=False):
            done = scene.sheet(row.who).acted and row.who not in self._waiting
            line.show_row(row, self._turns.get(row.who, ""), done, name_width, self._notes.get(row.who, ""))
        if (shape := (len(shown), (self.width() + _GAP) // across, down, pitch)) != self._shape:
            self._shape = shape
            self._place_lines(*shape)
        if not rows:
            # Otherwise each line repaints itself, and only if it has changed.
            self.update()

    def _place_lines(self, count: int, width: int, down: int, pitch: int) -> None:
        self.setFixedHeight(down * pitch - _GAP)
        for place, line in enumerate(self.lines):
            line.setGeometry(place // down * width, place % down * pitch, width - _GAP, pitch - _GAP)
            line.setVisible(place < count)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._rows:
            with QPainter(self) as painter:
                t, hint = theme.tokens(), "Drag someone onto an opponent in the roster. Their fight is listed here."
                paint_box(painter, self.rect(), 6, None, t.border, dashed=True)
                paint_text(painter, self.rect(), hint, t.muted, theme.font(12), Qt.AlignmentFlag.AlignCenter)
