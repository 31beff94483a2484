"""From damage as it is written to the number that a target takes."""

from collections.abc import Mapping
from functools import lru_cache
from math import floor

from msgspec.structs import replace

from tracker.games.d20.conditions import conditions_of
from tracker.games.d20.damage_text import PHYSICAL, DamageRoll, Terms
from tracker.games.d20.state import D20Scene
from tracker.model.dice import Dice
from tracker.model.dice_odds import mean_of
from tracker.model.records import Record, Who

MATERIALS = ("magical", "silvered", "adamantine")


class Blow(Record, frozen=True):
    """What a blow is made of, which decides whether `nonmagical` and its like stop it."""

    magical: bool = False
    silvered: bool = False
    adamantine: bool = False

    def names(self, kind: str) -> set[str]:
        """Every entry of `resist`, `immune` or `vulnerable` that fits damage of this type."""
        if self.magical or kind not in PHYSICAL:
            return {kind}
        return {kind, "nonmagical", *["nonsilvered"] * (not self.silvered), *["nonadamantine"] * (not self.adamantine)}


_PLAIN = Blow()


class Defense(Record, frozen=True):
    """How one target takes one type of damage."""

    immune: bool = False
    resists: bool = False
    vulnerable: bool = False
    unless: str = ""
    """What would get through, such as "magical or silvered"."""

    def taken(self, amount: int, half: bool = False) -> int:
        amount = 0 if self.immune else max(0, amount) // (2 if half else 1)
        return amount // (2 if self.resists else 1) * (2 if self.vulnerable else 1)

    def words(self) -> list[str]:
        unless = self.unless and f" unless {self.unless}"
        if self.immune:
            return [f"immune{unless}"]
        return [f"resisted{unless}"] * self.resists + ["vulnerable"] * self.vulnerable


def defense(scene: D20Scene, who: Who, kind: str, blow: Blow) -> Defense:
    sheet, names = scene.sheet(who), blow.names(kind)
    immune, resisted = names.intersection(sheet.immune), names.intersection(sheet.resist)
    petrified = not immune and "petrified" in conditions_of(scene, who)
    unless = "" if petrified else _way_through(immune or resisted)
    return Defense(bool(immune), bool(resisted) or petrified, not names.isdisjoint(sheet.vulnerable), unless)


def _way_through(stopping: set[str]) -> str:
    if not stopping or not all(each.startswith("non") for each in stopping):
        return ""
    others = [each.removeprefix("non") for each in stopping if each != "nonmagical" and len(stopping) == 1]
    return " or ".join(("magical", *others))


def _critical(dice: Dice, rule: str) -> Dice:
    if rule == "max-plus-roll":
        return Dice.of(dice.pools, dice.fixed + sum(sign * pool.least * pool.sides for sign, pool in dice.pools))
    doubled = ((sign, replace(pool, count=2 * pool.count, keep=2 * pool.keep)) for sign, pool in dice.pools)
    return Dice.of(tuple(doubled), dice.fixed)


@lru_cache(maxsize=1024)
def _terms(damage: DamageRoll, critical_rule: str | None, average: bool) -> Terms:
    terms = [(_critical(dice, critical_rule) if critical_rule else dice, kind) for dice, kind in damage.terms]
    return tuple((Dice.of((), floor(mean_of(dice))) if average else dice, kind) for dice, kind in terms)


def terms_to_roll(scene: D20Scene, by: Who | None, damage: DamageRoll | None, critical: bool = False) -> Terms:
    """The terms as a critical hit and the house rules change them."""
    average = scene.house.monster_damage == "average" and not (by and scene.team_of(by).players)
    return _terms(damage, scene.house.critical if critical else None, average) if damage else ()


def roll_damage(
    scene: D20Scene, key: str, by: Who | None, damage: DamageRoll | None, critical: bool = False
) -> tuple[dict[str, int], str]:
    """The sum for each type, and its arithmetic."""
    sums: dict[str, int] = {}
    shown = []
    for place, (dice, kind) in enumerate(terms_to_roll(scene, by, damage, critical)):
        prompt = " ".join(filter(None, (f"{scene.name(by)}'s" if by else "The", "critical" * critical, kind, "damage")))
        roll = scene.roll(f"{key}:damage:{place}", prompt, by, dice)
        sums[kind] = sums.get(kind, 0) + roll.total
        if not scene.quiet:
            shown.append(f"{f'{roll} = ' if roll.thrown else ''}{roll.total} {kind}".strip())
    return sums, ", ".join(shown)


def damage_taken(scene: D20Scene, who: Who, sums: Mapping[str, int], blow: Blow, half: bool = False) -> tuple[int, str]:
    """What gets through to `who`, and why it differs from what was rolled."""
    total, notes = 0, []
    for kind, amount in sums.items():
        held = defense(scene, who, kind, blow)
        total += (taken := held.taken(amount, half))
        if reasons := ["halved"] * half + held.words():
            notes.append(f"{f'{amount} {kind}'.strip()} → {taken}, {' and '.join(reasons)}")
        if blow != _PLAIN and not (held.immune or held.resists) and defense(scene, who, kind, _PLAIN).unless:
            notes.append(f"{'magical' if blow.magical else 'silvered' if blow.silvered else 'adamantine'} gets through")
    return total, "; ".join(notes)
