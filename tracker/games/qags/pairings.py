"""Who fights whom from round to round, the order of action, and which exchange comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.games.qags.state import Pairing, PairingKind, QagsScene, Sheet
from tracker.model.encounter import Combatant
from tracker.model.records import Record, Who
from tracker.model.reuse import Kept, KeptEach


class NextExchange(Record, frozen=True):
    """An exchange that is still to come this round."""

    actor: Who
    pairing: Pairing


Aims = tuple[tuple[PairingKind, tuple[Who, ...]], ...]
"""The kind and the targets of each of someone's pairings."""


class Plan(Record, frozen=True):
    """Whom one combatant goes for, and how. Playing an exchange leaves it as it is."""

    who: Who
    up: bool
    pairings: Aims


Targets = dict[Who, dict[PairingKind, dict[Who, None]]]

_plans, _targets, _exchanges = KeptEach[Combatant[Sheet], Plan](), Kept[Targets](), Kept[tuple[NextExchange, ...]]()
_order = Kept[dict[Who, None]]()


def _at_range(sheet: Sheet) -> bool:
    for each in sheet.pairings:  # A generator would cost thrice as much, and every sort asks this of everyone.
        if each.kind in ("shoot", "area"):
            return True
    return sheet.declared_ranged


def order_of_action(scene: QagsScene) -> list[Who]:
    """The GM's order. Anyone not in it follows: ranged attacks first, then as in the roster."""
    return list(_order.of((tuple(scene), scene.table.order), lambda: _order_in(scene)))


def _order_in(scene: QagsScene) -> dict[Who, None]:
    ranged = [each.id for each in scene if _at_range(each.sheet)]
    return dict.fromkeys((*scene.table.order, *ranged, *scene.ids()))


def _point_blank(scene: QagsScene, who: Who, pairing: Pairing) -> bool:
    """Whether this shot is already part of a melee that its target starts."""
    theirs = scene.sheet(pairing.targets[0]).pairings
    return pairing.kind == "shoot" and any(is_melee_with(each, who) and who in each.shooters for each in theirs)


def players(scene: QagsScene) -> dict[Who, int]:
    """The members of the players' teams, each with their place round the table, which is the roster's order."""
    teams = {team.name for team in scene.frame.teams if team.players}
    return {who: place for place, who in enumerate([each.id for each in scene if each.team in teams])}


def bouts(scene: QagsScene) -> Iterator[NextExchange]:
    """The pairings not yet played this round, among those who are up and have room.

    They follow the GM's order of action. Without one, ranged attacks come first, and both they and the rest go round
    the table, so that each player rolls all their dice in one go.
    """
    seats = {} if scene.table.order else players(scene)

    def turn(bout: NextExchange) -> tuple[bool, int]:
        seat = next((seats[who] for who in (bout.actor, *bout.pairing.targets) if who in seats), len(seats))
        return not _at_range(scene.sheet(bout.actor)), seat

    return iter(sorted(_waiting(scene), key=turn)) if seats else _waiting(scene)


def _standing(scene: QagsScene) -> dict[Who, Sheet]:
    return {each.id: each.sheet for each in scene if each.sheet.fights}


def _waiting(scene: QagsScene) -> Iterator[NextExchange]:
    met: set[frozenset[Who]] = set()
    up = _standing(scene)
    for who in order_of_action(scene):
        sheet = scene.sheet(who)
        for pairing in sheet.pairings if who in up else ():
            targets = tuple(filter(up.__contains__, pairing.targets))
            if not targets:
                continue
            if pairing.kind != "melee":
                if not (pairing.done or sheet.busy or _point_blank(scene, who, pairing)):
                    focus = pairing.focus if pairing.focus in targets else None
                    yield NextExchange(who, replace(pairing, targets=targets, focus=focus))
            elif targets[0] not in sheet.fought and (both := frozenset((who, targets[0]))) not in met:
                met.add(both)
                if sheet.surrounded or scene.sheet(targets[0]).surrounded:
                    continue
                if not sheet.busy:
                    yield NextExchange(who, pairing)
                elif not scene.sheet(targets[0]).busy:
                    # A busy combatant cannot attack, but can still be attacked.
                    yield NextExchange(targets[0], replace(pairing, targets=(who,)))


