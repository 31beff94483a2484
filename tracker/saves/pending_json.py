"""The open question in a file: the command that waits, and the answers that it has had."""

from random import Random
from typing import Any

from tracker.engine.fight import Fight, Pending
from tracker.model.questions import Answer, ScriptedOracle, Unanswered
from tracker.model.records import Record, from_plain
from tracker.scene.command import perform
from tracker.scene.scene import Scene
from tracker.syntax.arguments import command_named


class _Stored(Record, frozen=True):
    verb: str
    command: Any
    answers: tuple[Answer, ...] = ()
    question: Any = None
    """For people to read. The rules ask it afresh."""


def encode_pending(pending: Pending) -> Record:
    return _Stored(pending.command.verb, pending.command, pending.answers, pending.question.prompt)


def decode_pending(fight: Fight, plain: Any) -> Pending | None:
    """Run the command again, as far as its question. None if it no longer gets there."""
    try:
        stored = from_plain(plain, _Stored)
        command = from_plain(_with_tuples(stored.command), command_named(fight.rules, stored.verb))
        # Seeded, so that a file always reads the same, even if an edit calls for another of the app's dice.
        script = ScriptedOracle(command.rolls, stored.answers, Random(repr(plain)))
        scene = Scene(fight.rules, fight.encounter, script)
        perform(command, scene)
    except Unanswered as stop:
        return Pending(command, script.answers, stop.question, tuple(scene.log))
    except Exception:
        # Whatever a rule makes of a damaged command, the encounter itself must open.
        return None
    return None


def _with_tuples(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {key: _with_tuples(value) for key, value in plain.items()}
    return tuple(map(_with_tuples, plain)) if isinstance(plain, list) else plain
