"""The order in which the GM sees the Zones. The rules' own list changes as Zones are left or get a hazard."""

from tracker.engine.fight import Fight
from tracker.games.sporebound.state import Zone, zones
from tracker.model.history import ChangedRecords


def zones_as_first_named(fight: Fight) -> list[Zone]:
    """A renamed one keeps its place."""
    start, order = fight.history.start, list[str]()
    where = {each.id: each.sheet.zone for each in start.combatants}
    for records in (ChangedRecords(start, (), None), *(step.after for step in fight.history.past)):
        where |= {each.id: each.sheet.zone for each in records.combatants}
        if records.order is not None:
            where = {who: where[who] for who in records.order}
        names = dict.fromkeys((*(zone.name for zone in records.frame.table.zones), *filter(None, where.values())))
        new = iter([name for name in names if name not in order])
        order = [*filter(None, [name if name in names else next(new, None) for name in order]), *new]
    present = {zone.name: zone for zone in zones(fight.scene())}
    return [present[name] for name in dict.fromkeys((*order, *present)) if name in present]
