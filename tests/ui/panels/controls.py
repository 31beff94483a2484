"""The buttons, boxes, painted rows and menu entries that a panel shows, under names that outlast their widgets."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QToolButton,
    QWidget,
)

from tests.ui import sweep

_MOUSE_HANDLERS = {"mousePressEvent", "mouseReleaseEvent", "contextMenuEvent"}


class Control(NamedTuple):
    kind: str
    """One of button, toggle, box, choice, arrow (the menu of a box), entry (of a menu), and for what is only painted,
    spot and right_click."""
    text: str
    target: object


class Spot(NamedTuple):
    widget: QWidget
    point: QPoint


def open_menu():
    menu = QApplication.activePopupWidget()
    return menu if isinstance(menu, QMenu) else None


def close_menus():
    while menu := open_menu():
        menu.close()


def _entries(menu):
    for action in menu.actions():
        if submenu := action.menu():
            submenu.aboutToShow.emit()
            yield from _entries(submenu)
        elif action.isEnabled() and action.isVisible() and action.text():
            yield Control("entry", action.text().replace("&&", "&"), action)


@cache
def _takes_the_mouse(kind):
    return any(each.__module__.startswith("ui.") and _MOUSE_HANDLERS & vars(each).keys() for each in kind.__mro__)


def _spots(widget):
    """The rows of a list, the tiles of a board or else the whole widget, each with its spoken words."""
    if isinstance(widget, QAbstractItemView):
        rows = (widget.model().index(row, 0) for row in range(widget.model().rowCount()))
        boxes = [
            (each.data(Qt.ItemDataRole.AccessibleTextRole) or each.data(), widget.visualRect(each)) for each in rows
        ]
        widget = widget.viewport()
    elif hasattr(widget, "tiles"):
        boxes = [(widget.summary(who).splitlines()[0], box) for who, box in widget.tiles.items()]
    else:
        boxes = [(widget.accessibleName(), widget.rect())]
    return [(text, Spot(widget, box.center())) for text, box in boxes if widget.rect().contains(box.center())]


def _controls_of(widget):
    text = widget.accessibleName()
    if isinstance(widget, QAbstractButton) and not isinstance(widget, QToolButton):
        yield Control("toggle" if widget.isCheckable() else "button", text or widget.text(), widget)
    elif isinstance(widget, QComboBox):
        yield Control("choice", text, widget)
    elif isinstance(widget, QLineEdit) and not widget.isReadOnly():
        yield Control("box", text, widget)
        if widget.actions() or hasattr(widget, "open_menu"):
            yield Control("arrow", text, widget)
    elif isinstance(widget, QAbstractItemView) or _takes_the_mouse(type(widget)):
        for words, spot in _spots(widget):
            yield Control("spot", words, spot)
            yield Control("right_click", words, spot)
    if widget.contextMenuPolicy() == Qt.ContextMenuPolicy.CustomContextMenu and isinstance(widget, QAbstractButton):
        yield Control("right_click", text or widget.text(), Spot(widget, widget.rect().center()))


class _MenuAction(NamedTuple):
    """An action of the window's menus, as far as a `QAction` is used here."""

    trigger: Callable[[], object]

    def isCheckable(self):
        return False


def _fight_menu(gm):
    actions = gm.window.context.actions
    return [
        Control("entry", f"Fight/{each.label}", _MenuAction(partial(actions.trigger, each.id)))
        for each in gm.panel.offered_actions()
        if each.enabled()
    ]


def _owner(widget):
    parent = widget.parentWidget()
    return type(parent if isinstance(parent, QAbstractItemView) else widget).__name__


def controls(gm):
    """By key. Controls that differ only in a combatant's name or a number share one, as they share their code."""
    if menu := open_menu():
        found = list(_entries(menu))
    else:
        page = gm.workspace.side.page
        places = [gm.workspace.question] if gm.session.fight.pending else [gm.panel, *filter(None, [page])]
        widgets = (each for place in places for each in sweep.shown(place) if each.isEnabled())
        found = [control for widget in widgets for control in _controls_of(widget)]
        found += _fight_menu(gm)
    names = sorted((each.name for each in gm.session.scene), key=len, reverse=True)
    variable = re.compile("|".join([*(rf"\b{re.escape(name)}\b" for name in names), r"[-+−]?\d+"]))
    keyed = {}
    for control in found:
        painted = isinstance(control.target, Spot)
        name = _owner(control.target.widget) if painted else variable.sub("#", control.text)
        keyed.setdefault((control.kind, name), []).append(control)
    return keyed
