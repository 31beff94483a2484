"""The buttons, boxes and menu entries that a panel has on show, under names that outlast their widgets."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QToolButton

from tests.ui import sweep


class Control(NamedTuple):
    kind: str
    """One of button, toggle, box, choice, arrow (the menu of a box) and entry (of a menu)."""
    text: str
    target: object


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
        keyed.setdefault((control.kind, variable.sub("#", control.text)), []).append(control)
    return keyed
