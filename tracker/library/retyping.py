"""What goes with a box's old value, and survives when the GM corrects it or clears it to type it anew."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Set
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.scene.command import Command


def with_what_survives(command: Command, fight: Fight) -> Command:
    if isinstance(command, EditRows) and len(command.edits) == 1:
        (edit,) = command.edits
        return replace(command, edits=(replace(edit, fields=_completed(edit.fields, edit.who, fight)),))
    return (
        replace(command, fields=_completed(command.fields, command.who, fight)) if isinstance(command, Set) else command
    )


def _completed(fields: Mapping[str, Any], ids: tuple[Who, ...], fight: Fight) -> dict[str, Any]:
    """Their last edit counts only while nothing has been played since."""
    if len(ids) != 1 or (now := fight.encounter.cast.get(ids[0])) is None:
        return dict(fields)
    edits = takewhile(lambda step: not step.is_fighting, reversed(fight.history.past))
    earlier = next((each for step in edits for each in step.before.combatants if each.id == now.id), now)
    return fight.rules.survives_retyping(earlier.sheet, now.sheet, fields) | dict(fields)
