"""Choosing from a menu by typing an entry's words, such as "goon 3"."""

from math import inf
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from tracker.scene.name_lookup import spells
from tracker.text.sentences import fold, quoted
from ui.widgets.button import is_enter
from ui.widgets.keys import CHORD, MODIFIER_KEYS
from ui.widgets.label import plain_tip

_ABOVE = QPoint(0, 64)
_RETRY_SECONDS = 1.5
"""A letter that comes so long after a miss starts anew."""


def _words(action: QAction) -> str:
    return action.text().partition("\t")[0].replace("&&", "&")


def choose_by_typing(menu: QMenu) -> None:
    """In it, and in the submenus that it has by now."""
    for each in (menu, *menu.findChildren(QMenu)):
        _MenuTyping(each)


class _MenuTyping(QObject):
    """Letters that fit nothing mark nothing, so that Enter does not take whatever was marked before."""

    def __init__(self, menu: QMenu) -> None:
        super().__init__(menu)
        self._menu, self._typed = menu, ""
        self._missed_at = inf
        menu.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._typed = ""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.key() in MODIFIER_KEYS:
            return False
        before, self._typed, text = self._typed, "", event.text()
        if before and event.key() == Qt.Key.Key_Backspace:
            self._mark(before[:-1])
        elif text.isprintable() and text and (before or text.strip()) and not event.modifiers() & CHORD:
            self._mark(text if monotonic() - self._missed_at > _RETRY_SECONDS else before + text)
        else:
            return bool(before) and is_enter(event) and self._menu.activeAction() is None
        return True

    def _mark(self, typed: str) -> None:
        menu, wanted = self._menu, fold(typed.strip())
        fits = [each for each in menu.actions() if each.isEnabled() and each.text() and spells(typed, _words(each))]
        best = min(
            fits, key=lambda e: (fold(_words(e)) != wanted, not fold(_words(e)).startswith(wanted)), default=None
        )
        self._missed_at = inf if best else monotonic()
        if best is None:
            menu.setActiveAction(None)  # type: ignore[arg-type]
            QToolTip.showText(menu.pos() - _ABOVE, plain_tip(f"Nothing here is called {quoted(typed)}."), menu)
        else:
            QToolTip.hideText()
            self._go_to(best)
        self._typed = typed

    def _go_to(self, action: QAction) -> None:
        if action.menu() is None:
            self._menu.setActiveAction(action)
        # Unlike `setActiveAction`, an arrow leaves a submenu shut, which would get the next letters.
        for _ in self._menu.actions():
            if self._menu.activeAction() is action:
                return
            QApplication.sendEvent(self._menu, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier(0)))
