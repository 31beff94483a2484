"""Suggesting a game's conditions, each with what it does."""

from PySide6.QtWidgets import QLineEdit

from tracker.ruleset.definition import AnyRuleSet
from tracker.text.sentences import fold
from ui.widgets.suggestions import BoxSuggestions, Listed, Suggestion


def suggest_conditions(box: QLineEdit, rules: AnyRuleSet, above: bool = False) -> None:
    def find(typed: str) -> Listed:
        known = rules.known_conditions.items()
        items = [Suggestion(name, does, name) for name, does in known if fold(name).startswith(fold(typed))]
        return Listed(items, "Choose with Up and Down. Any other name is only a label.")

    if rules.known_conditions:
        box.setPlaceholderText("Type, or ↓")
        BoxSuggestions(box, find, above)
