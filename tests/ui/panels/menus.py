"""Choosing from the menu that is open."""

from PySide6.QtWidgets import QApplication


def choose(gm, *path):
    menu = QApplication.activePopupWidget()
    for text in path:
        action = next(each for each in menu.actions() if each.text().startswith(text))
        menu = action.menu() or menu
    QApplication.activePopupWidget().close()
    action.trigger()
    gm.window.activateWindow()
    gm.settle()
