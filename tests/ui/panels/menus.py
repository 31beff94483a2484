"""Choosing from the menu that is open."""

from PySide6.QtWidgets import QApplication


def choose(gm, *path):
    menu = QApplication.activePopupWidget()
    for text in path:
        action = next(each for each in menu.actions() if each.text().startswith(text))
        if action.menu():
            # Some are filled only when they open.
            (menu := action.menu()).aboutToShow.emit()
    QApplication.activePopupWidget().close()
    action.trigger()
    gm.window.activateWindow()
    gm.settle()
