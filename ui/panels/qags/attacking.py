"""The attack that comes of dropping combatants on an opponent, or of picking a gang's target."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tracker.commands.fleeing import meant_as_targets
from tracker.games.qags.pairings import players
from tracker.games.qags.plans import Pair
from tracker.games.qags.state import MOST_MELEES, PairingKind, QagsScene
from tracker.model.records import Who
from tracker.text.sentences import listing
from ui.panels.qags.draft import Draft

# For one attacker, and for several.
_VERBS: dict[PairingKind, tuple[str, str]] = {
    "melee": ("attacks", "gang up on"),
    "shoot": ("shoots", "shoot"),
    "close": ("closes on", "close on"),
    "area": ("aims an area attack at", ""),
}


def too_many(scene: QagsScene, kind: str, attackers: Sequence[Who], target: Who) -> str:
    """A warning, if some of a gang will find no room."""
    sheet = scene.sheet(target)
    new = [who for who in attackers if who not in sheet.fought]
    if kind != "melee" or len(new) < 2 or sheet.huge or sheet.melees + len(new) <= MOST_MELEES:
        return ""
    return f"Only {MOST_MELEES} can fight {scene.name(target)} in a round"


class Attack(NamedTuple):
    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    kind: PairingKind

    def label(self, scene: QagsScene) -> str:
        attackers, targets = (listing(map(scene.name, ids), most=3) for ids in (self.attackers, self.targets))
        attack = f"{attackers} {_VERBS[self.kind][len(self.attackers) > 1]} {targets}"
        return ". ".join(filter(None, (attack, too_many(scene, self.kind, self.attackers, self.targets[0]))))

    def pairing(self, scene: QagsScene) -> Pair | None:
        """A player takes on one more opponent, whereas anyone else leaves theirs. An area is paired by its roll."""
        if self.kind == "area":
            return None
        return Pair(self.attackers, self.targets[0], self.kind, also=players(scene).keys() >= set(self.attackers))


def _kind(scene: QagsScene, draft: Draft, attackers: Sequence[Who]) -> PairingKind:
    """The kind that the GM has chosen. Without one, those who have been shooting go on."""
    if draft.kind_chosen and draft.kind in ("melee", "shoot", "close", "area"):
        return "shoot" if draft.kind == "area" and len(attackers) > 1 else draft.kind
    shooting = all(any(each.kind == "shoot" for each in scene.sheet(who).pairings) for who in attackers)
    return "shoot" if shooting else "melee"


def _least_engaged(scene: QagsScene, ids: Sequence[Who]) -> Who:
    engaged = Counter(who for each in scene for pairing in each.sheet.pairings for who in (each.id, *pairing.targets))
    return min(ids, key=lambda who: (not scene.sheet(who).fights, engaged[who]))


def plan_attack(scene: QagsScene, draft: Draft, ids: Sequence[Who], targets: Sequence[Who]) -> Attack | str:
    """The attack, or a sentence on why there is none. Of a group, the member with the fewest opponents is attacked."""
    living = meant_as_targets(scene, targets)
    if not living:
        return f"{scene.name(targets[0])} is dead." if len(targets) == 1 else "They are all dead."
    if set(ids) <= set(living):
        return "Choose someone else to attack."
    able = tuple(who for who in ids if who not in living and scene.sheet(who).fights)
    if not able:
        state = scene.sheet(ids[0]).state_in_words
        return f"{scene.name(ids[0])} {state}, and cannot fight." if len(ids) == 1 else "None of them can fight."
    kind = _kind(scene, draft, able)
    return Attack(able, living if kind == "area" else (_least_engaged(scene, living),), kind)
