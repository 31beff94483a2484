"""A weapon: terms joined by +, each a number, a size, a trait, a preset, or the GM's own `label:number`.

It can also be written as people and the window write it: "Cutlass +3", "big fire", "Laser sword +5, fire".
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from tracker.model.records import MAX_NAME, MAX_NUMBER, Notation, Record
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, key_of, quoted, signed

FIRE = "fire"
SIZES = {"tiny": 0, "small": 1, "medium": 2, "big": 3, "huge": 4}
TRAITS = {"pointy": 1, "sharp": 1, "mechanical": 1, "scary": 1, "building-destroying": 50, FIRE: 0}
PRESETS = {
    "pea-shooter": 0,
    "bb-gun": 0,
    "arrow": 1,
    "small-pistol": 1,
    ".22-rifle": 1,
    "9mm": 2,
    "magnum": 2,
    ".44-magnum": 3,
    "gatling-gun": 3,
    ".50-cal": 4,
    "telephone-pole": 4,
    "thrown-car": 4,
    "broadsword": 4,
    "chainsaw": 6,
    "cathedralpult": 55,
}
_KNOWN = SIZES | {"large": SIZES["big"]} | TRAITS | PRESETS
_BOOK_SPELLINGS = {
    "frickin-huge": "huge",
    "fricking-huge": "huge",
    "mechanically-assisted": "mechanical",
    "9mm-pistol": "9mm",
    "9-mm": "9mm",
    "9-mm-pistol": "9mm",
    "peashooter": "pea-shooter",
    ".50-caliber": ".50-cal",
}
_TERM = pattern(r"(?:([^:]*[^:\s])\s*:\s*)?(-?[0-9]{1,9})")
_WITH_FIRE = pattern(r"(.*?[0-9)]) ?(?:[,+ ]|and|with) ?fire", re.IGNORECASE)
# Without a sign only one digit is a bonus, since Colt 45 is a name.
_NAME_AND_BONUS = pattern(r"([^:+]*[^\s:+,]),?(?: ?\+ ?([0-9]{1,9})| (-[0-9]{1,9}|[0-9])| ?\(([+-]?[0-9]{1,9})\))")
_BONUS_AND_NAME = pattern(r"([+-][0-9]{1,9}) ([^:+]+)")
_LONGEST_KNOWN = 3


class Term(Record, frozen=True):
    """One part of a sum. A bare number has no name."""

    amount: int
    name: str = ""

    def __str__(self) -> str:
        # "+ 2 9mm" would read as 29.
        name = f"({self.name})" if self.name.lstrip(".")[:1].isdigit() else self.name
        return f"{'−' if self.amount < 0 else '+'} {abs(self.amount)} {name}".rstrip()


class WeaponParts(Record, frozen=True):
    """What a weapon's text comes to."""

    spelling: str
    terms: tuple[Term, ...]
    bonus: int
    fire: bool
    name: str
    """Such as "big pointy". Fire, which adds nothing, is no part of it."""


def spell_term(term: Term) -> str:
    if _KNOWN.get(term.name) == term.amount:
        return term.name
    return f"{term.name}:{term.amount}" if term.name else str(term.amount)


def _terms(text: str) -> list[Term]:
    """What stands between two plus signs. The book parts its terms with commas, but the GM's own label may hold one."""
    parts = [part.strip() for part in text.split(",")]
    listed = ":" not in text and all(parts) and not re.search(r"[0-9],[0-9]", text)
    return [_term(part) for part in (parts if listed else [text])]


def _key(text: str) -> str:
    key = re.sub("['’]", "", key_of(text)).replace(" ", "-")
    return _BOOK_SPELLINGS.get(key, key)


def _term(text: str) -> Term:
    key = _key(text)
    if key in _KNOWN:
        return Term(_KNOWN[key], key)
    if found := _TERM.fullmatch(text.replace("−", "-")):
        return Term(int(found[2]), found[1] or "")
    close = closest(key, _KNOWN)
    hint = f"did you mean {close}?" if close else f"give its bonus, as in {quoted(text)[1:-1]} +2."
    raise Refusal(f"There is no weapon {quoted(text)}; {hint}")


def split_sum(text: str, what: str) -> list[str]:
    """The terms of "a + b", tidied."""
    if len(text) > MAX_NAME or re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        raise Refusal(f"{what} is one line of at most {MAX_NAME} characters.")
    terms = [" ".join(term.split()) for term in text.strip().removeprefix("+").split("+")]
    if not all(terms):
        raise Refusal(f"{what} is made of terms joined by +, and one is missing in {quoted(text)}.")
    return terms


def _known_terms(text: str) -> list[Term] | None:
    """The terms of "big pointy" or "small pistol, fire". All words but one number must be known."""
    words, terms = re.sub(r"[,+]", " ", text).split(), []
    while words:
        for length in range(_LONGEST_KNOWN, 0, -1):
            if (key := _key(" ".join(words[:length]))) in _KNOWN:
                terms.append(Term(_KNOWN[key], key))
                break
        else:
            if not re.fullmatch(r"-?[0-9]{1,9}", words[0]):
                return None
            terms.append(Term(int(words[0])))
        del words[:length]
    return terms if terms and sum(not term.name for term in terms) < 2 else None


def _named(name: str, bonus: int) -> list[Term]:
    """A weapon of that name, which adds `bonus` in all."""
    terms = [] if name.casefold() == "weapon" else _known_terms(name)
    if terms is None:
        return [Term(bonus, name)]
    rest = bonus - sum(term.amount for term in terms)
    return [*terms, Term(rest)] if rest or not terms else terms


def _plain_terms(text: str) -> list[Term] | None:
    """The terms of a weapon that is written in plain words."""
    burning = _WITH_FIRE.fullmatch(text)
    rest, fire = (burning[1], [Term(0, FIRE)]) if burning else (text, [])
    if found := _NAME_AND_BONUS.fullmatch(rest):
        return _named(found[1], int(found[2] or found[3] or found[4])) + fire
    if (found := _BONUS_AND_NAME.fullmatch(rest)) and not _known_terms(found[2]):
        return _named(found[2], int(found[1])) + fire
    return _known_terms(text)


def _all_terms(text: str) -> list[Term]:
    parts = split_sum("0" if text.strip().casefold() in ("", "none", "no weapon", "unarmed") else text, "A weapon")
    tidy = " ".join(text.replace("−", "-").split())
    if tidy.endswith(", fire") and " +" in tidy and (labelled := _plain_terms(tidy)):
        return labelled
    try:
        terms = [term for part in parts for term in _terms(part)]
    except Refusal:
        if plain := _plain_terms(tidy):
            return plain
        if len(re.findall(r"[^\W\d] ?\+ ?[0-9]+ ?(?:,|;|/| and |$)", tidy)) > 1:
            raise Refusal("Give one weapon here. Another can be chosen on the card, in the exchange itself.") from None
        raise
    # "Broadsword +4" says what a broadsword adds. "broadsword+4" and "Broadsword +1" are better swords.
    restated = len(terms) == 2 and terms[0].name in _KNOWN and terms[1] == Term(terms[0].amount)
    return terms[:1] if restated and re.search(r"\S \+[0-9]+$", tidy) else terms


@lru_cache(maxsize=1024)
def _weigh(text: str) -> WeaponParts:
    terms = tuple(_all_terms(text))
    bonus = sum(term.amount for term in terms)
    if abs(bonus) > MAX_NUMBER:
        raise Refusal(f"A weapon adds at most {MAX_NUMBER:,}, not {bonus:,}.")
    name = " ".join(term.name for term in terms if term.name not in ("", FIRE))
    return WeaponParts("+".join(map(spell_term, terms)), terms, bonus, any(term.name == FIRE for term in terms), name)


class Weapon(Notation):
    """Such as `4`, `big+pointy`, `broadsword`, `2+fire` or `laser sword:5+fire`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(_weigh(str(text)).spelling)

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return (*PRESETS, *SIZES, *TRAITS)

    @classmethod
    def number_question(cls, text: str) -> str | None:
        name = " ".join(text.split())
        unknown = re.fullmatch(r"[^:+]*[^\W\d][^:+]*", name) and len(name) < MAX_NAME // 2 and not _plain_terms(name)
        return f"What does {name} add to damage?" if unknown else None

    def in_words(self) -> str:
        return self.label if self.heft.name else "" if self == UNARMED else str(self)

    @property
    def heft(self) -> WeaponParts:
        return _weigh(self)

    @property
    def bonus(self) -> int:
        return _weigh(self).bonus

    @property
    def fire(self) -> bool:
        return _weigh(self).fire

    @property
    def label(self) -> str:
        """Such as "Broadsword +4"."""
        heft = self.heft
        if not (heft.name or heft.bonus):
            return "Fire" if heft.fire else "No weapon"
        name = heft.name or "weapon"
        fire = ", fire" if heft.fire else ""
        bonus = signed(heft.bonus)
        # For a broadsword+1, "Broadsword +5" would be read as a broadsword and 5 more.
        if not fire and heft.bonus >= 0 and _KNOWN.get(_key(name), heft.bonus) != heft.bonus:
            bonus = f"({bonus})"
        return f"{name[0].upper()}{name[1:]} {bonus}{fire}"

    @property
    def sum(self) -> str:
        """Such as "3 big + 1 pointy = 4"."""
        heft = self.heft
        if len(heft.terms) == 1 and not (heft.name or heft.fire):
            return f"Adds {heft.bonus}"
        parts = " ".join(str(term) for term in heft.terms if term.name != FIRE or term.amount).removeprefix("+ ")
        return f"{parts or 0} = {heft.bonus}".replace("= -", "= −") + (", and sets alight" if heft.fire else "")

    @property
    def size(self) -> str | None:
        return next((_size(term) for term in self.heft.terms if _size(term)), None)

    def has(self, trait: str) -> bool:
        return any(term.name == trait for term in self.heft.terms)

    def sized(self, size: str | None) -> "Weapon":
        """The same weapon in another size, or in none."""
        return _joined([Term(SIZES[size], size)] if size else [], (t for t in self.heft.terms if not _size(t)))

    def toggled(self, trait: str) -> "Weapon":
        """The same weapon with a trait that it lacks, or without one that it has."""
        others = (term for term in self.heft.terms if term.name != trait)
        return _joined(others, [] if self.has(trait) else [Term(TRAITS[trait], trait)])


def _size(term: Term) -> str | None:
    return "big" if term.name == "large" else term.name if term.name in SIZES else None


def _joined(*parts: Iterable[Term]) -> Weapon:
    return Weapon.parse("+".join(spell_term(term) for terms in parts for term in terms if term != Term(0)))


UNARMED = Weapon("0")
