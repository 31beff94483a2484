"""The buttons under the cards."""

from PySide6.QtWidgets import QWidget

from tracker.text.refusal import Forbidden, Refusal
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.modes import RESOLVE
from ui.widgets import Button, row

_LONGEST_NAME = 6


class RollButtons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.main = Button("Resolve the exchange", "Enter", "primary")
        self.all, self.roll, self.skip = Button("Roll all", "T"), Button("Roll it", "R"), Button("Skip", "N")
        self.all.setToolTip(
            "Resolve each of this combatant's exchanges, and let the app roll every die that is not typed"
        )
        self.roll.setToolTip("Resolve it, and let the app roll every die that is not typed")
        self.skip.setToolTip("Put this off until the others have had their turn")
        self.pair = Button("Pair all", "V")
        self.pair.setToolTip("Give everyone who has no plan an opponent, spread evenly")
        layout = row(self.main, self.all, self.roll, self.pair, self.skip, gap=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.pair.hide()

    def offer_pairing(self, offered: bool, obstacle: str) -> None:
        """It takes the place of Roll it, which has nothing to roll until there is a pair."""
        self.pair.set_reason(obstacle)
        self.roll.setVisible(not offered)
        self.pair.setVisible(offered)

    def show_state(self, refusal: Refusal | None, together: int, waiting: int) -> None:
        """`together` exchanges share one combatant with this one, itself included, and `waiting` turns are left."""
        for button in (self.main, self.all, self.roll):
            button.set_reason(refusal.message if refusal else None, isinstance(refusal, Forbidden))
        self.all.setText(f"Roll all {together}")
        self.all.setVisible(together > 1)
        self.skip.set_reason(None if waiting else "Nobody is waiting this round.")

    def name_main(self, board: ExchangeBoard) -> None:
        """Say what Enter does."""
        awaited = [card for card in (board.left, board.right) if card.die.waiting and card.die in board.dice]
        if board.draft.gang and not board.typed_dice():
            self.main.setText("Line up the gang")
        elif awaited and not self.main.reason:
            typed = [card for card in awaited if board.must_be_typed(card.die)]
            name = (typed or awaited)[0].name.text()
            fits = len(name) <= _LONGEST_NAME * (1 if self.all.isVisibleTo(self) else 2)
            if typed:
                self.main.setText(f"Type {name}'s die" if fits else "Type the die")
            else:
                self.main.setText(f"Ask {name}'s phone" if fits else "Ask the phone")
        else:
            self.main.setText(RESOLVE[board.draft.kind] if self.all.isHidden() else "Resolve")
