"""Running away, for games whose sheet has a `fled` flag. The rules leave it to the GM whether someone gets away."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from tracker.commands.roster import Names, title_names
from tracker.model.encounter import AnyEncounter
from tracker.model.gm_summary import FLED
from tracker.model.log import LogLine
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, named
from tracker.text.refusal import Refusal
from tracker.text.tokens import quote


class Flee(Command, frozen=True):
    """Someone gets away. They keep their wounds, take no turns, and no longer count for their side."""

    verb = "flee"
    exchange = True
    who: Names
    back: Annotated[bool, About("They return to the fight instead", label="Returns")] = False

    def moving(self, scene: AnyScene) -> tuple[Who, ...]:
        """Of a group or a team, the fallen stay behind."""
        return tuple(who for who in self.who if scene.rules.glance(scene, who).status == (FLED if self.back else "up"))

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if self.moving(scene):
            return
        name, status = scene.name(self.who[0]), scene.rules.glance(scene, self.who[0]).status
        if self.back:
            yield Refusal(f"{name} has not fled.", "who")
        elif status == FLED:
            yield Refusal(f"{name} has fled already. To come back: flee {quote(name)} back.", "who")
        else:
            yield Refusal(f"{name} is {status}, and cannot flee.", "who")

    def run(self, scene: AnyScene) -> None:
        moving = self.moving(scene)
        for who in moving:
            scene.update(who, fled=not self.back)
        # The hidden get a line of their own, since players read none that names them.
        for ids in ([who for who in moving if scene[who].hidden == hidden] for hidden in (False, True)):
            if ids:
                scene.say(*named(ids), f" {self._verb_for(ids)}", " to the fight" * self.back, public=True)

    def _verb_for(self, ids: Sequence[Who]) -> str:
        return ("return" if self.back else "flee") + "s" * (len(ids) == 1)

    def title(self, scene: AnyScene) -> str:
        ids = self.moving(scene) or self.who
        return f"{title_names(scene, ids)} {self._verb_for(ids)}"


def flight_of(verbs: Mapping[str, type[Command]], scene: AnyScene, ids: tuple[Who, ...]) -> Flee | None:
    """Those who are up flee. If none is, those who have fled come back. None if the game has no such verb."""
    kind = verbs.get(Flee.verb)
    if not (ids and kind and issubclass(kind, Flee)):
        return None
    return next((each for each in (kind(ids), kind(ids, back=True)) if each.moving(scene)), None)


def meant_as_targets(scene: AnyScene, ids: Iterable[Who]) -> tuple[Who, ...]:
    """Without the dead. A runaway counts only where the GM has chosen nobody else, as for a parting shot."""
    living = tuple(who for who in ids if scene.sheet(who).status != "dead")
    return tuple(who for who in living if not scene.sheet(who).is_out) or living


def flight_between(kind: type[Flee], before: AnyEncounter, after: AnyEncounter) -> Flee | None:
    """The step from `before` to `after`, if someone fled or came back in it."""
    was = before.cast
    moved = [each for each in after.combatants if each.id in was and each.sheet.fled != was[each.id].sheet.fled]
    return kind(tuple(each.id for each in moved), back=not moved[0].sheet.fled) if moved else None


def why_flight_lapsed(scene: AnyScene, before: AnyEncounter, after: AnyEncounter) -> LogLine | None:
    """After an amendment that has felled all who fled."""
    flight = flight_between(Flee, before, after)
    if flight is None or any(who not in scene for who in flight.who) or flight.moving(scene):
        return None
    return LogLine(f"{title_names(scene, flight.who)} can no longer {'return' if flight.back else 'flee'}")
