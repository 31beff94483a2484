"""Finding every game, every state of the window and every control in it, so that a test covers what is added later."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget
from shiboken6 import isValid

from tracker.library.examples import example_fight, example_script
from tracker.ruleset.registry import rule_set, rule_sets
from ui.side.pane import TABS
from ui.widgets import Button, Label, text_width
from ui.widgets.keys import is_text_box

GAMES = [rules.id for rules in rule_sets() if example_script(rules).exists()]
_PAGES = ("add", "library", "settings", "condition", "grid")
# Closing and opening a menu have signs that everyone knows.
_KNOWN_SIGNS = ("close", "chevron-down", "chevron-right")


def open_example(gm, game):
    """The game's example, with its first combatant selected."""
    gm.open(example_fight(rule_set(game)))
    gm.session.select(gm.session.scene.ids()[:1])
    gm.settle()
    return gm


def places(gm):
    """Show each tab and page in turn. Yields its name, and a function that shows it again."""
    for action in (*(f"tab-{name}" for name in TABS), *_PAGES):

        def show(action=action):
            gm.window.context.actions.trigger(action)
            gm.settle()

        show()
        yield action, show
        gm.workspace.side.close_page()


def shown(parent, kind=QWidget):
    """The widgets of a kind that are on show."""
    return [each for each in parent.findChildren(kind) if each.isVisible()]


def each_once(gm, wanted):
    """Every widget for which `wanted` holds, in any tab or page, while it is on show."""
    seen = set()
    for _ in places(gm):
        for widget in shown(gm.window):
            if isValid(widget) and widget.isVisible() and widget not in seen and wanted(widget):
                seen.add(widget)
                yield widget
    assert seen


def text_boxes(gm):
    return each_once(gm, lambda each: is_text_box(each) and each.isEnabled() and each.focusProxy() is None)


def name_of(widget):
    text = widget.accessibleName() or (widget.text() if hasattr(widget, "text") else "")
    return f"{type(widget).__name__} {text!r}"


def _label_fault(widget):
    if isinstance(widget, Button):
        if not widget.text():
            return None if widget._icon in _KNOWN_SIGNS else "has no word"
        return "is cut short" if widget._label_width() + 8 > widget.width() else None
    if isinstance(widget, Label):
        cut = widget.heightForWidth(widget.width()) > widget.height() or widget.is_elided()
        return "is cut short" if cut and widget.text() else None
    if isinstance(widget, QCheckBox):
        return "is cut short" if widget.text() and widget.sizeHint().width() > widget.width() else None
    if isinstance(widget, QLineEdit) and not widget.text():
        return (
            "has its example cut short"
            if text_width(widget.placeholderText(), widget.font()) > widget.width() - 4
            else None
        )
    return None


def label_faults(widgets):
    """What is cut short, or is a bare icon."""
    return [f"{name_of(each)} {fault}" for each in widgets if (fault := _label_fault(each))]
