"""The attack that comes of dropping combatants on an opponent."""

from collections.abc import Sequence
from functools import partial

from tracker.commands.roster import title_names
from tracker.games.d20.attacks import Attack, Multiattack
from tracker.games.d20.state import D20Scene
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden
from ui.context.session import Session
from ui.panels.base import Drop


def _usual_attack(scene: D20Scene, who: Who, target: Who) -> Command:
    return Multiattack(who, target) if scene.sheet(who).multiattack else Attack(who, target)


def _attack_in_turn(session: Session, attacks: Sequence[Command]) -> None:
    """It stops at a question, and once the target is dead."""
    for place, attack in enumerate(attacks):
        if (place and session.why_not(attack)) or not session.do(attack):
            return


def drop_attack(session: Session, ids: Sequence[Who], targets: Sequence[Who]) -> Drop:
    """Each makes its routine or its first attack on the first target who is up."""
    scene: D20Scene = session.scene
    target = next((who for who in targets if scene.sheet(who).fights), targets[0])
    attacks = {who: _usual_attack(scene, who, target) for who in ids}
    if able := tuple(who for who in ids if not session.why_not(attacks[who])):
        label = f"{title_names(scene, able)} attack{'s' * (len(able) == 1)} {scene.name(target)}"
        if isinstance(first := attacks[able[0]], Attack | Multiattack) and len(able) == 1:
            label += f" with {first.action(scene).name if isinstance(first, Attack) else 'Multiattack'}"
        return Drop(label, partial(_attack_in_turn, session, [attacks[who] for who in able]))
    refusal = session.why_not(attacks[ids[0]])
    offers_ruling = isinstance(refusal, Forbidden) and len(ids) == 1
    return Drop(refusal.message if refusal else "", partial(session.do, attacks[ids[0]]) if offers_ruling else None)
