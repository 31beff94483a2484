"""The attack that a forecast lends to someone whose sheet has none. The figures are our own, and never used in play."""

from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.state import Sheet
from tracker.model.dice import Dice
from tracker.model.records import Record

POTION = Dice("2d4+2")
_TOP_LEVEL = 20


class StandIn(Record, frozen=True):
    level: int
    attacks: int
    bonus: int
    damage: DamageRoll

    def __str__(self) -> str:
        times = f"{self.attacks} × " * (self.attacks > 1)
        return f"level {self.level}: {times}{self.bonus:+} for {self.damage}"


def stand_in(sheet: Sheet) -> StandIn | None:
    """None for someone who can deal damage, or whose challenge is 0. A challenge serves as a level."""
    if sheet.challenge == "0" or any(action.parts.threat.damage for action in sheet.actions):
        return None
    level = min(
        _TOP_LEVEL, sheet.level or (int(sheet.challenge) if sheet.challenge and sheet.challenge.isdigit() else 1)
    )
    ability, proficiency = 3 + (level >= 4) + (level >= 8), 2 + (level - 1) // 4
    attacks = 1 + (level >= 5) + (level >= 11) + (level >= 17)
    return StandIn(level, attacks, ability + proficiency, DamageRoll(f"1d10+{ability}"))
