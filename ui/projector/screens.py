"""Which screen is the players'. Screens are known by name, since a `QScreen` dies with its plug."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

SMALLEST_WIDTH = 320
# A window's frame is not known until it is shown.
_FRAME, _TITLE_BAR = 10, 44


def other_screens(window: QWidget) -> list[str]:
    """All but the one that the GM's window is on, and any that mirrors it."""
    own = window.screen().geometry()
    return [each.name() for each in QGuiApplication.screens() if not each.geometry().intersects(own)]


def lies_over(window: QWidget, other: QWidget) -> bool:
    """Wayland does not tell a window where it is, so there only the screens' own geometry can be followed."""
    known = not QGuiApplication.platformName().startswith("wayland")
    return known and window.geometry().contains(other.geometry().center())


def place_beside(window: QWidget) -> QRect | None:
    """The largest place for an ordinary window on the screen of the GM's, clear of that one. None if there is none."""
    room, taken = window.screen().availableGeometry(), window.frameGeometry()
    strips = [QRect(room) for _ in range(4)]
    strips[0].setLeft(max(room.left(), taken.right() + 1))
    strips[1].setRight(min(room.right(), taken.left() - 1))
    strips[2].setTop(max(room.top(), taken.bottom() + 1))
    strips[3].setBottom(min(room.bottom(), taken.top() - 1))
    places = (_fitted(strip.adjusted(_FRAME, _TITLE_BAR, -_FRAME, -_FRAME)) for strip in strips)
    best = max(places, key=QRect.width)
    return best if best.width() >= SMALLEST_WIDTH else None


def place_behind(window: QWidget) -> QRect:
    room = window.screen().availableGeometry()
    place = _fitted(QRect(0, 0, room.width() // 2, room.height()))
    place.moveCenter(window.frameGeometry().center())
    return place


def _fitted(room: QRect) -> QRect:
    width = max(0, min(960, room.width(), room.height() * 16 // 9))
    return QRect(room.left(), room.top(), width, width * 9 // 16)


def screen_named(name: str) -> QScreen | None:
    return next((each for each in QGuiApplication.screens() if each.name() == name), None)


def described_screens() -> dict[str, str]:
    """Each screen's name, and its line in a menu."""
    described = {}
    for place, each in enumerate(QGuiApplication.screens(), 1):
        size = each.size() * each.devicePixelRatio()
        described[each.name()] = f"{each.name() or f'Screen {place}'} ({size.width()}×{size.height()})"
    return described
