"""The open question in a file: the command that waits, and the answers that it has had."""

from random import Random
from typing import Any

from msgspec import UNSET, UnsetType

from tracker.commands.history import Amend
from tracker.engine.fight import Fight, Pending
from tracker.engine.recording import read_command
from tracker.engine.running import run_command
from tracker.model.fields import fields_of
from tracker.model.questions import Answer
from tracker.model.records import Record, from_plain, to_plain

_AMEND = "amend the last result"
"""Stands for the verb, which a plug-in may use for a command of its own."""


class _Stored(Record, frozen=True):
    verb: str
    command: Any
    answers: tuple[Answer, ...] = ()
    question: Any = None
    """For people to read. The rules ask it afresh."""
    sources: tuple[str, ...] | UnsetType = UNSET


def encode_pending(pending: Pending) -> Record:
    verb = _AMEND if isinstance(pending.command, Amend) else pending.command.verb
    arguments = to_plain(pending.command)
    for name, field in fields_of(type(pending.command)).items():
        if field.about.internal and not field.required and getattr(pending.command, name) == field.default:
            arguments.pop(name, None)
    return _Stored(verb, arguments, pending.answers, pending.question.prompt, pending.sources or UNSET)


def decode_pending(fight: Fight, plain: Any) -> Pending | None:
    """Run the command again, as far as its question. None if it no longer gets there."""
    try:
        stored = from_plain(plain, _Stored)
        verb, arguments = stored.verb, stored.command
        command = from_plain(arguments, Amend) if verb == _AMEND else read_command(fight.rules, verb, arguments)
        # Seeded, so that a file always reads the same, even if an edit calls for another of the app's dice.
        asking = run_command(fight, command, stored.answers, Random(repr(plain)))
        return asking.credited_to(stored.sources or ()).pending
    except Exception:
        # Whatever a rule makes of a damaged command, the encounter itself must open.
        return None
