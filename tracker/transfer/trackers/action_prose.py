"""From the prose of a 5E action to the notation of the d20 sheet, such as "Bite (+5, 1d8+3 piercing)"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

_ABILITY = r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
_DICE = r"[0-9]{0,3} ?d[0-9]{1,3}(?: ?[+-] ?(?:[0-9]{0,3}d)?[0-9]{1,4}){0,4}"
_TO_HIT = re.compile(r"([+-]) ?([0-9]{1,3}) to hit|Attack Roll:? ?([+-]) ?([0-9]{1,3})", re.I)
_HIT = re.compile(r"\bHit ?[:.]")
_SAVE = re.compile(
    rf"\bDC ?([0-9]{{1,3}}) {_ABILITY} sav|\b{_ABILITY} sav(?:e|ing throw)[:,]? \(?DC ?([0-9]{{1,3}})", re.I
)
_TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
_TERM = re.compile(
    rf"(?:(?:\b[0-9]{{1,4}} ?)?\( ?(?P<bracketed>{_DICE}) ?\)|\b(?P<bare>{_DICE}|[0-9]{{1,4}}))"
    r" (?:magical |points of )?(?:(?:(?P<type>[a-z]{3,15})(?: or [a-z]{3,15})? )?(?:damage|dmg)"
    rf"|(?P<known>{_TYPES})(?= ?(?:[.,;]|$|plus |and |\+)))",
    re.I,
)
# Scans turn 1 into l or I and 0 into O, and put spaces into dice.
_SCANNED_DICE = re.compile(r"(?<!\w)(?:[0-9lI][0-9O]? ?d ?(?:[468]|[1lI][02O]|2[0O])|(?<=DC )[lI][0-9O])\b")
_SCAN_SLIPS = str.maketrans("lIO", "110", " ")
_ANY_DICE = re.compile(r"[0-9]d[0-9]")
_ADDS = re.compile(r"(?:\b(?:plus|and)|\+) ?$", re.I)
_ONLY_SOMETIMES = re.compile(r",? (?:if|when|while|at the (?:start|end)|for (?:each|every)|per) ", re.I)
_LATER = re.compile(r" at the (?:start|end) ", re.I)
_SENTENCE_END = re.compile(r"(?<!\bft)\. ")
_HALF = re.compile(r"\bhalf (?:as much|(?:the |that |this )?damage)|damage is halved", re.I)
_CONDITIONS = "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned"
_EFFECT = re.compile(
    rf"(?:\bor|\band) (?:be|become|is|fall) (?:magically |knocked )?({_CONDITIONS}|unconscious)\b"
    rf"|Failure:[^:]{{0,200}}?has the ({_CONDITIONS}|unconscious) condition",
    re.I,
)
_USAGE = re.compile(r"\(([^()]{0,60}(?:recharge|/ ?day|costs|/ ?(?:short|long))[^()]{0,80})\)", re.I)
_COUNTS = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_COUNT = re.compile(rf"\b({'|'.join(_COUNTS)}|[1-9])\b", re.I)
_MOST_PROSE = 4_000


class Feature(NamedTuple):
    """A named paragraph of a stat block."""

    name: str
    text: str = ""
    clauses: tuple[str, ...] = ()
    """Its figures in the sheet's notation, where the file has them as data and not only in the text."""


class Usage(NamedTuple):
    """What the brackets after an action's name say."""

    name: str
    recharge: int | None = None
    uses: int | None = None
    cost: int = 1


def plain_prose(text: str) -> str:
    """On one line, without Markdown, and with one kind of minus sign."""
    text = text[:_MOST_PROSE].replace("*", "").replace("_", "")
    return " ".join(text.replace("−", "-").replace("–", "-").replace("\u2012", "-").split())


def mended_dice(text: str) -> str:
    """With "1d10" for the "ld lO" of a scanned page."""
    return _SCANNED_DICE.sub(lambda dice: dice[0].translate(_SCAN_SLIPS), text)


@lru_cache(maxsize=1024)
def usage_of(name: str) -> Usage:
    said = " ".join(_USAGE.findall(name)).lower()
    bare = " ".join(_USAGE.sub("", name).split()).rstrip(".:") or name
    recharge, uses, cost = (
        re.search(each, said) for each in (r"recharge ([1-6])", r"([0-9]{1,2}) ?/", r"costs ([1-9])")
    )
    per_rest = int(uses[1]) if uses else 1 if "rest" in said else None
    return Usage(bare, int(recharge[1]) if recharge else None, per_rest, int(cost[1]) if cost else 1)


