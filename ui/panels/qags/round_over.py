"""What stands in place of the cards once nobody has a turn left, or all who have are skipped."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy

from tracker.model.records import Who
from ui.context.actions import key_hint
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.panels.qags.board import ExchangeBoard
from ui.widgets import CENTER, Button, Label, column, row


class RoundOverCard(DropZone):
    """Its button is well away from Resolve, so that one click too many ends no round."""

    def __init__(self, session: Session, board: ExchangeBoard) -> None:
        super().__init__(session)
        self._board = board
        self.dropped.connect(partial(board.placed.emit, False))
        self.title, self.hint = Label(role="title"), Label(role="muted")
        self.end = Button("End round", key_hint("Ctrl+Return"), "primary")
        for label in (self.title, self.hint):
            label.setAlignment(CENTER)
        self.setLayout(column(None, self.title, row(None, self.end, None), self.hint, None, margin=8, gap=10))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def tell(self, skipped: bool, obstacle: str) -> None:
        self.title.setText("Only those you skipped are left" if skipped else "Nobody has a turn left")
        more = "Skip goes back to them." if skipped else "For one more exchange, click someone in the roster."
        self.hint.setText("Answer the question below first." if obstacle else more)
        self.end.set_reason(obstacle)
        self.setAccessibleName(self.title.text())

    def drop_label(self, ids: Sequence[Who]) -> str:
        return self._board.describe_drop(False, ids)


class RoundOver:
    """The board is only hidden, since emptying its cards and filling them again would slow two steps of each round."""

    def __init__(self, session: Session, board: ExchangeBoard, end_round: Callable[[], None]) -> None:
        self._session, self._board, self._end_round = session, board, end_round
        self.place = QGridLayout()
        self.place.addWidget(board, 0, 0)
        keeping_room = board.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        board.setSizePolicy(keeping_room)

    @cached_property
    def card(self) -> RoundOverCard:
        card = RoundOverCard(self._session, self._board)
        card.hide()
        card.end.clicked.connect(self._end_round)
        card.end.blocked.connect(self._end_round)
        self.place.addWidget(card, 0, 0)
        return card

    def show_if(self, over: bool, skipped: bool, obstacle: str) -> None:
        """`obstacle` is what an open question says against it."""
        if over:
            self.card.tell(skipped, obstacle)
        if over == self._board.isHidden():
            return
        going, coming = (self._board, self.card) if over else (self.card, self._board)
        if going.isAncestorOf(going.window().focusWidget() or coming):
            self._board.done_typing.emit()
        going.hide()
        coming.show()
