"""What the roster and the player screen show of QAGS."""

from collections.abc import Iterable, Iterator

from tracker.games.qags.attacks import GANGED_UP
from tracker.games.qags.pairings import (
    Aims,
    NextExchange,
    Plan,
    order_of_action,
    pairings_of_standing,
    plans_of,
    targets_by_kind,
    waiting_exchanges,
)
from tracker.games.qags.state import PairingKind, QagsScene, Sheet
from tracker.model.encounter import Combatant
from tracker.model.gm_summary import Chip, Glance
from tracker.model.player_layout import Band, Facing, Portrait, Stage
from tracker.model.records import Who
from tracker.model.reuse import Kept, KeptEach
from tracker.scene.portraits import Portraits
from tracker.text.sentences import counted, listing

_DOING = {"melee": "fights", "shoot": "shoots at", "area": "attacks", "close": "closes on"}

_notes, _paired = Kept[dict[Who, str]](), Kept[dict[object, Facing]]()
_portraits = KeptEach[tuple[Combatant[Sheet], str], Portrait]()


def glance(scene: QagsScene, who: Who) -> Glance:
    sheet = scene.sheet(who)
    chips = []
    if sheet.status != "dead":
        if sheet.in_fire is not None:
            meaning = f"In a fire of Difficulty {sheet.in_fire}"
            chips.append(Chip("hazard", str(sheet.in_fire), "fire", meaning, f"In a fire {sheet.in_fire}"))
        chips += [Chip("poison", str(each.number), "bad", f"{each.name} {each.number}") for each in sheet.afflictions]
        if sheet.busy:
            chips.append(Chip("busy", "Busy", "warn", "Busy with the flames"))
        if sheet.cover:
            chips.append(Chip("shield", str(sheet.cover), "guard", f"Cover {sheet.cover}"))
        for way in (each for each in sheet.closing if not scene.sheet(each.target).is_out):
            chips.append(Chip("target", f"{way.made}/{way.needs}", "accent", f"Closing on {scene.name(way.target)}"))
        if sheet.declaration and sheet.declared_rounds > 1:
            takes = f"{sheet.declaration}: {counted(sheet.declared_rounds, 'round')} to go"
            chips.append(Chip("hourglass", str(sheet.declared_rounds), "plain", takes))
        if sheet.melees > 1 and sheet.fights and not scene.frame.ending:
            penalty = f"−{-GANGED_UP * sheet.melees}"
            chips.append(
                Chip("sword", penalty, "warn", f"Ganged up on: {penalty} in the next melee", f"Next melee {penalty}")
            )
        if sheet.yum_yums:
            chips.append(Chip("candy", str(sheet.yum_yums), "muted", counted(sheet.yum_yums, "Yum Yum")))
    return Glance((sheet.hp, sheet.max_hp), sheet.shown_status, sheet.acted, tuple(chips))


def engagements(scene: QagsScene) -> dict[Who, str]:
    """Each standing combatant's pairings, such as "fights Thug 1 and Thug 2". A melee is listed for both sides."""
    return {
        who: ", ".join(f"{_DOING[kind]} {listing(map(scene.name, ids), most=3)}" for kind, ids in kinds.items())
        for who, kinds in targets_by_kind(scene).items()
    }


def stage(scene: QagsScene, cast: tuple[Who, ...] = ()) -> Stage:
    """With a `cast`, the exchange that is up is the one that waits among them, if any."""
    portraits, plans, names = Portraits(scene), plans_of(scene), [(each.id, each.name) for each in scene]
    notes, acting = _notes.of((plans, names), lambda: engagements(scene)), order_of_action(scene)
    out = {each.id for each in scene if each.sheet.is_out}
    order = sorted(acting, key=out.__contains__)
    shown = _portraits.of(
        [(scene[who], notes.get(who, "")) for who in order],
        lambda item: _portrait(portraits, *item, scene.frame.ending is None),
        (names, scene.frame.teams, scene.frame.color_order, scene.frame.ending),
    )
    banner = ""
    among = (each for each in waiting_exchanges(scene) if not cast or {each.actor, *each.pairing.targets} <= set(cast))
    if bout := next(among, None):
        targets = listing(map(scene.name, bout.pairing.targets), most=3)
        banner = f"Next: {scene.name(bout.actor)} {_DOING[bout.pairing.kind]} {targets}"
    facings = _facings(plans, acting, order, bout, _ended_by_a_fall(scene))
    # Until someone is paired, an order of action that differs from the roster's is all that there is to follow.
    # The fall of the last opponent must not change the layout in the middle of a round.
    by_teams = bool(facings) or tuple(acting) == scene.ids() or any(each.sheet.fought for each in scene)
    heading = f"Round {scene.table.round}"
    return Stage("order", heading, (Band(tuple(shown)),), banner, by_teams=by_teams, facings=facings)


def _portrait(portraits: Portraits, each: Combatant[Sheet], engagement: str, goes_on: bool) -> Portrait:
    who, sheet, chips = each.id, each.sheet, []
    # A fire ends with the fight.
    burns = goes_on and sheet.status != "dead"
    if sheet.ofn and burns:
        chips.append(Chip("fire", str(sheet.ofn) if portraits.shows_numbers(who) else "", "fire", "On fire"))
    if sheet.in_fire is not None and burns:
        chips.append(Chip("hazard", "In a fire", "fire", "In a fire"))
    note = "fights the flames" if sheet.busy and sheet.status == "up" and goes_on else engagement
    candy = [counted(sheet.yum_yums, "Yum Yum")] if sheet.yum_yums and sheet.status != "dead" else []
    return portraits.of(who, chips=chips, done=sheet.acted, note=note, resources=candy)


def _ended_by_a_fall(scene: QagsScene) -> dict[Who, Aims]:
    """Each one's pairings that were played this round, and that have lost their actor or all their targets."""
    fallen = {each.id for each in scene if not each.sheet.fights}
    ended: dict[Who, Aims] = {}
    for each in scene if fallen else ():
        for one in each.sheet.pairings:
            if one.done and (each.id in fallen or fallen.issuperset(one.targets)):
                ended[each.id] = (*ended.get(each.id, ()), (one.kind, one.targets))
    return ended


def _facings(
    plans: list[Plan], acting: list[Who], order: list[Who], bout: NextExchange | None, ended: dict[Who, Aims]
) -> tuple[Facing, ...]:
    """The pairings among those who are up, and the `ended` ones, in the order of action. A melee is listed once."""
    up, places = pairings_of_standing(plans), {who: place for place, who in enumerate(order)}

    def facing(who: Who, kind: PairingKind, targets: tuple[Who, ...], now: bool = False, over: bool = False) -> Facing:
        faced = tuple(places[each] for each in targets if over or each in up)
        return Facing(places[who], faced, _DOING[kind], kind == "melee", now, over)

    def every_facing() -> Iterator[Facing]:
        for who in acting:
            yield from (facing(who, *each) for each in up.get(who, ()))
            yield from (facing(who, *each, over=True) for each in ended.get(who, ()))

    def once_each(every: Iterable[Facing]) -> dict[object, Facing]:
        found: dict[object, Facing] = {}
        for each in every:
            key = frozenset((each.actor, *each.targets)) if each.mutual else (each.actor, each.targets, each.doing)
            if each.targets:
                found.setdefault(key, each)
        return found

    paired = _paired.of((plans, acting, order, ended), lambda: once_each(every_facing()))
    now = [facing(bout.actor, bout.pairing.kind, bout.pairing.targets, now=True)] if bout else []
    return tuple((paired | once_each(now)).values())
