"""The end of a fight, and the rest that follows it, in every rule set."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.model.encounter import Ending
from tracker.model.history import Step
from tracker.model.records import About, Text, Who
from tracker.scene.command import Command, WritesText
from tracker.scene.gm_texts import GmText
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

OVER = "The fight is over"
WITHOUT_THE_REST = "Reopen the fight, without the rest"
REST_TITLE, _REST_OF_SOME = "Rest", "Rest for "


def ending_text(scene: AnyScene) -> str:
    """How the fight ended: in the GM's words, or else the game's. Empty while it goes on."""
    ending = scene.frame.ending
    return (ending.text or scene.rules.decided_as(scene) or OVER) if ending else ""


def ending_line(scene: AnyScene) -> str:
    words = ending_text(scene)
    return OVER if words == OVER else f"{OVER}: {words}"


class Finish(WritesText, frozen=True):
    """End the fight. Players see the text, or else who has won. Given again with a text, it rewords the ending."""

    verb = "finish"
    text: Annotated[Text | None, About("How it ended", label="Outcome", positional=True)] = None

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if scene.frame.ending and (self.text is None or scene.frame.ending == self._ending(scene)):
            yield Refusal("The fight is finished already.")

    def _ending(self, scene: AnyScene) -> Ending:
        old = scene.frame.ending
        return Ending(self.text, self.secret or bool(old and old.secret and old.text == self.text and not self.public))

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        return text.kind == "ending"

    def run(self, scene: AnyScene) -> None:
        scene.set_frame(ending=self._ending(scene))
        scene.say(ending_line(scene))

    def title(self, scene: AnyScene) -> str:
        return "Reword the ending" if scene.frame.ending else "Finish the fight"


class Reopen(Command, frozen=True):
    """Fight on after a finish. A rest since then is taken back, and all else stays."""

    verb = "reopen"

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not scene.frame.ending:
            yield Refusal("The fight is not finished.")

    def run(self, scene: AnyScene) -> None:
        scene.set_frame(ending=None)
        scene.say("The fight goes on")

    def title(self, scene: AnyScene) -> str:
        return "Reopen the fight"


def rested(scene: AnyScene, who: Who) -> bool:
    """Give someone a full rest, and say whether it changed anything."""
    before = scene[who]
    scene.rules.give_rest(scene, who)
    scene.put(replace(scene[who], conditions=tuple(each for each in scene[who].conditions if each.rounds is None)))
    return scene[who] != before


def health_change(was: tuple[int, int] | None, now: tuple[int, int] | None) -> str:
    return f"{was[0]} → {now[0]}" if was and now and was != now else ""


class Rest(Command, frozen=True):
    """A full rest between fights, which gives back what the game lets time mend. The dead stay dead."""

    verb = "rest"
    who: Annotated[tuple[Who, ...], About("The players' teams otherwise", label="Names", positional=True)] = ()

    def _resting(self, scene: AnyScene) -> tuple[Who, ...]:
        return self.who or scene.players()

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        trial = AnyScene(scene.rules, scene.freeze())
        trial.quiet = True
        if not self._resting(scene):
            yield Refusal("Nobody is on a players' team, so say who rests.", "who")
        elif not any(rested(trial, who) for who in self._resting(scene)):
            yield Refusal("A rest would change nothing.")

    def run(self, scene: AnyScene) -> None:
        for who in self._resting(scene):
            was, quiet, scene.quiet = scene.rules.glance(scene, who).health, scene.quiet, True
            timed = [each.text for each in scene[who].conditions if each.rounds is not None]
            changed = rested(scene, who)
            now, scene.quiet = scene.rules.glance(scene, who).health, quiet
            if changed:
                told = (health_change(was, now), f"no longer {listing(timed, most=3)}" if timed else "")
                scene.say(who, " rests", detail="; ".join(filter(None, told)))

    def title(self, scene: AnyScene) -> str:
        if set(self._resting(scene)) >= set(scene.players()):
            return REST_TITLE
        return f"{_REST_OF_SOME}{listing(map(scene.name, self.who), most=3)}"


def is_rest(step: Step) -> bool:
    return step.title == REST_TITLE or (step.title.startswith(_REST_OF_SOME) and not step.is_fighting)


def resters(step: Step, scene: AnyScene) -> tuple[Who, ...]:
    """Of those in `scene`, who rested in this step. The party's rest is also for those who did not need it."""
    if not is_rest(step):
        return ()
    changed = (each.id for each in step.after.combatants if each.id in scene)
    return tuple(dict.fromkeys((*scene.players() * (step.title == REST_TITLE), *changed)))


ENDING_COMMANDS = (Finish, Reopen, Rest)
