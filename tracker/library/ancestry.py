"""Which of two states of a character is the newer. Clocks cannot tell, so it is read from where each came from."""

from collections.abc import Collection, Iterable

import msgspec

from tracker.commands.carry import PLACE_FIELDS
from tracker.commands.enlist import Recruit, combatant_of, portable_fields, recruit_of
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant
from tracker.model.records import Who, to_plain
from tracker.scene.scene import AnyBaseRules, AnyScene


def state_marks(rules: AnyBaseRules, combatants: Iterable[AnyCombatant], also: Collection[str] = ()) -> list[str]:
    """A short mark for each, which is the same wherever all that lasts of them is the same."""
    from hashlib import blake2s

    usual = {
        name: to_plain(field.default) for name, field in portable_fields(rules).items() if name not in PLACE_FIELDS
    }
    marks = []
    for each in combatants:
        # Defaults are left out, so that a field which a game gains later changes no mark.
        fields = {
            name: value
            for name, value in recruit_of(rules, each, also).fields.items()
            if usual.get(name, value) != value
        }
        marks.append(blake2s(msgspec.json.encode(fields, order="sorted"), digest_size=6).hexdigest())
    return marks


def mark_of_member(rules: AnyBaseRules, member: Recruit, also: Collection[str] = ()) -> str:
    """Raises `Refusal` if the rule set cannot use the member."""
    return state_marks(rules, [combatant_of(rules, member)], also)[0]


def states_so_far(fight: Fight, ids: Collection[Who], also: Collection[str] = ()) -> dict[Who, list[str]]:
    """The marks of the states that each has been through in a fight, the present one last."""
    records = [each for step in fight.history.past for each in step.before.combatants if each.id in ids]
    records += [each for each in fight.encounter.combatants if each.id in ids]
    states: dict[Who, list[str]] = {who: [] for who in ids}
    for each, mark in zip(records, state_marks(fight.rules, records, also), strict=True):
        if states[each.id][-1:] != [mark]:
            states[each.id].append(mark)
    return states


def is_hurt(scene: AnyScene, who: Who) -> bool:
    health = scene.rules.glance(scene, who).health
    return health is not None and health[0] < health[1]
