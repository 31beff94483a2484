"""Losing and regaining hit points, falling, and death saves."""

from collections.abc import Sequence

from tracker.games.d20.effects import count_own_turns, end_concentration
from tracker.games.d20.saves import roll_d20
from tracker.games.d20.state import DEATH_SAVES, D20Scene, Status, is_important
from tracker.model.log import Fact, Figure, LogLine, Part
from tracker.model.records import Record, Who

DEATH_SAVE_DC = 10
CRITICALLY_HITS = " critically hits "


class Wound(Record, frozen=True):
    """Damage after resistances, and all about it that decides what it does."""

    amount: int
    working: tuple[str, ...] = ()
    by: Who | None = None
    cause: str = ""
    critical: bool = False
    knock_out: bool = False


def fall(scene: D20Scene, who: Who, status: Status, detail: str = "", by: Who | None = None, cause: str = "") -> None:
    """Leave someone at 0 HP: dying, stable or dead."""
    was = scene.sheet(who).status
    scene.update(who, status=status, hp=0)
    if status == "stable":
        scene.update(who, death_successes=0, death_failures=0)
    ending = " dies" if status == "dead" else f" is {status}"
    scene.say(who, ending, detail=detail, public=True, facts=[Fact("fall", who, 0, by, cause)] * (was == "up"))
    end_concentration(scene, who)
    if status == "dead":
        count_own_turns(scene, {who})


def hurt(scene: D20Scene, who: Who, wound: Wound, sentence: Sequence[Part], public: Sequence[Part] = ()) -> int:
    """Deal and tell a wound. Returns the damage, for the caller's concentration save."""
    sheet = scene.sheet(who)
    if sheet.status == "dead":
        scene.say(who, " is already dead")
        return 0
    amount = scene.damage(who, wound.amount)
    past_temp = max(0, amount - sheet.temp_hp)
    hp, temp_hp = max(0, sheet.hp - past_temp), max(0, sheet.temp_hp - amount)
    scene.update(who, hp=hp, temp_hp=temp_hp)
    if not scene.quiet:
        changes = (("temporary HP", sheet.temp_hp, temp_hp), ("HP", sheet.hp, hp))
        working = [*wound.working, *(f"{label} {old} → {new}" for label, old, new in changes if old != new)]
        # Players are told a 0 like any other number, since "no damage" would give an immunity away.
        figure = Figure(who, f" for {amount}")
        facts = [Fact("damage", who, amount, wound.by, wound.cause)] * bool(amount)
        detail = "; ".join(filter(None, working))
        scene.say(*sentence, figure, detail=detail, public=(*(public or sentence), figure), facts=facts)
    if past_temp and not hp:
        _at_zero(scene, who, wound, past_temp - sheet.hp)
    return amount


def wound_as_played(scene: D20Scene, who: Who, log: Sequence[LogLine]) -> None:
    """Each blow counts by itself, since at 0 HP each is a failed death save."""
    for line in log:
        for fact in (each for each in line.facts if each.who == who):
            if fact.kind == "damage":
                wound = Wound(fact.amount, (), fact.by, fact.cause, critical=CRITICALLY_HITS in line.public)
                hurt(scene, who, wound, (who, " is hit"))
            elif fact.kind == "heal" and scene.sheet(who).status != "dead":
                mend(scene, who, fact.amount)


def _at_zero(scene: D20Scene, who: Who, wound: Wound, left_over: int) -> None:
    sheet = scene.sheet(who)
    if sheet.status == "up" and wound.knock_out:
        fall(scene, who, "stable", "knocked out", wound.by, wound.cause)
    elif sheet.status == "up" and not is_important(scene, who):
        fall(scene, who, "dead", "", wound.by, wound.cause)
    elif left_over >= sheet.max_hp:
        why = f"{left_over} damage beyond 0 HP is at least the maximum of {sheet.max_hp}"
        fall(scene, who, "dead", why, wound.by, wound.cause)
    elif sheet.status == "up":
        fall(scene, who, "dying", "", wound.by, wound.cause)
    else:
        if sheet.status == "stable":
            fall(scene, who, "dying")
        _count_death_save(scene, who, 0, 2 if wound.critical else 1, "damage at 0 HP")


def _count_death_save(scene: D20Scene, who: Who, successes: int, failures: int, why: str) -> None:
    sheet = scene.sheet(who)
    made, failed = (
        min(DEATH_SAVES, sheet.death_successes + successes),
        min(DEATH_SAVES, sheet.death_failures + failures),
    )
    scene.update(who, death_successes=made, death_failures=failed)
    what = " makes a death save" if successes else " fails a death save" if failures == 1 else " fails two death saves"
    scene.say(who, what, detail=f"{why}; {made} made, {failed} failed", public=scene.team_of(who).players)
    settle_death_saves(scene, who)


def settle_death_saves(scene: D20Scene, who: Who) -> None:
    sheet = scene.sheet(who)
    if sheet.status == "dying" and DEATH_SAVES in (sheet.death_failures, sheet.death_successes):
        fall(scene, who, "dead" if sheet.death_failures == DEATH_SAVES else "stable")


def death_save(scene: D20Scene, who: Who) -> None:
    face = roll_d20(scene, f"death:{who}", "death save", who).total
    if face == 20:
        scene.say(who, " rolls a 20 on a death save", public=scene.team_of(who).players)
        mend(scene, who, 1)
    else:
        made = face >= DEATH_SAVE_DC
        _count_death_save(scene, who, made, 2 if face == 1 else not made, f"d20 [{face}] against {DEATH_SAVE_DC}")


def mend(scene: D20Scene, who: Who, amount: int) -> None:
    """Heal up to `max_hp`. Any hit point brings the fallen up."""
    sheet = scene.sheet(who)
    hp = max(sheet.hp, min(sheet.hp + amount, sheet.max_hp))
    gained, rises = hp - sheet.hp, hp > 0 and sheet.status != "up"
    scene.update(who, hp=hp)
    if rises:
        scene.update(who, status="up", death_successes=0, death_failures=0)
    scene.say(
        who,
        " is healed",
        Figure(who, f" by {gained}"),
        ", and is up again" * rises,
        detail=f"HP {sheet.hp} → {hp}"
        + (f", and {sheet.max_hp} is the most" if gained < amount else "")
        + "; Prone until they stand is for you to apply" * rises,
        public=True,
        facts=[Fact("heal", who, gained)] * bool(gained),
    )
