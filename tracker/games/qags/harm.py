"""Losing and regaining Health Points, and the roll against death."""

from collections.abc import Sequence

from tracker.games.qags.acting import prepare, throw, told
from tracker.games.qags.rolls import Roll, RollSide
from tracker.games.qags.state import BODY, QagsScene, Status, capped
from tracker.games.qags.weapons import Term
from tracker.model.log import Fact, Figure, Part
from tracker.model.records import Who


def hurt(
    scene: QagsScene,
    who: Who,
    amount: int,
    sentence: Sequence[Part] = (),
    working: str = "",
    dice: str = "",
    *,
    fire: bool = False,
    by: Who | None = None,
    cause: str = "",
    public: Sequence[Part] | None = None,
) -> int:
    """Take damage off HP, add fire damage to the OFN, and tell it. The caller sees to `face_death`.

    Returns the damage, which an amendment may have changed.
    """
    sheet, amount = scene.sheet(who), scene.damage(who, amount)
    hp, ofn = max(0, sheet.hp - amount), capped(sheet.ofn + amount) if fire else sheet.ofn
    if amount:
        scene.update(who, hp=hp, ofn=ofn)
    if scene.quiet:
        return amount
    ending: list[Part] = [Figure(who, f" for {amount}")] if amount else [", but does no damage"]
    if fire and amount and not sheet.ofn:
        ending.append(", and sets them alight")
    changes = [f"HP {sheet.hp} → {hp}"] * bool(amount) + [f"on fire {sheet.ofn} → {ofn}"] * (ofn != sheet.ofn)
    scene.say(
        *sentence,
        *ending,
        detail="; ".join(filter(None, (working, *changes, dice))),
        public=(*(public or sentence), *ending),
        facts=[Fact("damage", who, amount, by, cause)] if amount else (),
    )
    return amount


def arithmetic(start: int, loser: Roll, target: RollSide, amount: int, bonus: Term | None = None) -> str:
    """Such as "12 − 7 + 4 broadsword − 2 armor = 7"."""
    terms = (bonus, Term(-target.armor, "armor"), Term(-target.cover, "cover"))
    kept = [term for term in terms if term and term.amount]
    total = start - loser.result + sum(term.amount for term in kept)
    outcome = str(amount) if total == amount else f"−{-total}, so 0"
    return " ".join((f"{start} − {loser.result}", *map(str, kept), f"= {outcome}"))


def fall(scene: QagsScene, who: Who, status: Status, detail: str = "", by: Who | None = None, cause: str = "") -> None:
    """Leave someone at 0 HP, helpless or dead."""
    was = scene.sheet(who).status
    scene.update(who, status=status, hp=0)
    ending = " dies" if status == "dead" else f" is {'still ' * (status == was)}{status}"
    scene.say(who, ending, detail=detail, public=True, facts=[Fact("fall", who, 0, by, cause)] * (was == "up"))


def face_death(scene: QagsScene, who: Who, by: Who | None = None, cause: str = "") -> None:
    """For someone who has just taken damage: at 0 HP they die, unless important and lucky."""
    sheet = scene.sheet(who)
    if sheet.hp or sheet.status == "dead":
        return
    if not sheet.important:
        fall(scene, who, "dead", "", by, cause)
        return
    side = prepare(scene, who, BODY)
    roll = throw(scene, side, f"death:{who}", "Body to cheat death")
    detail = "" if scene.quiet else f"to cheat death, {told(scene, side, roll)}{', so they live' * bool(roll.result)}"
    fall(scene, who, "dying" if roll.result else "dead", detail, by, cause)


def mend(scene: QagsScene, who: Who, amount: int) -> None:
    """Heal up to `max_hp`. Any healing counts as treatment, and 1 HP is enough to act."""
    sheet = scene.sheet(who)
    hp = max(sheet.hp, min(sheet.hp + amount, sheet.max_hp))
    status = "up" if hp else "stable"
    scene.update(who, hp=hp, status=status)
    gained = hp - sheet.hp
    scene.say(
        who,
        " is healed",
        Figure(who, f" by {gained}"),
        "" if status == sheet.status else ", and is up again" if hp else ", and is stable",
        detail=f"HP {sheet.hp} → {hp}" + (f", and {sheet.max_hp} is the most" if gained < amount else ""),
        public=True,
        facts=[Fact("heal", who, gained)] if gained else (),
    )
