"""The button beside a refusal that the GM may overrule. Its key works wherever the refusal is shown."""

from PySide6.QtWidgets import QWidget

from ui.context.actions import key_hint
from ui.widgets import Button

OVERRULE_KEY = "Ctrl+R"


class OverruleButton(Button):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Overrule", key_hint(OVERRULE_KEY), parent=parent)


def offer_to_overrule(window: QWidget) -> OverruleButton | None:
    """Of several in sight, the one nearest to where the GM types."""
    place: QWidget | None = window.focusWidget() or window
    while place is not None:
        if found := [each for each in place.findChildren(OverruleButton) if each.isVisible()]:
            return found[-1]
        place = place.parentWidget()
    return None


def overrule(window: QWidget) -> None:
    if button := offer_to_overrule(window):
        button.click()


def not_done(message: str) -> str:
    """For a screen reader, which does not see the button."""
    return f"Not done. {message} {key_hint(OVERRULE_KEY)} overrules."
