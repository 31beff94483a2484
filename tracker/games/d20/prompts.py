"""What the GM is reminded of in play: who may act between turns, what would hit, and what is left to apply by hand."""

from fractions import Fraction

from tracker.games.d20.attacks import Attack
from tracker.games.d20.conditions import MEANINGS, is_incapacitated
from tracker.games.d20.state import D20Scene
from tracker.model.records import Who

BY_HAND = {
    "Charmed": "Will not harm its charmer, who sways it more easily. For you to apply.",
    "Deafened": "Hears nothing, and fails what needs hearing. For you to apply.",
    "Exhaustion": "Grows worse by levels, and kills at the sixth. For you to apply.",
    "Grappled": "Cannot move until it breaks free or is let go. For you to apply.",
}
"""The game's other conditions, which are only labels here."""
KNOWN = dict(sorted((MEANINGS | BY_HAND).items()))


def legends_waiting(scene: D20Scene) -> list[Who]:
    """Who may take a legendary action when the running turn ends."""
    return [
        each.id
        for each in scene
        if each.sheet.legendary_left and scene.table.turn not in (None, each.id)
        if each.sheet.takes_turns and not (each.sheet.surprised or is_incapacitated(scene, each.id))
    ]


def hit_chance(scene: D20Scene, attack: Attack) -> Fraction:
    """Of a rolled attack, without the cost of working out its damage. Raises `Refusal`."""
    action = attack.action(scene)
    once = Fraction(sum(attack.result(scene, action, face) != "miss" for face in range(1, 21)), 20)
    edge = attack.edge(scene, action)
    if bool(edge.advantage) == bool(edge.disadvantage):
        return once
    return 1 - (1 - once) ** 2 if edge.advantage else once**2


def is_plain_list(scene: D20Scene) -> bool:
    """Whether the encounter has only turns and totals to keep, and no stat block."""
    return not any(each.sheet.actions or each.sheet.traits or each.sheet.legendary for each in scene)
