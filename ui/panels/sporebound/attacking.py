"""The attack that comes of dropping combatants on an opponent."""

from collections.abc import Sequence
from functools import partial

from tracker.commands.roster import title_names
from tracker.games.sporebound.actions import Attack
from tracker.model.records import Who
from tracker.text.refusal import Forbidden
from ui.context.session import Session
from ui.panels.base import Drop


def _declare(session: Session, attacks: Sequence[Attack]) -> None:
    for attack in attacks:
        if not session.do(attack):
            return


def drop_attack(session: Session, ids: Sequence[Who], targets: Sequence[Who]) -> Drop:
    """Those whose turn it is attack the first target in reach. A lone attacker whom a rule stops can be overruled."""
    scene = session.scene
    if not scene.table.revealed:
        return Drop("Nobody attacks before the reveal.")
    due = [who for who in ids if scene.sheet(who).turn == "due"]
    for target in targets:
        if able := tuple(who for who in due if not session.why_not(Attack(who, target))):
            label = f"{title_names(scene, able)} attack{'s' * (len(able) == 1)} {scene.name(target)}"
            return Drop(label, partial(_declare, session, [Attack(who, target) for who in able]))
    attack = Attack((due or ids)[0], targets[0])
    refusal = session.why_not(attack)
    offers_ruling = isinstance(refusal, Forbidden) and len(ids) == 1
    return Drop(refusal.message if refusal else "", partial(session.do, attack) if offers_ruling else None)
