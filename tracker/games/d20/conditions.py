"""The conditions that act, and what they do to a d20."""

from collections.abc import Iterator

from tracker.games.d20.damage_text import DAMAGE_TYPES
from tracker.games.d20.state import D20Scene, Sheet
from tracker.model.records import Record, Who
from tracker.text.refusal import Forbidden
from tracker.text.sentences import fold, listing

_HELPLESS = "Cannot act, and fails Strength and Dexterity saves. Attacks on it have advantage"
MEANINGS = {
    "Blinded": "Its attacks have disadvantage, and attacks on it have advantage.",
    "Dodging": "Attacks on it have disadvantage, and it has advantage on Dexterity saves, unless it cannot act.",
    "Frightened": "Its attacks have disadvantage.",
    "Incapacitated": "Cannot act or concentrate.",
    "Invisible": "Its attacks have advantage, and attacks on it have disadvantage.",
    "Paralyzed": f"{_HELPLESS}, and a melee hit is critical.",
    "Petrified": f"{_HELPLESS}. It resists all damage.",
    "Poisoned": "Its attacks have disadvantage.",
    "Prone": "Its attacks have disadvantage. Melee attacks on it have advantage, and ranged ones disadvantage.",
    "Restrained": "Its attacks and Dexterity saves have disadvantage, and attacks on it have advantage.",
    "Stunned": f"{_HELPLESS}.",
    "Unconscious": f"{_HELPLESS}, and a melee hit is critical.",
}
"""Every condition that acts, with what it does. Any other name is a label."""

DEFENSELESS = frozenset({"paralyzed", "unconscious"})
HELPLESS = DEFENSELESS | {"stunned", "petrified"}
INCAPACITATING = HELPLESS | {"incapacitated"}
_HAMPERS_ATTACKS = frozenset({"blinded", "frightened", "poisoned", "prone", "restrained"})
_EASY_TO_HIT = HELPLESS | {"blinded", "restrained"}
_DOWN = frozenset({"unconscious", "prone"})


class Edge(Record, frozen=True):
    """The reasons for advantage and for disadvantage on one d20. Any of both cancel."""

    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()

    @property
    def dice(self) -> str:
        if bool(self.advantage) == bool(self.disadvantage):
            return "1d20"
        return "2d20kh1" if self.advantage else "2d20kl1"

    def __str__(self) -> str:
        both = (("advantage", self.advantage), ("disadvantage", self.disadvantage))
        told = [f"{word} as {listing(reasons)}" for word, reasons in both if reasons]
        return f"{told[0]} cancels {told[1]}" if len(told) == 2 else "".join(told)


def conditions_of(scene: D20Scene, who: Who) -> frozenset[str]:
    """In lower case, with those that the dying and the stable have without a label."""
    each = scene[who]
    names = frozenset(condition.text.casefold() for condition in each.conditions)
    if each.sheet.status != "up":
        names |= _DOWN
    return names - {"dodging"} if names & INCAPACITATING else names


def is_incapacitated(scene: D20Scene, who: Who) -> bool:
    return bool(conditions_of(scene, who) & INCAPACITATING)


def is_immune(sheet: Sheet, condition: str) -> bool:
    return fold(condition) in sheet.immune and fold(condition) not in DAMAGE_TYPES


def why_not_given(scene: D20Scene, who: Who, condition: str) -> Iterator[Forbidden]:
    if is_immune(scene.sheet(who), condition):
        yield Forbidden(f"{scene.name(who)} is immune to being {condition}.", "text")


def why_not_act(scene: D20Scene, who: Who) -> Iterator[Forbidden]:
    status = scene.sheet(who).status
    if stopping := conditions_of(scene, who) & INCAPACITATING:
        yield Forbidden(f"{scene.name(who)} is {min(stopping) if status == 'up' else status}, and cannot act.", "who")
    elif scene.sheet(who).fled:
        yield Forbidden(f"{scene.name(who)} has fled, and cannot act.", "who")


def _edge(helps: list[str], hinders: list[str], advantage: bool, disadvantage: bool) -> Edge:
    return Edge((*helps, *["the GM says"] * advantage), (*hinders, *["the GM says"] * disadvantage))


def attack_edge(scene: D20Scene, who: Who, target: Who, ranged: bool, advantage: bool, disadvantage: bool) -> Edge:
    own, theirs = conditions_of(scene, who), conditions_of(scene, target)
    easier = theirs & (_EASY_TO_HIT if ranged else _EASY_TO_HIT | {"prone"})
    harder = theirs & ({"invisible", "dodging", "prone"} if ranged else {"invisible", "dodging"})

    def reasons(mine: frozenset[str], of_target: frozenset[str]) -> list[str]:
        return [f"the attacker is {c}" for c in sorted(mine)] + [f"the target is {c}" for c in sorted(of_target)]

    return _edge(reasons(own & {"invisible"}, easier), reasons(own & _HAMPERS_ATTACKS, harder), advantage, disadvantage)


def save_edge(
    scene: D20Scene, who: Who, ability: str, magical: bool = False, advantage: bool = False, disadvantage: bool = False
) -> Edge | None:
    """None for a save that fails with no die."""
    own = conditions_of(scene, who)
    if ability in ("str", "dex") and own & HELPLESS:
        return None
    helps = ["it is dodging"] * (ability == "dex" and "dodging" in own)
    helps += ["it resists magic"] * (magical and scene.sheet(who).magic_resistance)
    return _edge(helps, ["it is restrained"] * (ability == "dex" and "restrained" in own), advantage, disadvantage)
