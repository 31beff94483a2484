"""Which screen is the players'. Screens are known by name, since a `QScreen` dies with its plug."""

from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def other_screens(window: QWidget) -> list[str]:
    """All but the one that the GM's window is on, and any that mirrors it."""
    own = window.screen().geometry()
    return [each.name() for each in QGuiApplication.screens() if not each.geometry().intersects(own)]


def screen_named(name: str) -> QScreen | None:
    return next((each for each in QGuiApplication.screens() if each.name() == name), None)


def described_screens() -> dict[str, str]:
    """Each screen's name, and its line in a menu."""
    described = {}
    for place, each in enumerate(QGuiApplication.screens(), 1):
        size = each.size() * each.devicePixelRatio()
        described[each.name()] = f"{each.name() or f'Screen {place}'} ({size.width()}×{size.height()})"
    return described
