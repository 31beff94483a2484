"""From Words and Skills to a Number."""

import re
from functools import lru_cache

from msgspec.structs import replace

from tracker.games.qags.state import Rating, Sheet
from tracker.games.qags.weapons import Term
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted

BASIC_WORDS = ("body", "brain", "nerve")
_NUMBER_LAST = pattern(r"(.*\S) ([0-9]{1,4})")
_NUMBER_FIRST = pattern(r"(-?[0-9]{1,4})(?: (.+))?")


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


def _without_printed_numbers(sheet: Sheet, rating: Rating) -> list[int | str]:
    """The parts of a rating. "Ninja 14 + 2 Swords", as the window prints it, has those of Ninja+Swords."""
    words, parts = words_of(sheet), list[int | str]()
    for whole in _parts(rating):
        if isinstance(whole, int) or _find(words, whole) or _find(sheet.skills, whole):
            parts.append(whole)
            continue
        for part in re.split(r" (?=-[0-9])", re.sub(r" [−-] ?(?=[0-9])", " -", whole)):
            last, first = _NUMBER_LAST.fullmatch(part), _NUMBER_FIRST.fullmatch(part)
            if first and not first[2]:
                parts.append(int(first[1]))
            elif last and (word := _find(words, last[1])) and word.amount == int(last[2]):
                parts.append(word.name)
            elif first and (skill := _find(sheet.skills, first[2])) and skill.amount == int(first[1]):
                parts.append(skill.name)
            else:
                parts.append(part)
    return parts


def terms_of(sheet: Sheet, rating: Rating, field: str = "word") -> tuple[Term, ...]:
    """The Word or Number, then each Skill. Raises a `Refusal` about `field` for one that the sheet lacks."""
    if rating == "Body":
        return (Term(sheet.body, "Body"),)
    words: list[Term] = []
    extras: list[Term] = []
    for part in _without_printed_numbers(sheet, rating):
        if isinstance(part, int):
            extras.append(Term(part))
        elif not words and (word := _find(words_of(sheet), part)):
            words.append(word)
        elif skill := _find(sheet.skills, part):
            extras.append(skill)
        elif _find(words_of(sheet), part):
            raise Refusal(f"A roll takes one Word, not both {words[0].name} and {part}.", field)
        elif (last := _NUMBER_LAST.fullmatch(part)) and (word := _find(words_of(sheet), last[1])):
            raise Refusal(f"{word.name} is {word.amount} on the sheet, not {last[2]}.", field)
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


def with_typed_words(sheet: Sheet) -> Sheet:
    """A usual roll that was typed with its Number, as in melee="Pirate 14", becomes that Word. A new one is added."""
    for field in ("melee", "ranged", "dodge"):
        parts = _without_printed_numbers(sheet, getattr(sheet, field))
        typed = _NUMBER_LAST.fullmatch(str(parts[0]))
        known = words_of(sheet) | sheet.skills
        if typed and not (_find(known, typed[0]) or _find(known, typed[1])):
            sheet, parts[0] = replace(sheet, words=sheet.words | {typed[1]: int(typed[2])}), typed[1]
        sheet = replace(sheet, **{field: Rating("+".join(map(str, parts)))})
    return sheet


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
