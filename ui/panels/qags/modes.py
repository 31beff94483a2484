"""The kinds of exchange with their keys."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.games.qags import RULES
from ui.panels.qags.draft import Kind
from ui.style import theme
from ui.widgets import Button, row

RESOLVE: dict[Kind, str] = {
    "melee": "Resolve the exchange",
    "shoot": "Resolve the shot",
    "area": "Resolve the area attack",
    "put-out": "Fight the flames",
    "expose": "Roll against the fire",
    "close": "Close in",
    "cfu": "Roll against the Cruel Forces",
    "first": "Settle who goes first",
    "check": "Resolve the roll",
}
KIND_KEYS: dict[str, Kind] = {
    **{"h": "melee", "s": "shoot", "a": "area", "f": "put-out"},
    **{"k": "check", "l": "close", "u": "cfu", "g": "first"},
}
KEYS = (
    ("H, S, A", "Hand to hand, shoot, area attack"),
    ("F", "Fire: put it out; again for standing in one"),
    ("K, L, U, G", "A plain roll, close on a shooter, the Cruel Forces, who goes first"),
    ("0 to 9", "Type the next die"),
    ("Enter", "Go on to the next die, and after the last one resolve"),
    ("R", "Resolve, and let the app roll every die that is not typed"),
    ("T", "The same for each exchange of whoever is outnumbered"),
    ("V", "Give everyone who has no plan an opponent"),
    ("J", "Use the Word that the card offers; with Shift, for the right card"),
    ("N, Esc", "Put this turn off until the others have had theirs; go back to the first"),
    ("X", "The other one starts the exchange"),
    ("W, E, D, P", "Another Word, another weapon, a modifier, point-blank; with Shift, for the right card"),
    ("I", "The left card's weapon sets alight, or no longer does"),
    ("B", "The bonus, the Difficulty, or the rolls needed to close in"),
    ("O", "The order of action. There, D declares, T ticks, and Ctrl+Up or Down moves"),
    ("M", "More: afflictions, treatment, Yum Yums and the rest"),
)


class ModeBar(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        texts = {"h": "Melee", "s": "Shoot", "a": "Area", "f": "Fire"}
        self.buttons = {KIND_KEYS[key]: Button(text, key.upper(), checkable=True) for key, text in texts.items()}
        for kind, button in self.buttons.items():
            button.clicked.connect(partial(self._choose, kind))
            button.setToolTip(RULES.verb_title(kind))
        self.order, self.more = Button("Order", "O", checkable=True), Button("More", "M", checkable=True)
        self.order.setToolTip("The order of action, and declarations")
        layout = row(*self.buttons.values(), self.order, self.more, gap=4)
        for place, button in enumerate((*self.buttons.values(), self.order, self.more)):
            # Each gives up padding in step with its width, so that all keep their key in sight.
            button.setFont(theme.font(13, True))
            button.setFixedHeight(28)
            layout.setStretch(place, button.sizeHint().width() - 12)
            button.setMinimumWidth(28)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(layout)
        self._mode = ""
        self.more.clicked.connect(self._restore)

    def _choose(self, kind: Kind, _checked: bool = False) -> None:
        self.chosen.emit(kind)

    def _restore(self) -> None:
        self.show_mode(self._mode)

    def show_mode(self, mode: str) -> None:
        """A kind of exchange, "order", or "more"."""
        self._mode = mode
        shown = "put-out" if mode == "expose" else mode
        for kind, button in self.buttons.items():
            button.setChecked(kind == shown)
        self.order.setChecked(shown == "order")
        self.more.setChecked(shown != "order" and shown not in self.buttons)
