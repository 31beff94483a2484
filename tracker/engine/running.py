"""One run of a command, as far as its result or its next question."""

from random import Random

from msgspec.structs import replace

from tracker.commands.ending import Reopen
from tracker.commands.history import Amend
from tracker.engine.fight import Fight, Pending
from tracker.engine.recording import RecordingScene
from tracker.engine.regained_turns import place_before_its_turn
from tracker.model.history import StepKind
from tracker.model.questions import Answer, ScriptedOracle, Unanswered
from tracker.scene.command import Command, perform


def run_command(fight: Fight, command: Command, known: tuple[Answer, ...], random: Random) -> Fight:
    """The fight one step on, or with the command pending. Raises `Refusal`."""
    if (place := place_before_its_turn(fight, command)) is not None:
        from tracker.engine.inserting import inserted

        return inserted(fight, command, place, known, random)
    if isinstance(command, Reopen):
        from tracker.engine.reopening import reopened_without_the_rest

        if reopened := reopened_without_the_rest(fight):
            return reopened
    if isinstance(command, Amend):
        from tracker.engine.amending import amended

        return amended(fight, command, known, random)
    script = ScriptedOracle(command.rolls, known, random)
    scene = RecordingScene(fight.rules, fight.encounter, script)
    try:
        forced = perform(command, scene)
    except Unanswered as stop:
        return replace(fight, pending=Pending(command, script.answers, stop.question, tuple(scene.log)))
    kind: StepKind = "exchange" if command.exchange else "edit"
    title = command.title(fight.scene())
    return fight.then(scene.freeze(), title, tuple(scene.log), kind, forced, scene.recipe(command))
