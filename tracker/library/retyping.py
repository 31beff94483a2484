"""What goes with a box's old value, and survives when the GM corrects it or clears it to type it anew."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from tracker.commands.ending import is_rest
from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Set
from tracker.engine.fight import Fight
from tracker.model.history import History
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
    if len(ids) != 1 or (now := fight.encounter.cast.get(ids[0])) is None:
        return dict(fields)
    return fight.rules.survives_retyping(now.sheet, fields, _changes_of(now.id, fight.history)) | dict(fields)


def _changes_of(who: Who, history: History) -> Iterator[tuple[Any, Any]]:
    """Their sheet before and after each step of this fight that changed it, the latest first."""
    for step in takewhile(lambda step: not (step.starts_anew or is_rest(step)), reversed(history.past)):
        sheets = [each.sheet for each in (*step.before.combatants, *step.after.combatants) if each.id == who]
        if len(sheets) == 2:
            yield sheets[0], sheets[1]
