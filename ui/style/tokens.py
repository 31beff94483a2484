"""The colors of the dark and the light theme."""

from msgspec import Struct
from PySide6.QtGui import QColor


class Tokens(Struct, frozen=True, eq=False):
    """One theme's colours. They are shared, so copy one before changing it (see `faded`)."""

    dark: bool
    window: QColor
    panel: QColor
    raised: QColor
    hover: QColor
    field: QColor
    border: QColor
    outline: QColor  # the edge of a small control, which must stand out more than a border
    track: QColor  # the empty part of a bar
    text: QColor
    muted: QColor
    accent: QColor  # a fill; for text and thin lines use accent_text
    accent_hover: QColor
    accent_text: QColor
    on_accent: QColor
    good: QColor
    warn: QColor
    bad: QColor
    fire: QColor
    guard: QColor
    teams: tuple[QColor, ...]
    bars: tuple[QColor, ...]  # healthy, hurt, failing: fills can be brighter than text
    card_face: QColor
    card_edge: QColor
    card_red: QColor
    card_black: QColor
    card_back: QColor


def _tokens(dark: bool, teams: str, bars: str, **colors: str) -> Tokens:
    singles = {name: QColor(value) for name, value in colors.items()}
    return Tokens(dark=dark, teams=tuple(map(QColor, teams.split())), bars=tuple(map(QColor, bars.split())), **singles)


DARK = _tokens(
    dark=True,
    window="#14161b",
    panel="#1d2028",
    raised="#272b35",
    hover="#313642",
    field="#14161b",
    border="#363b48",
    outline="#7d8596",
    track="#353a47",
    text="#eceef3",
    muted="#a2aaba",
    accent="#f3b545",
    accent_hover="#f8c667",
    accent_text="#f3b545",
    on_accent="#1a1408",
    good="#5fd497",
    warn="#f2b84b",
    bad="#ff808b",
    fire="#ff9a4d",
    guard="#72d3e6",
    teams="#6cb2ff #ff7d88 #7fd88a #c7a2ff #f0c674 #5ed6cf",
    bars="#5fd497 #f2b84b #ff808b",
    card_face="#f7f5ef",
    card_edge="#cfcbbf",
    card_red="#c62838",
    card_black="#1a1c22",
    card_back="#35508f",
)
LIGHT = _tokens(
    dark=False,
    window="#e6e8ee",
    panel="#ffffff",
    raised="#f1f3f7",
    hover="#e2e5ec",
    field="#ffffff",
    border="#ced3dd",
    outline="#7a8293",
    track="#d8dce5",
    text="#1a1d25",
    muted="#535b6b",
    accent="#f3b545",
    accent_hover="#eaa62a",
    accent_text="#855200",
    on_accent="#1a1408",
    good="#0c6a3f",
    warn="#825400",
    bad="#b01e32",
    fire="#a03e00",
    guard="#08647a",
    teams="#175cb8 #b4233c #216c2b #7040c0 #7d5700 #066a66",
    bars="#1a9a5e #cc8000 #dc3a4e",
    card_face="#fffefa",
    card_edge="#aeb2bc",
    card_red="#c62838",
    card_black="#1a1c22",
    card_back="#35508f",
)
