"""Running away, for games whose sheet has a `fled` flag. The rules leave it to the GM whether someone gets away."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from tracker.commands.roster import Names, title_names
from tracker.model.gm_summary import FLED
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal


class Flee(Command, frozen=True):
    """Someone gets away. They keep their wounds, take no turns, and no longer count for their side."""

    verb = "flee"
    exchange = True
    who: Names
    back: Annotated[bool, About("They return to the fight instead", label="Comes back")] = False

    def moving(self, scene: AnyScene) -> tuple[Who, ...]:
        """Of a group or a team, the fallen stay behind."""
        return tuple(who for who in self.who if scene.rules.glance(scene, who).status == (FLED if self.back else "up"))

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not self.moving(scene):
            name, status = scene.name(self.who[0]), scene.rules.glance(scene, self.who[0]).status
            why = (
                "has not fled"
                if self.back
                else "has fled already"
                if status == FLED
                else f"is {status}, and cannot flee"
            )
            yield Refusal(f"{name} {why}.", "who")

    def run(self, scene: AnyScene) -> None:
        # One line each, since players get none that names someone hidden.
        for who in self.moving(scene):
            scene.update(who, fled=not self.back)
            scene.say(who, " returns to the fight" if self.back else " flees", public=True)

    def title(self, scene: AnyScene) -> str:
        ids = self.moving(scene) or self.who
        return f"{title_names(scene, ids)} {'return' if self.back else 'flee'}{'s' * (len(ids) == 1)}"


def flight_of(verbs: Mapping[str, type[Command]], scene: AnyScene, ids: tuple[Who, ...]) -> Flee | None:
    """Those who are up flee. If none is, those who have fled come back. None if the game has no such verb."""
    kind = verbs.get(Flee.verb)
    if not (ids and kind and issubclass(kind, Flee)):
        return None
    return next((each for each in (kind(ids), kind(ids, back=True)) if each.moving(scene)), None)
