"""A turn that a correction has given back after play had gone past it. Until its round ends, it can still be played."""

from collections.abc import Collection

from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.ruleset.definition import RuleSet
from tracker.scene.command import Command, objection
from tracker.scene.scene import AnyScene
from tracker.text.sentences import listing


def unplayed_turns(fight: Fight) -> dict[Who, int]:
    """Whose they are, each with a place in the history that lies before that turn."""
    # The players' view asks at every step, also in games that never give a turn back.
    if fight.encounter.ending or type(fight.rules).regained_turns is RuleSet.regained_turns:
        return {}
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    if number is None:
        # Without rounds, the search below would read the whole history.
        return {}
    found: dict[Who, int] = {}
    acted: set[Who] = set()
    covered = history.done
    for place in reversed(range(history.done)):
        step = history.steps[place]
        if step.round != number or step.starts_anew:
            break
        if step.recipe and (start := history.earliest_changed(place)) == place:
            acted.update(step.recipe.actors)
        elif step.recipe:
            # A later correction has played its whole stretch again, so one within that says nothing new.
            found |= {who: start for who in step.recipe.unplayed if who not in acted and place < covered}
            covered = min(covered, start)
    return {who: start for who, start in found.items() if who in fight.encounter.cast}


def who_gets_a_turn_back(scene: AnyScene, owed: Collection[Who]) -> str:
    return f"{listing(map(scene.name, owed), most=3)} {'each get' if len(owed) > 1 else 'gets'} a turn back"


def place_before_its_turn(fight: Fight, command: Command) -> int | None:
    """None unless the command is for such a turn, and cannot simply be played now."""
    who = fight.rules.actor_of(command)
    start = None if who is None else unplayed_turns(fight).get(who)
    return start if start is not None and objection(command, fight.scene()) else None
