"""What can befall a combatant, whether an action, the surroundings or the Storyteller brings it about."""

from collections.abc import Collection

from tracker.games.sporebound.state import SporeScene, Status, Zone, find_zone, same_zone
from tracker.model.log import Fact, Figure, Part
from tracker.model.records import Who
from tracker.text.sentences import counted

IS_HURT = " is hurt"


def lose_hp(scene: SporeScene, who: Who, amount: int, absorbed: int) -> tuple[int, str]:
    """Take what Defense did not absorb off HP, which stops at 0.

    Returns that damage, and the arithmetic that follows the amount.
    """
    sheet, through = scene.sheet(who), scene.damage(who, amount - absorbed)
    hp = max(sheet.hp - through, 0)
    scene.update(who, hp=hp, defense=max(sheet.defense - absorbed, 0))
    return through, f"{f' − {absorbed} Defense = {amount - absorbed}' if absorbed else ''}; HP {sheet.hp} → {hp}"


def hurt(
    scene: SporeScene,
    who: Who,
    amount: int,
    how: str,
    working: str,
    cause: str,
    defended: bool = True,
    secret_cause: bool = False,
) -> bool:
    """Damage that is no attack: it goes through Defense and causes no Flinch. Returns whether any got through."""
    absorbed = min(amount, scene.sheet(who).defense) if defended else 0
    through, arithmetic = lose_hp(scene, who, amount, absorbed)
    facts = [Fact("damage", who, through, cause=cause)] if through else []
    figure = Figure(who, f" for {through}")
    public = (who, IS_HURT if secret_cause else how, figure)
    scene.say(who, how, figure, detail=working + arithmetic, public=public, facts=facts)
    return through > 0


def heal(scene: SporeScene, who: Who, amount: int, working: str, by: Who | None = None) -> None:
    """Give HP back, up to full. It brings the incapacitated back up."""
    sheet = scene.sheet(who)
    gained = max(min(amount, sheet.max_hp - sheet.hp), 0)
    scene.update(who, hp=sheet.hp + gained)
    healer: tuple[Part, ...] = (who, " is healed") if by in (None, who) else (by or who, " heals ", who)
    detail = f"{working}; HP {sheet.hp} → {sheet.hp + gained} of {sheet.max_hp}"
    facts = [Fact("heal", who, gained, by)] if gained else []
    scene.say(*healer, Figure(who, f" for {gained}"), detail=detail, public=True, facts=facts)
    if amount and sheet.status in ("incapacitated", "dead"):
        change_status(scene, who, "up")


def emergency_refresh(scene: SporeScene, who: Who) -> None:
    """All cards back and full HP, for one usable Anchor, which is gone for good."""
    sheet = scene.sheet(who)
    paid, hp = min(sheet.anchors, 1), max(sheet.hp, sheet.max_hp)
    scene.update(who, hp=hp, spent=(), anchors=sheet.anchors - paid)
    detail = f"all cards back; HP {sheet.hp} → {hp}; Anchors {sheet.anchors} → {sheet.anchors - paid}"
    facts = [Fact("heal", who, hp - sheet.hp, who, "Emergency Refresh")]
    scene.say(who, " makes an Emergency Refresh", detail=detail, public=True, facts=facts)


def face_zero(scene: SporeScene, victims: Collection[Who], moment: str) -> None:
    """Whoever was hurt and is at 0 HP makes an Emergency Refresh or is incapacitated. `moment` keeps keys apart."""
    for each in scene if victims else ():
        who, sheet = each.id, each.sheet
        if sheet.hp or who not in victims or sheet.status != "up":
            continue
        prompt = f"{each.name} is at 0 HP with {counted(sheet.anchors, 'usable Anchor')}. Emergency Refresh?"
        if sheet.anchors and scene.yes_no(f"emergency:{moment}:{who}", prompt, who):
            emergency_refresh(scene, who)
        else:
            change_status(scene, who, "incapacitated")


def lose_turn(scene: SporeScene, who: Who) -> None:
    """A turn that is still to come is lost, and its card with it."""
    sheet = scene.sheet(who)
    if sheet.turn == "due":
        scene.update(who, turn="lost", action=None, spent=sheet.spending(sheet.card))
    elif sheet.turn == "set":
        scene.update(who, turn="none", card=None, spent=sheet.spending(sheet.card))


def cancel_escape(scene: SporeScene, who: Who, why: str) -> None:
    if scene.sheet(who).escapes_after:
        scene.update(who, escapes_after=None, head=None)
        scene.say(who, " is no longer escaping", detail=why, public=True)


def put_down(scene: SporeScene, carrier: Who | None) -> None:
    if carrier is not None and (load := scene.sheet(carrier).carrying) is not None:
        scene.update(carrier, carrying=None)
        scene.update(load, carried_by=None)
        scene.say(carrier, " puts ", load, " down", public=True)


def take_head(scene: SporeScene, who: Who, fallen: Who) -> None:
    """An escaper takes a Head along, instead of carrying anyone."""
    scene.update(who, head=fallen)
    put_down(scene, who)
    scene.say(who, " will take the Head of ", fallen, public=True)


def change_status(scene: SporeScene, who: Who, status: Status) -> None:
    """Get up, fall, escape or die, with all that follows."""
    before = scene.sheet(who)
    if status == before.status:
        return
    scene.update(who, status=status)
    if status == "up":
        scene.say(who, " is up again", detail="acts from the next round" if scene.table.revealed else "", public=True)
        return
    lose_turn(scene, who)
    if status == "escaped":
        _get_away(scene, who)
        return
    facts = [Fact("fall", who)] if before.status == "up" else []
    scene.say(who, f" is {status}", public=True, facts=facts)
    cancel_escape(scene, who, status)
    put_down(scene, who)


def _get_away(scene: SporeScene, who: Who) -> None:
    sheet = scene.sheet(who)
    if sheet.carried_by is not None:
        scene.update(sheet.carried_by, carrying=None)
    scene.update(who, escapes_after=None, head=None, carrying=None, carried_by=None, presence="absent")
    scene.say(who, " has escaped", public=True)
    if sheet.carrying is not None:
        scene.update(sheet.carrying, carried_by=None)
        scene.say(who, " carries ", sheet.carrying, " out", public=True)
        if scene.sheet(sheet.carrying).status != "dead":
            change_status(scene, sheet.carrying, "escaped")
    if sheet.head is not None and scene.sheet(sheet.head).status in ("incapacitated", "dead"):
        scene.update(sheet.head, headless=True)
        scene.say(who, " takes the Head of ", sheet.head, " along", public=True)


def keep_zone(scene: SporeScene, name: str) -> Zone:
    """The Zone of that name, which from now on stays on the table even when it is empty."""
    zone = find_zone(scene, name) or Zone(name)
    if zone not in scene.table.zones:
        scene.set_table(zones=(*scene.table.zones, zone))
    return zone


def shift(scene: SporeScene, who: Who, zone: str | None) -> bool:
    """Put one combatant in a Zone. Returns whether that was a move."""
    sheet = scene.sheet(who)
    if same_zone(sheet.zone, zone):
        return False
    scene.update(who, zone=zone, presence="moved" if sheet.presence == "stayed" else sheet.presence)
    return True


def change_zone(scene: SporeScene, who: Who, name: str | None) -> None:
    """Someone carried goes with the carrier; someone who goes alone is carried no more."""
    zone = name and (find_zone(scene, name) or Zone(name)).name
    if shift(scene, who, zone):
        put_down(scene, scene.sheet(who).carried_by)
        if (load := scene.sheet(who).carrying) is not None:
            shift(scene, load, zone)
