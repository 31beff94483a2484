"""An action as it is written: "Bite (+5, 1d8+3 piercing, then DC 11 con, 2d8 poison, half)"."""

import re
from functools import lru_cache
from typing import Any, Self

from tracker.games.d20.abilities import Ability
from tracker.games.d20.damage_text import DamageRoll
from tracker.model.dice import Dice
from tracker.model.records import MAX_NAME, Notation, Record
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted

_MAX_LENGTH = 1_500
_EXAMPLES = ("Scimitar (+4, 1d6+2 slashing)", "Fire Breath (DC 13 dex, 6d6 fire, half, recharge 5)")
_BRACKETED = re.compile(r"(.*?) ?\(([^()]*)\)")
_LOOSE = re.compile(r"(.*?[^\s:]):? (?:([+−-][0-9]+)(?: to hit)?,? ?)?([0-9]*d[0-9%].*)?", re.IGNORECASE)
_ABILITY = "(?:str|dex|con|int|wis|cha)[a-z]*"
_LOOSE_SAVE = re.compile(
    rf"(?<!then) (?:dc ?([0-9]+) ({_ABILITY})|({_ABILITY}) (?:dc ?)?([0-9]+))(?=(?: save)?(?: (?:for )?half)?(?:,|$))",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"\b[0-9]*d[0-9]|[+−][0-9]|\bdc ?[0-9]", re.IGNORECASE)
_CLAUSE = re.compile(
    r"""(?P<bonus>[+−-][0-9]{1,4})(?:\ to\ hit)?
    | (?P<flag>ranged|melee|half)
    | (?P<material>magical|silvered|adamantine)
    | (?P<then>then\ )?
      (?:dc\ ?(?P<dc>[0-9]{1,4})\ (?P<save>[a-z]+)|(?P<save_first>[a-z]+)\ dc\ ?(?P<dc_last>[0-9]{1,4}))
      (?:\ save)?(?P<halves>\ (?:for\ )?half)?
    | recharge\ (?P<recharge>[1-6])(?:[-–]6)?
    | legendary(?:\ (?P<legendary>[1-9][0-9]?))?
    | effect\ (?P<effect>.{1,200})
    | heals\ (?P<heals>.{1,200})
    | one\ of\ (?P<one_of>.{1,200})""",
    re.VERBOSE | re.IGNORECASE,
)


class Threat(Record, frozen=True):
    """What befalls a target: damage and an effect, which a save may ward off."""

    save: Ability | None = None
    dc: int | None = None
    damage: DamageRoll | None = None
    half: bool = False
    effect: str | None = None

    def clauses(self) -> list[str]:
        save, effect = self.save and f"DC {self.dc} {self.save}", self.effect and f"effect {self.effect}"
        return [clause for clause in (save, self.damage, "half" * self.half, effect) if clause]


class ActionParts(Record, frozen=True):
    name: str
    bonus: int | None = None
    ranged: bool = False
    threat: Threat = Threat()
    then: Threat | None = None
    """The save that follows a hit."""
    recharge: int | None = None
    one_of: str | None = None
    """Actions with the same one share a recharge."""
    legendary: int = 0
    """What it costs, if it is a legendary action."""
    heals: Dice | None = None
    material: str | None = None
    """For an attack: magical, silvered or adamantine."""

    @property
    def is_attack(self) -> bool:
        return self.bonus is not None or bool((self.threat.damage or self.then) and not self.threat.save)

    @property
    def recharge_name(self) -> str:
        return self.one_of or self.name

    @property
    def summary(self) -> str:
        """All but the name."""
        clauses = ["" if self.bonus is None else f"{self.bonus:+}", "ranged" * self.ranged, *self.threat.clauses()]
        clauses.append(self.material or "")
        if self.then:
            clauses.append(f"then {', '.join(self.then.clauses())}")
        clauses.append(f"heals {self.heals}" * bool(self.heals))
        clauses += [f"recharge {self.recharge}" * bool(self.recharge), f"one of {self.one_of}" * bool(self.one_of)]
        return ", ".join(filter(None, (*clauses, f"legendary {self.legendary}" * bool(self.legendary))))


