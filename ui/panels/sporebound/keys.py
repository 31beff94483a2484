"""The board's keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tracker.model.cards import BARE_RANKS, Card
from ui.widgets.button import is_enter

KEYS = (
    ("A, 2 to 9, 0 or T, J, Q, K", "Set the card, and move on"),
    ("C, D, H, S", "Straight after a rank: its suit, if you want to give it"),
    ("E", "Set an empty hand"),
    ("D", "Deal for the rest of the team; R deals for one"),
    ("Backspace", "Take a card back"),
    ("B", "Arbitration, between rounds"),
    ("A, D, G, I", "Attack, Defend, Germ, Interact; then a digit, a click, or the start of a name and Enter"),
    ("E, R, X, P", "Escape, Refresh, Emergency Refresh, Pass"),
    ("C", "Correct the card under the cursor"),
    ("Z", "Put the selected in a Zone"),
    ("M", "More: hazards, falls, goals and the like"),
    ("Arrows", "Move the cursor, or the choice"),
    ("Enter", "Attack the usual target, or take the marked choice; reveal or end the round once nobody is awaited"),
    ("Esc", "Back"),
)

# 1 is no Ace, so that someone who types "10" gets a ten.
RANK_KEYS = {str(card): card for card in BARE_RANKS} | dict.fromkeys("T0", Card("10"))
ARROWS = ("Left", "Right", "Up", "Down")

_NAMES = {getattr(Qt.Key, f"Key_{name}").value: name for name in (*ARROWS, "Backspace")}
_NAMES[Qt.Key.Key_Escape.value] = "Esc"
_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


def key_name(event: QKeyEvent) -> str:
    """As the buttons show it. Empty for a chord, and for a held key, which would set a card for everyone."""
    name = "Enter" if is_enter(event) else _NAMES.get(event.key()) or event.text().upper()
    return "" if event.modifiers() & _CHORD or (event.isAutoRepeat() and name not in ARROWS) else name
