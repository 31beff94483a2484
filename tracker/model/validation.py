"""What must hold of every encounter, checked before a step is kept and when a file is read."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.fields import conform, references, referring_fields
from tracker.model.records import MAX_COMBATANTS
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold


def check_records(encounter: AnyEncounter, changed: Iterable[AnyCombatant]) -> None:
    """Every value is within its annotation. Only `changed` combatants need looking at."""
    for each in changed:
        try:
            conform(each.sheet)
            conform(replace(each, sheet={}))
        except Refusal as refusal:
            raise Refusal(f"{each.name}: {refusal.message}", refusal.field) from None
    conform(encounter.table)
    conform(encounter.house_rules)
    for team in encounter.teams:
        conform(team)


def check_links(encounter: AnyEncounter, changed: Iterable[AnyCombatant], roster_changed: bool = True) -> None:
    """Ids and names are unique, and nothing points at someone who is not there."""
    cast = encounter.cast
    if roster_changed:
        if len(encounter.combatants) > MAX_COMBATANTS:
            raise Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")
        ids, names = set(), set()
        for each in encounter.combatants:
            if each.id in ids:
                raise Refusal(f"{each.name}: the id {each.id} is someone else's too.", "id")
            if fold(each.name) in names:
                raise Refusal(f"Two combatants are called {each.name}.", "name")
            ids.add(each.id)
            names.add(fold(each.name))
        changed = encounter.combatants
    holders = [("The table", encounter.table)]
    if encounter.combatants and referring_fields(type(encounter.combatants[0].sheet)):
        holders += [(each.name, each.sheet) for each in changed]
    for label, record in holders:
        for who in references(record):
            if who not in cast:
                raise Refusal(f"{label} refers to the id {who}, which nobody has.")