def _from_clauses(name: str, clauses: list[str]) -> ActionParts:
    own: dict[str, Any] = {}
    threats: list[dict[str, Any]] = [{}]
    for clause in filter(None, map(str.strip, clauses)):
        found = _CLAUSE.fullmatch(clause)
        if found is None:
            if "damage" in threats[-1] or not re.match(r"[+−-]? ?[0-9]|d[0-9%]", clause, re.IGNORECASE):
                raise Refusal(f"{quoted(clause)} is no part of an action: write one as in {' or '.join(_EXAMPLES)}.")
            threats[-1]["damage"] = DamageRoll.parse(clause)
        elif found["bonus"] and "bonus" in own:
            raise Refusal(f"{quoted(name)} has two bonuses to hit.")
        elif found["bonus"]:
            own["bonus"] = int(found["bonus"].replace("−", "-"))
        elif found["flag"]:
            flag = found["flag"].lower()
            (threats[-1] if flag == "half" else own).update({} if flag == "melee" else {flag: True})
        elif found["material"]:
            if own.setdefault("material", found["material"].lower()) != found["material"].lower():
                raise Refusal(f"{quoted(name)} can be magical, silvered or adamantine, but only one of them.")
        elif dc := found["dc"] or found["dc_last"]:
            threats += [{}] * bool(found["then"])
            if len(threats) > 2 or "save" in threats[-1]:
                raise Refusal(f"{quoted(name)} has one save too many.")
            threats[-1] |= {"save": Ability.parse(found["save"] or found["save_first"]), "dc": int(dc)}
            threats[-1] |= {"half": True} if found["halves"] else {}
        elif found["effect"]:
            threats[-1]["effect"] = found["effect"]
        elif found["heals"]:
            own["heals"] = Dice.parse(found["heals"])
        elif found["one_of"]:
            own["one_of"] = found["one_of"]
        else:
            own["recharge" if found["recharge"] else "legendary"] = int(found["recharge"] or found["legendary"] or 1)
    parts = ActionParts(name, threat=Threat(**threats[0]), then=Threat(**threats[1]) if threats[1:] else None, **own)
    if parts.material and not parts.is_attack:
        raise Refusal(f"Only an attack can be {parts.material}, and {quoted(name)} is none.")
    return parts


def _set_apart(save: re.Match[str]) -> str:
    """For "8d6 fire dex 15", as it is called out at the table."""
    return f", DC {save[1] or save[4]} {save[2] or save[3]}"


@lru_cache(maxsize=4096)
def _read(text: str) -> ActionParts:
    if found := _BRACKETED.fullmatch(text):
        try:
            return _from_clauses(found[1], re.split("[,;]", found[2]))
        except Refusal:
            # Brackets without figures are part of the name, as in "Bite (Wolf Form)".
            if _FIGURES.search(found[2]):
                raise
    elif (found := _LOOSE.fullmatch(text)) and (found[2] or found[3]):
        return _from_clauses(found[1], [found[2] or "", *_LOOSE_SAVE.sub(_set_apart, found[3] or "").split(",")])
    if _FIGURES.search(text) or text.count("(") != text.count(")"):
        raise Refusal(f"{quoted(text)} is not an action: write one as in {' or '.join(_EXAMPLES)}.")
    return ActionParts(text)


class Action(Notation):
    """An attack, something to save against, or just a name for the GM to apply."""

    __slots__ = ()

    @classmethod
    @lru_cache(maxsize=8192)
    def parse(cls, text: str) -> Self:
        if len(text) > _MAX_LENGTH:
            raise Refusal(f"An action can have at most {_MAX_LENGTH:,} characters.")
        return cls.of(_read(" ".join(text.split())))

    @classmethod
    def of(cls, parts: ActionParts) -> Self:
        """Raises `Refusal` if the parts would not read back."""
        if not 0 < len(parts.name) <= MAX_NAME:
            raise Refusal(f"An action needs a name of at most {MAX_NAME} characters.")
        words = (parts.threat.effect, parts.then and parts.then.effect, parts.one_of)
        if any(re.search("[,;()]", each) for each in words if each):
            raise Refusal("An action's effect cannot hold a comma, a semicolon or a bracket.")
        plain = not (parts.summary or re.search(r"[()0-9%]", parts.name))
        text = parts.name if plain else f"{parts.name} ({parts.summary})"
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
            raise Refusal("An action cannot hold a control character.")
        return cls(text)

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return _EXAMPLES

    @property
    def parts(self) -> ActionParts:
        return _read(self)

    def is_called(self, name: str) -> bool:
        return fold(self.parts.name) == fold(name)
