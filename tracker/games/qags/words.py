"""From Words and Skills to a Number."""

import re
from functools import lru_cache

from tracker.games.qags.state import Rating, Sheet
from tracker.games.qags.weapons import Term
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted

BASIC_WORDS = ("body", "brain", "nerve")


@lru_cache(maxsize=1024)
def _parts(rating: str) -> tuple[int | str, ...]:
    return tuple(int(part) if re.fullmatch(r"-?[0-9]{1,4}", part) else part for part in rating.split("+"))


def _find(numbers: dict[str, int], name: str) -> Term | None:
    if name in numbers:
        return Term(numbers[name], name)
    wanted = fold(name)
    return next((Term(number, each) for each, number in numbers.items() if fold(each) == wanted), None)


def words_of(sheet: Sheet) -> dict[str, int]:
    return {"Body": sheet.body, "Brain": sheet.brain, "Nerve": sheet.nerve} | sheet.words


def terms_of(sheet: Sheet, rating: Rating, field: str = "word") -> tuple[Term, ...]:
    """The Word or Number, then each Skill. Raises a `Refusal` about `field` for one that the sheet lacks."""
    if rating == "Body":
        return (Term(sheet.body, "Body"),)
    words: list[Term] = []
    extras: list[Term] = []
    for part in _parts(rating):
        if isinstance(part, int):
            extras.append(Term(part))
        elif not words and (word := _find(words_of(sheet), part)):
            words.append(word)
        elif skill := _find(sheet.skills, part):
            extras.append(skill)
        elif _find(words_of(sheet), part):
            raise Refusal(f"A roll takes one Word, not both {words[0].name} and {part}.", field)
        else:
            known = listing([*words_of(sheet), *sheet.skills], "or")
            raise Refusal(f"There is no Word or Skill {quoted(part)} on the sheet; choose {known}.", field)
    if not words and all(term.name for term in extras):
        raise Refusal(f"{extras[0].name} is a Skill, which adds to a Word, as in Body+{extras[0].name}.", field)
    return (*words, *extras)


def knows(sheet: Sheet, rating: Rating) -> bool:
    try:
        terms_of(sheet, rating)
    except Refusal:
        return False
    return True


def check_words(sheet: Sheet) -> None:
    """Refuse a sheet whose default Word or Skill is not among its Words and Skills."""
    for field, names in (("words", sheet.words), ("skills", sheet.skills)):
        for name in names:
            if fold(name) in BASIC_WORDS:
                raise Refusal(f"{name} has a field of its own, as in {fold(name)}=12.", field)
            if "+" in name:
                raise Refusal(f"A + joins a Word to a Skill, so {quoted(name)} cannot hold one.", field)
    for field in ("melee", "ranged", "dodge"):
        terms_of(sheet, getattr(sheet, field), field)


def ratings_of(sheet: Sheet) -> list[Rating]:
    """Every Word, alone and with each Skill: what to offer."""
    return [Rating(word + skill) for word in words_of(sheet) for skill in ("", *(f"+{each}" for each in sheet.skills))]
