"""A hero who is removed takes nothing along to the next fight. The GM may have meant that they ran away."""

from tracker.commands.fleeing import Flee, flight_of
from tracker.commands.roster import title_names
from tracker.engine.fight import Fight
from tracker.scene.scene import AnyScene


def removed_heroes(fight: Fight, before: AnyScene) -> tuple[str, Flee | None] | None:
    """After a `remove` of heroes who had fought: a warning, and the flight that may be meant."""
    gone = tuple(who for who in before.players() if who not in fight.encounter.cast)
    facts = (fact for each in fight.history.past for line in each.log for fact in line.facts)
    if not (gone and any(fact.who in gone for fact in facts)):
        return None
    flight = flight_of(fight.rules.verbs, before, gone)
    message = (
        f"What has befallen {title_names(before, gone)} here no longer counts, for the next fight or if they rejoin."
    )
    return message, flight if flight and not flight.back and not fight.encounter.ending else None
