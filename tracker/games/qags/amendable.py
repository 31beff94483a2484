"""The Words, weapons and modifiers of a roll, as an amendment offers them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.games.qags.rolls import RollSide
from tracker.games.qags.state import QagsScene, Sheet
from tracker.games.qags.weapons import UNARMED, Term, Weapon
from tracker.games.qags.words import ratings_of, terms_of
from tracker.scene.command import Argument
from tracker.text.sentences import signed

_MODIFIERS = range(6, -7, -1)
_PLAIN_WEAPONS = tuple(Weapon(str(bonus)) for bonus in range(1, 7))


def word_argument(scene: QagsScene, side: RollSide) -> Argument:
    assert side.who is not None
    sheet = scene.sheet(side.who)

    def in_words(terms: Sequence[Term]) -> str:
        return replace(side, terms=tuple(term for term in terms if term not in side.penalties)).sum

    choices = {in_words(terms_of(sheet, rating)): str(rating) for rating in ratings_of(sheet)}
    return Argument(side.who, "Word", in_words(side.terms), choices)


def weapon_argument(sheet: Sheet, side: RollSide) -> Argument:
    weapons = (sheet.melee_weapon, sheet.ranged_weapon, UNARMED, *_PLAIN_WEAPONS)
    return Argument(side.who, "weapon", side.weapon.label, {weapon.label: str(weapon) for weapon in weapons})


def modifier_argument(side: RollSide | None, modifier: int) -> Argument:
    choices = {_in_words(each): each for each in _MODIFIERS}
    return Argument(side.who if side else None, "modifier", _in_words(modifier), choices)


def _in_words(modifier: int) -> str:
    return signed(modifier) if modifier else "0"
