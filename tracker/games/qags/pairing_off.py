"""Giving everyone who has no opponent one, in a single step."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from tracker.games.qags.pairings import players, waiting_exchanges
from tracker.games.qags.plans import Pair
from tracker.games.qags.round_list import unpaired
from tracker.games.qags.state import MOST_MELEES, QagsScene, Sheet
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal


def _too_far(sheet: Sheet, target: Who) -> bool:
    """Whether they have yet to close in on the target."""
    return bool(sheet.closing_on(target)) or any(
        each.kind == "close" and not each.done and target in each.targets for each in sheet.pairings
    )


class PairOff(Command, frozen=True):
    """Line up everyone who has yet to act and has no opponent, each against the foe who is in the fewest melees."""

    verb = "pair-off"
    who: Annotated[tuple[Who, ...], About("Only among these, such as two teams", label="Names", positional=True)] = ()

    def pairs(self, scene: QagsScene) -> Iterator[tuple[Who, Who]]:
        """Each attacker and their target. The hidden stay out, since the GM has yet to bring them in."""
        wanted, waiting, seats = set(self.who or scene.ids()), waiting_exchanges(scene), players(scene)
        present = [each for each in scene if each.id in wanted and each.sheet.fights and not each.hidden]
        sheets = {each.id: each.sheet for each in present}
        against_players = not seats.keys().isdisjoint(sheets)
        sides = {each.id: each.id in seats if against_players else each.team for each in present}
        melees = Counter({who: sheet.melees for who, sheet in sheets.items()})
        for bout in waiting:
            if bout.pairing.kind == "melee":
                melees.update((bout.actor, *bout.pairing.targets))

        def may_fight(who: Who, foe: Who) -> bool:
            has_room = sheets[foe].huge or melees[foe] < MOST_MELEES
            return sides[who] != sides[foe] and has_room and not _too_far(sheets[foe], who)

        taken: set[Who] = set()
        for who in unpaired(scene, waiting):
            free = who in sheets and who not in taken and not (sheets[who].busy or sheets[who].declaration)
            if free and (foes := [foe for foe in sheets if may_fight(who, foe)]):
                foe = min(foes, key=melees.__getitem__)
                melees.update((who, foe))
                taken.add(foe)
                yield who, foe

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if next(self.pairs(scene), None) is None:
            yield Refusal(
                "Nobody can be paired off. It takes someone in sight who has no plan for this round, "
                "and a foe on another team who has room for them."
            )

    def run(self, scene: QagsScene) -> None:
        for who, foe in list(self.pairs(scene)):
            Pair((who,), foe).run(scene)

    def title(self, scene: QagsScene) -> str:
        return "Pair off"
