"""High card from a phone: calling combat, and joining or leaving a side."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from tracker.games.highcard.state import HighCardScene, HouseRules, Sheet, Table
from tracker.model.records import Who
from tracker.ruleset.players_part import Choice, Offer, Permit, PlayersPart, Target, foes_first, line_for
from tracker.text.tokens import quote


class HighCardPlayers(PlayersPart[Sheet, Table, HouseRules]):
    permits: ClassVar[Mapping[str, Permit]] = {
        "combat": Permit("caller", ("target",)),
        "support": Permit("who", ("main",)),
        "withdraw": Permit("who"),
    }
    answers_questions = True

    def offer(self, scene: HighCardScene, who: Who) -> Offer | None:
        if scene.sheet(who).object:
            return None
        if scene.table.counting:
            return _during_the_count(scene, who)
        if not (targets := tuple(map(Target, foes_first(scene, who)))):
            return None
        call = Choice("Call combat on", line_for(scene, "combat", who), caption="Whom you point at", targets=targets)
        return Offer("", (call,))

    def own_sheet(self, sheet: Sheet) -> Sheet:
        return replace(sheet, order=sheet.order or sheet.last_public_order)


def _during_the_count(scene: HighCardScene, who: Who) -> Offer:
    sides, own = scene.table.sides, scene.table.side_of(who)
    if own and own.main == who:
        other = next(side.main for side in sides if side is not own)
        return Offer(f"You fight {scene.name(other)}", hint="The others can take sides until “three”.")
    support = line_for(scene, "support", who)
    choices = [
        Choice(f"Join {name}", f"{support} {quote(name)}", chosen=side is own, at_once=True)
        for side in sides
        if (name := scene.name(side.main))
    ]
    if own:
        choices.append(Choice("Leave the side", line_for(scene, "withdraw", who), at_once=True))
    return Offer(
        "Take a side?",
        tuple(choices),
        "Each supporter adds 1, and shares the loser's fate.",
        f"You support {scene.name(own.main)}." if own else "",
        awaited=own is None,
        phase="\n".join(scene.name(side.main) for side in sides),
    )


PLAYERS = HighCardPlayers()