def _damage(text: str) -> str:
    """The first damage, and whatever its sentence always adds to it."""
    terms: list[str] = []
    last = 0
    for found in _TERM.finditer(text):
        between = text[last : found.start()]
        if terms and _SENTENCE_END.search(between):
            break
        skipped = _ONLY_SOMETIMES if terms else _LATER
        # "If it takes 30 damage or more" is a threshold, not damage that is dealt.
        threshold = text.startswith(" or more", found.end())
        if not (threshold or skipped.match(text, found.end())) and (not terms or _ADDS.search(between)):
            dice, kind = found["bracketed"] or found["bare"], found["type"] or found["known"] or ""
            terms.append(f"{dice.replace(' ', '')} {kind}".strip())
        last = found.end()
    return " + ".join(terms).lower()


def _save_clauses(save: re.Match[str], before: str) -> list[str]:
    """`before` is searched for the damage if none follows the save."""
    after = save.string[save.end() :]
    # Further on, the text tells what happens in later turns.
    near = ". ".join(_SENTENCE_END.split(after)[:2])
    damage, effect = _damage(near) or _damage(before), _EFFECT.search(near)
    clauses = [f"DC {save[1] or save[4]} {(save[2] or save[3]).lower()}", damage]
    clauses.append("half" if damage and _HALF.search(after) else "")
    clauses.append(f"effect {(effect[1] or effect[2]).capitalize()}" if effect else "")
    return [clause for clause in clauses if clause]


def clauses_of(prose: str) -> list[str]:
    """The figures of an attack or a save. Empty for an action that has none."""
    text = plain_prose(prose)
    lowered = text.lower()
    # Most paragraphs have no figures, and these tests are far quicker than the patterns.
    attacks = "to hit" in lowered or "attack roll" in lowered
    if not attacks and "dc" not in lowered:
        return []
    text = mended_dice(text)
    to_hit, hit = _TO_HIT.search(text) if attacks else None, _HIT.search(text)
    # "+5 to hit with spell attacks" is no attack.
    if to_hit is None or text[to_hit.end() :].startswith(" with spell"):
        save = _SAVE.search(text)
        return _save_clauses(save, text[: save.start()]) if save else []
    kind = text[: to_hit.end()].lower()
    clauses = ["".join(filter(None, to_hit.groups())), "ranged" * ("ranged" in kind and "melee" not in kind)]
    on_hit = text[hit.end() if hit else to_hit.end() :]
    save = _SAVE.search(on_hit) if "dc" in lowered else None
    sure = on_hit[: save.start()] if save else on_hit
    clauses.append(_damage(_SENTENCE_END.split(sure)[0] if hit else sure))
    if save:
        clauses.append(f"then {', '.join(_save_clauses(save, ''))}")
    return [clause for clause in clauses if clause]


def has_unrolled_damage(prose: str, clauses: Sequence[str]) -> bool:
    """Whether the text deals damage with more dice than the figures have, or an attack's damage was not found."""
    figures = " ".join(clauses)
    told = sum(len(_ANY_DICE.findall(sentence)) for sentence in prose.split(". ") if "damage" in sentence)
    if figures.startswith(("+", "-")) and not _ANY_DICE.search(figures):
        told += len(_ANY_DICE.findall(prose))
    return told > len(_ANY_DICE.findall(figures))


def _stem(name: str) -> str:
    return name.partition(" (")[0].lower().removesuffix("s")


def _counted_attacks(text: str, attacks: Sequence[str]) -> Iterator[tuple[int, str | None]]:
    """Each number in the text, with the attack that is named before the next number."""
    pieces = _COUNT.split(text)
    for word, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        places = {name: at for name in attacks if (at := rest.lower().find(_stem(name))) >= 0}
        yield _COUNTS.get(word.lower()) or int(word), min(places, key=lambda n: (places[n], -len(n)), default=None)


def routine_of(prose: str, attacks: Sequence[str], others: Sequence[str]) -> list[str]:
    """The names of a Multiattack's actions: the first routine, where there is a choice."""
    text = plain_prose(prose)
    start = re.search(r"\b(?:makes?|attacks)\b", text)
    if start is None or not attacks:
        return []
    first = [name for name in others if f"use its {name.lower()}" in text[: start.start()].lower()]
    sentence = _SENTENCE_END.split(text[start.start() :])[0]
    counts = list(_counted_attacks(re.split(r"\bor (?=(?:it |makes |one|two|three|four))", sentence)[0], attacks))
    named = [name for count, name in counts if name for _ in range(count)]
    total = counts[0][0] if counts else 0
    # "makes two attacks", or "makes three attacks, one of which is a bite".
    spare = next((name for name in attacks if name not in named), attacks[0])
    return [*first, *named, *[spare] * (total - len(named))] if total else []
