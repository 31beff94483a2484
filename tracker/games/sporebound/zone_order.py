"""The order in which the GM sees the Zones. The rules' own list changes as Zones are left or get a hazard."""

from tracker.engine.fight import Fight
from tracker.games.sporebound.state import Zone, zones
from tracker.model.history import ChangedRecords


def zones_as_first_named(fight: Fight) -> list[Zone]:
    """A renamed one keeps its place."""
    present = {zone.name: zone for zone in zones(fight.scene())}
    start = fight.history.start
    order = list(_names(ChangedRecords(start, start.combatants, None)))
    for step in fight.history.past:
        after = _names(step.after)
        if new := [name for name in after if name not in order]:
            gone = (name for name in _names(step.before) if name in order and name not in after | present)
            if (old := next(gone, None)) is not None:
                order[order.index(old)] = new.pop(0)
            order += new
    return [present[name] for name in dict.fromkeys((*order, *present)) if name in present]


def _names(records: ChangedRecords) -> dict[str, None]:
    named = (zone.name for zone in records.frame.table.zones)
    return dict.fromkeys((*named, *(each.sheet.zone for each in records.combatants if each.sheet.zone)))
