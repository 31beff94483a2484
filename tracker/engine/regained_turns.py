"""A turn that an amendment has given back after play had gone past it. Until its round ends, it can still be played."""

import msgspec

from tracker.commands.history import Amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.model.recipe import Turn
from tracker.model.records import Who
from tracker.scene.command import Command, objection
from tracker.text.refusal import Refusal


def unplayed_turns(fight: Fight) -> dict[Who, int]:
    """Whose they are, each with the place of the result whose amendment gave it back."""
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    found: dict[Who, int] = {}
    acted: set[Who] = set()
    covered = history.done
    for place in reversed(range(history.done)):
        step = history.steps[place]
        if step.round != number or step.kind in ("restart", "outside"):
            break
        if step.recipe and not step.amends:
            acted.update(step.recipe.actors)
        elif step.recipe and (first := history.first_version(place)) < covered:
            # It has played all that follows its result again, so earlier amendments within that say nothing new.
            covered = first
            acted.update(each.who for each in step.recipe.turns if each.verb and each.round == number)
            found |= {each.who: first for each in step.recipe.turns if each.round == number and each.who not in acted}
    return {who: first for who, first in found.items() if who in fight.encounter.cast}


def as_regained_turn(fight: Fight, command: Command) -> Amend | None:
    """The amendment that plays `command` in its place in the round, if its actor has such a turn."""
    who = fight.rules.actor_of(command)
    if who is None or (first := unplayed_turns(fight).get(who)) is None or not objection(command, fight.scene()):
        return None
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    back = next(back for back, place in enumerate(history.results()) if history.first_version(place) == first)
    turn = Turn(who, number or 0, command.verb, arguments_of(command))
    return Amend(back=back, turn=msgspec.json.encode(turn).decode(), force=command.force)


def turn_of(amend: Amend) -> Turn | None:
    try:
        return msgspec.json.decode(amend.turn, type=Turn) if amend.turn else None
    except msgspec.DecodeError:
        raise Refusal("To play a turn that has come back, give its action as usual.", "turn") from None
