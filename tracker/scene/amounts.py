"""An amount that is typed as a sum or as dice, such as 4+3 or 2d6+3."""

import re
from typing import Any

from tracker.model.dice import Dice
from tracker.model.fields import fields_of
from tracker.scene.command import Command, TakesAmount
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal

_PLAIN = pattern(r"[+\-−]?[0-9]*")
_TERMS = pattern(r"[0-9d%!khl+\-−– ]*[0-9%][0-9d%!khl+\-−– ]*", re.IGNORECASE)
_SIGNS = tuple("+-−–")


def _takes_amount(command: type[Command]) -> bool:
    return issubclass(command, TakesAmount) and fields_of(command)["amount"].kind == "number"


def amount_arguments(command: type[Command], name: str, text: str) -> dict[str, Any] | None:
    """The arguments that `text` gives, if argument `name` is an amount and the text a sum or dice. Raises `Refusal`."""
    text = text.strip()
    if name != "amount" or not _takes_amount(command) or _PLAIN.fullmatch(text) or not _TERMS.fullmatch(text):
        return None
    try:
        Dice.parse(text)
    except Refusal as refusal:
        raise Refusal(refusal.message, name) from None
    return {name: 0, "amount_as_typed": "".join(text.split())}


def joined_sums(command: type[Command], words: list[str]) -> list[str]:
    """A line's words, with "2d6 + 3" as one. The first word is a name, and is left alone."""
    if not _takes_amount(command):
        return words
    joined = words[:2]
    for word in words[2:]:
        bound = word.startswith(_SIGNS) or joined[-1].endswith(_SIGNS)
        if bound and _TERMS.fullmatch(joined[-1] + word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined
