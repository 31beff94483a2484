"""What a player calls out, as it is typed: "18 to hit, 9 slashing", "8d6 fire, DC 15 dex" or "+7"."""

import re

from msgspec.structs import replace

from tracker.games.d20.abilities import ABILITIES, Ability
from tracker.games.d20.conditions import MEANINGS
from tracker.games.d20.damage_text import DAMAGE_TYPES, DamageRoll
from tracker.games.d20.misspellings import closest_type
from tracker.games.d20.prompts import BY_HAND
from tracker.model.dice import Dice, require_short
from tracker.model.records import Record
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

_FLAGS = {
    "critical": "crit(?:ical)?|nat(?:ural)? ?20",
    "half": "half",
    "magical": "magic(?:al)?",
    "silvered": "silver(?:e?d)?",
    "adamantine": "adamantine",
    "ranged": "ranged",
    "knock_out": "knock[ -]?out",
}
_ABILITY = rf"(?P<ability>{'|'.join((*ABILITIES.values(), *ABILITIES))})\b(?: save)?"
_DC = r"(?P<dc>[0-9]{1,4})\b"
_SAVES = (
    rf"\bdc ?{_DC} {_ABILITY}",
    rf"\b{_ABILITY} ?(?:dc ?)?{_DC}(?! (?:{'|'.join(DAMAGE_TYPES)})\b)",
    rf"\b{_DC} {_ABILITY}",
)
_CONDITION = rf"\b(?:effect )?({'|'.join((*MEANINGS, *BY_HAND))})\b"
_WORDS = r"(?:[^\W\d]|[' ]){2,60}?"
_WORDS_FIRST = rf"({_WORDS}):?(?: (d?[0-9].*))?"
_WORD = r"(?<![a-z])[a-z]+(?![a-z0-9%])"
_TO_HIT = r"^([0-9]{1,4})(?: ?(?:to hit|hits?)(?![a-z])| (?=[0-9])| for\b)(?: for\b)?"
_BLOW_WORDS = r"^(?:hits?|takes?|attacks?)(?: |$)"
_HEALING = rf"(?:(?:{_WORDS} )?\+|heal(?:s|ing word|ing potion|ing)?|cure(?: wounds)?) ?(.+)|(.+?) ?heal(?:s|ing)?"
_TEMPORARY = r"temp(?:orary)?(?: hp)? ?([0-9]{1,4})|\+?([0-9]{1,4}) ?temp(?:orary)?(?: hp)?"
_OTHER_WORDS = (
    "crit critical nat natural half magic magical silver silvered adamantine ranged knock knockout out save dc effect "
    "heal heals healing cure temp temporary hp hit hits take takes attack attacks to for"
)
CALL_WORDS = frozenset(
    map(str.lower, (*DAMAGE_TYPES, *ABILITIES, *ABILITIES.values(), *MEANINGS, *BY_HAND, *_OTHER_WORDS.split()))
)


def is_a_word_of_calls(word: str) -> bool:
    """Or the start of one. The "fire" of "9 fire" is no Fire Giant."""
    return any(known.startswith(word.lower()) for known in CALL_WORDS)


class Call(Record, frozen=True):
    to_hit: int | None = None
    damage: DamageRoll | None = None
    save: Ability | None = None
    dc: int | None = None
    effect: str | None = None
    healing: Dice | None = None
    temp_hp: int | None = None
    flags: frozenset[str] = frozenset()
    """Named as the commands' own are."""
    spell: str | None = None

    def as_an_attack_if_critical(self) -> "Call":
        """Only an attack can be critical, so "crit 11" is one, with the die's 20 for a total."""
        plain = self.damage and self.to_hit is None and not self.save and "half" not in self.flags
        return replace(self, to_hit=20) if plain and "critical" in self.flags else self


def _cut(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text without it."""
    found = re.search(pattern, text, re.IGNORECASE)
    return found, " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()) if found else text


def _whole_type(word: re.Match[str]) -> str:
    fits = [kind for kind in DAMAGE_TYPES if kind.startswith(word[0])]
    return fits[0] if len(fits) == 1 else closest_type(word[0]) or word[0]


def _without_its_name(rest: str, text: str) -> str:
    """Such as "smite 12 radiant". A total to hit or a type must show that it is a blow, and no "lay on hands 10"."""
    found = re.fullmatch(_WORDS_FIRST, rest)
    if not (found and found[2]) or found[1] in DAMAGE_TYPES or re.search(rf"\b(?:dc|{_ABILITY})", rest):
        return rest
    words = re.sub(_WORD, _whole_type, found[2]).split()
    if any(word in DAMAGE_TYPES for word in words):
        return found[2]
    to_hit, damage = _cut(_TO_HIT, found[2])
    # A fire bolt is fire.
    kinds = [word for word in found[1].split() if word in DAMAGE_TYPES and damage[-1:].isdecimal()]
    if to_hit or kinds:
        return " ".join((found[2], *kinds[:1]))
    raise Refusal(f"Is {quoted(text)} damage or healing? Type {found[2]} for damage, or +{found[2]} to heal.")


def read_call(text: str) -> Call:
    """A type of damage may be shortened or misspelt. Raises `Refusal`."""
    require_short(text)
    rest = " ".join(re.sub("[,;]", " ", text.lower()).split())
    if re.fullmatch(r"nat(?:ural)? ?1", rest):
        return Call(to_hit=1)
    if found := re.fullmatch(_TEMPORARY, rest):
        return Call(temp_hp=int(found[1] or found[2]))
    if found := re.fullmatch(_HEALING, rest):
        return Call(healing=Dice.parse(found[1] or found[2]))
    flags, rest = set(), re.sub(_BLOW_WORDS, "", rest)
    for flag, pattern in _FLAGS.items():
        found, rest = _cut(rf"\b(?:{pattern})\b", rest)
        flags.update([flag] if found else [])
    rest = rest.removeprefix("for ")
    save, rest = next((cut for pattern in _SAVES if (cut := _cut(pattern, rest))[0]), (None, rest))
    effect, rest = _cut(_CONDITION, rest)
    to_hit, rest = _cut(_TO_HIT, rest if save else _without_its_name(rest, text))
    if re.search(rf"\b(?:dc|{_ABILITY})", rest):
        raise Refusal("A save needs both its ability and its DC, as in dex 15.")
    if re.search(r"[0-9] [0-9]", rest) or (save and to_hit):
        raise Refusal(f"{quoted(text)} has one number too many.")
    spell = None
    if found := re.fullmatch(_WORDS_FIRST, rest):
        if found[1] in DAMAGE_TYPES and found[2]:
            rest = f"{found[2]} {found[1]}"
        elif save and (found[2] or effect):
            spell, rest = found[1].capitalize(), found[2] or ""
        elif save and found[1] not in DAMAGE_TYPES:
            raise Refusal("Add what a failed save brings: damage such as 8d6 fire, or a condition such as paralyzed.")
    rest = re.sub(_WORD, _whole_type, rest.lstrip("-− "))
    return Call(
        int(to_hit[1]) if to_hit else None,
        DamageRoll.parse(rest) if rest else None,
        Ability.parse(save["ability"]) if save else None,
        int(save["dc"]) if save else None,
        effect[1].capitalize() if effect else None,
        flags=frozenset(flags),
        spell=spell,
    )
