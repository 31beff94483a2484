"""A box is often cleared only to be typed anew. What went with its old value then comes back."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Set
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.scene.command import Command


def with_what_clearing_lost(command: Command, fight: Fight) -> Command:
    if isinstance(command, EditRows) and len(command.edits) == 1:
        (edit,) = command.edits
        return replace(command, edits=(replace(edit, fields=_completed(edit.fields, edit.who, fight)),))
    return (
        replace(command, fields=_completed(command.fields, command.who, fight)) if isinstance(command, Set) else command
    )


def _completed(fields: Mapping[str, Any], ids: tuple[Who, ...], fight: Fight) -> dict[str, Any]:
    """Only from their last edit, and only while nothing has been played since."""
    edits = takewhile(lambda step: not step.is_fighting, reversed(fight.history.past))
    earlier = next((each for step in edits for each in step.before.combatants if (each.id,) == ids), None)
    now = earlier and fight.encounter.cast.get(earlier.id)
    return (fight.rules.lost_by_clearing(earlier.sheet, now.sheet, fields) if earlier and now else {}) | dict(fields)