def waiting_exchanges(scene: QagsScene) -> tuple[NextExchange, ...]:
    """All the `bouts`. The panel and the player screen both ask after each step."""
    return _exchanges.of((tuple(scene), scene.table, scene.frame.teams), lambda: tuple(bouts(scene)))


def plans_of(scene: QagsScene) -> list[Plan]:
    """In roster order."""
    return _plans.of(tuple(scene), _plan)


def _plan(each: Combatant[Sheet]) -> Plan:
    return Plan(each.id, each.sheet.fights, tuple((one.kind, one.targets) for one in each.sheet.pairings))


def pairings_of_standing(plans: list[Plan]) -> dict[Who, Aims]:
    return {plan.who: plan.pairings for plan in plans if plan.up}


def targets_by_kind(scene: QagsScene) -> Targets:
    """The pairings among those who are up, with each target once and in order. A melee is listed for both sides."""
    plans = plans_of(scene)
    return _targets.of(plans, lambda: _targets_in(plans))


def _targets_in(plans: list[Plan]) -> Targets:
    doing: Targets = {}
    up = pairings_of_standing(plans)
    for who, pairings in up.items():
        for kind, targets in pairings:
            for target in filter(up.__contains__, targets):
                doing.setdefault(who, {}).setdefault(kind, {})[target] = None
                if kind == "melee":
                    doing.setdefault(target, {}).setdefault("melee", {})[who] = None
    return doing


def is_melee_with(pairing: Pairing, who: Who) -> bool:
    return pairing.kind == "melee" and pairing.targets[0] == who


def with_pairing(sheet: Sheet, new: Pairing) -> tuple[Pairing, ...]:
    """A sheet's pairings once it has played `new`. That replaces any other plan, but melees can be several."""
    if new.kind != "melee":
        return (*(each for each in sheet.pairings if each.done and each.targets != new.targets), new)
    if any(is_melee_with(each, new.targets[0]) for each in sheet.pairings):
        return tuple(new if is_melee_with(each, new.targets[0]) else each for each in sheet.pairings)
    kept = (each for each in sheet.pairings if each.kind == "melee" or (each.done and each.targets != new.targets))
    return (*kept, new)


def turned_to(scene: QagsScene, who: Who, new: Who) -> Sheet:
    """The sheet of one who starts a melee that was not planned. They leave an opponent whom someone else fights."""
    sheet = scene.sheet(who)
    planned = {each.targets[0] for each in sheet.pairings if each.kind == "melee"}
    if new in planned or not (waiting := planned.difference(sheet.fought)):
        return sheet
    doing = targets_by_kind(scene)
    left = frozenset(each for each in waiting if doing.get(each, {}).get("melee", {}).keys() - {who})
    return replace(sheet, pairings=without(sheet.pairings, left))


def without(pairings: tuple[Pairing, ...], gone: frozenset[Who]) -> tuple[Pairing, ...]:
    """The pairings that are left when some targets are gone."""
    return tuple(
        replace(
            each,
            targets=targets,
            shooters=tuple(who for who in each.shooters if who not in gone),
            focus=None if each.focus in gone else each.focus,
        )
        for each in pairings
        if (targets := tuple(who for who in each.targets if who not in gone))
    )


def carried_over(sheet: Sheet, dead: frozenset[Who]) -> tuple[Pairing, ...]:
    """Next round's pairings. A melee that was passed over for another lapses; reaching a shooter begins one."""
    moved_on = any(each.done for each in sheet.pairings)
    kept = tuple(
        Pairing("melee", each.targets, each.targets)
        if each.kind == "close" and each.done and not sheet.closing_on(each.targets[0])
        else replace(each, done=False)
        for each in sheet.pairings
        if each.done or not moved_on or each.targets[0] in sheet.fought
        # Someone who has been drawn into a melee would otherwise throw their grenade into it.
        if not (each.kind == "area" and sheet.fought)
    )
    return without(kept, dead) if dead else kept
