"""The arithmetic of QAGS, apart from any scene. The commands and the odds both call it."""

from tracker.games.qags.state import Affliction, HouseRules, Sheet, capped
from tracker.games.qags.weapons import UNARMED, Term, Weapon
from tracker.model.records import Record, Who

FORCES_NUMBER = 19
FIRE_DROP = 2
_PENALTIES = ("ganged up", "focus", "modifier")


class Roll(Record, frozen=True):
    """A d20 against a Number. The helpless roll no die."""

    die: int | None
    number: int

    @property
    def result(self) -> int:
        """The die if it is at most the Number and no 20, else 0."""
        die = self.die
        return die if die is not None and die <= self.number and die != 20 else 0

    @property
    def labels(self) -> tuple[str, ...]:
        if self.die == 20:
            return ("Bad Break",)
        if not self.result:
            return ()
        return ("Lucky Break",) * (self.die == self.number) + ("Quirky Success",) * (self.die == 1)


class RollSide(Record, frozen=True):
    """One side of a roll, prepared: all but the die. A fire and the Cruel Forces are nobody."""

    who: Who | None
    number: int
    terms: tuple[Term, ...] = ()
    """What the Number is made of: the Word, its Skills, and each penalty by name."""
    weapon: Weapon = UNARMED
    armor: int = 0
    cover: int = 0
    helpless: bool = False
    """Rolls no die, and has a result of 0."""
    harmless: str = ""
    """Why winning deals no damage. Empty if it does."""

    @property
    def protection(self) -> int:
        return self.armor + self.cover

    @property
    def penalties(self) -> tuple[Term, ...]:
        """The terms that do not come from the sheet."""
        return tuple(term for term in self.terms if term.name in _PENALTIES)

    def roll(self, die: int | None) -> Roll:
        return Roll(None if self.helpless else die, self.number)

    @property
    def sum(self) -> str:
        """Such as "Ninja 13 + 2 Swords − 2 ganged up"."""
        if not self.terms:
            return str(self.number)
        first, *others = self.terms
        return " ".join((f"{first.name} {first.amount}".strip(), *map(str, others)))


def strength(roll: Roll, house: HouseRules) -> tuple[int, int]:
    """All that counts of a roll when it is resisted: its result, and by the house rule, a success's Number."""
    result = roll.result
    return result, roll.number if result and house.tie == "higher-number" else 0


def beats(mine: Roll, theirs: Roll, house: HouseRules) -> bool:
    """Whether `mine` wins a resisted roll. Equal strengths have no winner."""
    return strength(mine, house) > strength(theirs, house)


def strike(winner: Roll, loser: Roll, bonus: int, protection: int) -> int:
    """The margin of a resisted roll, plus the weapon, less armor and cover."""
    return max(0, winner.result - loser.result + bonus - protection)


def dealt(striker: RollSide, mine: Roll, target: RollSide, theirs: Roll, house: HouseRules) -> int:
    """The damage that `striker` deals `target` in one resisted roll, whoever wins it."""
    if striker.harmless or not beats(mine, theirs, house):
        return 0
    return strike(mine, theirs, striker.weapon.bonus, target.protection)


def scorch(difficulty: int, roll: Roll, protection: int) -> int:
    """The fire damage of standing in a fire."""
    return max(0, difficulty - roll.result - protection)


class Burning(Record, frozen=True):
    """Steps 2 and 4 of the end of a round, for one combatant."""

    flames: int
    """The OFN when it hurts."""
    burn: int
    """Its damage."""
    ofn: int
    """What is left of it."""
    suffered: int
    """The damage of all afflictions."""
    afflictions: tuple[Affliction, ...]
    """What is left of them."""


def burning(sheet: Sheet, house: HouseRules, scorched: int = 0) -> Burning:
    """A round of being on fire and afflicted, after `scorched` more fire damage than the sheet shows."""
    before = capped(sheet.ofn + scorched)
    after = before if sheet.in_fire is not None else max(0, before - FIRE_DROP)
    flames = after if house.fire_order == "drop-first" else before
    burn = max(0, flames - sheet.armor) if house.armor_stops_burning else flames
    left = tuple(
        Affliction.of(each.name, each.number - each.drop, each.drop)
        for each in sheet.afflictions
        if each.number > each.drop
    )
    return Burning(flames, burn, after, sum(each.number for each in sheet.afflictions), left)
