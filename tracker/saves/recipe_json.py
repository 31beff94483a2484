"""A step's recipe in a file.

Format 1 refuses a key that it does not know, at the cost of the whole history. So a recipe is stored as JSON text
within the step's log, where every reader of format 1 accepts it and writes it back.
"""

import msgspec
from msgspec.structs import replace

from tracker.model.history import Step
from tracker.model.log import Fact, LogLine
from tracker.model.recipe import Recipe

_PREFIX = "recipe:"
_decode = msgspec.json.Decoder(Recipe).decode


def log_with_recipe(step: Step) -> tuple[LogLine, ...]:
    """The log to store. The recipe is the cause of a fact of no damage, which counts for nothing and is never shown.

    A fact needs a combatant, and marks its step as fighting. Where that would be wrong, it gets a line with no text.
    """
    log = step.log
    if step.recipe is None:
        return log
    text = _PREFIX + msgspec.json.encode(step.recipe).decode()
    place = next((place for place, line in enumerate(log) if line.facts), None)
    if place is not None:
        who = log[place].facts[0].who
    elif log and step.kind == "exchange" and step.after.combatants:
        place, who = 0, step.after.combatants[0].id
    else:
        return (*log, LogLine("", text))
    line = replace(log[place], facts=(*log[place].facts, Fact("damage", who, cause=text)))
    return (*log[:place], line, *log[place + 1 :])


def split_recipe(log: tuple[LogLine, ...]) -> tuple[tuple[LogLine, ...], Recipe | None]:
    """The reverse of `log_with_recipe`. A damaged recipe costs only the amending of its step."""
    for place, line in enumerate(log):
        if line.facts and line.facts[-1].cause.startswith(_PREFIX):
            bare = replace(line, facts=line.facts[:-1])
            return (*log[:place], bare, *log[place + 1 :]), _read(line.facts[-1].cause)
        if not line.text and line.detail.startswith(_PREFIX):
            return (*log[:place], *log[place + 1 :]), _read(line.detail)
    return log, None


def _read(text: str) -> Recipe | None:
    try:
        return _decode(text.removeprefix(_PREFIX))
    except (msgspec.DecodeError, RecursionError):
        return None
