"""The one write path: run a command, check the result, record the step, save, and only then show it."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from random import Random
from typing import Protocol

from msgspec.structs import replace

from tracker.commands.history import Help, Redo, Reply, Restart, Undo
from tracker.engine.fight import Fight, Pending
from tracker.model.fields import conform
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Question, ScriptedOracle, Unanswered, Value
from tracker.model.records import Record
from tracker.model.validation import check_links, check_records
from tracker.scene.command import Command, perform
from tracker.scene.scene import Scene
from tracker.syntax import parser
from tracker.syntax.answers import read_answer
from tracker.syntax.help import help_lines
from tracker.text.refusal import Refusal


class Store(Protocol):
    """Where an engine keeps its fight."""

    def editing(self, fight: Fight) -> AbstractContextManager[Fight]:
        """Hold off other writers for one step, and give the fight with whatever they did taken in."""

    def save(self, fight: Fight) -> None:
        """Called within `editing`. If it raises, the step did not happen."""


class MemoryStore:
    """The store of a fight that lives in memory."""

    def editing(self, fight: Fight) -> AbstractContextManager[Fight]:
        return nullcontext(fight)

    def save(self, fight: Fight) -> None:
        pass


class Outcome(Record, frozen=True):
    """What a command logged, and the question that it left open."""

    log: tuple[LogLine, ...]
    question: Question | None = None


class Engine:
    """Carries out commands on a fight. Whatever is raised, the fight is as it was."""

    def __init__(self, fight: Fight, store: Store | None = None, seed: int | None = None) -> None:
        self.fight = fight
        self.store = store or MemoryStore()
        self._random = Random(seed)

    def do(self, command: Command | str, answers: Mapping[str, Value] | None = None) -> Outcome:
        """Carry out a command or a line, with any answers that are already known. Raises `Refusal`."""
        with self.store.editing(self.fight) as fight:
            self.fight = fight
            typed = parser.parse(command, fight.rules, fight.scene()) if isinstance(command, str) else conform(command)
            after, log = self._after(fight, typed, tuple(Answer(*pair) for pair in (answers or {}).items()))
            if after is not fight:
                self.store.save(after)
            self.fight = after
        return Outcome(log, after.pending.question if after.pending else None)

    def refresh(self) -> bool:
        """Take in what other writers did. Returns whether there was anything."""
        before = self.fight
        with self.store.editing(before) as self.fight:
            return self.fight is not before

    def _after(self, fight: Fight, command: Command, answers: tuple[Answer, ...]) -> tuple[Fight, tuple[LogLine, ...]]:
        pending = fight.pending
        match command:
            case Help():
                return fight, help_lines(fight.rules, command.topic)
            case Reply():
                if pending is None:
                    raise Refusal("There is no question to answer.")
                value = read_answer(pending.question, command.value, fight.scene(), self._random)
                return self._attempt(fight, pending.command, (*pending.answers, Answer(pending.question.key, value)))
            case Undo():
                return self._take_back(fight, pending) if pending else _undo(fight)
            case _ if pending:
                raise Refusal(f"Answer or undo first: {pending.question.prompt}")
            case Redo():
                return _redo(fight)
            case Restart():
                return _restart(fight)
        return self._attempt(fight, command, answers)

    def _attempt(self, fight: Fight, command: Command, known: tuple[Answer, ...]) -> tuple[Fight, tuple[LogLine, ...]]:
        script = ScriptedOracle(command.rolls, known, self._random)
        scene = Scene(fight.rules, fight.encounter, script)
        try:
            forced = perform(command, scene)
        except Unanswered as stop:
            waiting = Pending(command, script.answers, stop.question, tuple(scene.log))
            return replace(fight, pending=waiting), ()
        log = tuple(scene.log)
        title = command.title(fight.scene())
        after = fight.then(scene.freeze(), title, log, "exchange" if command.exchange else "edit", forced)
        change = after.history.steps[-1].after
        check_records(after.encounter, change.combatants)
        check_links(after.encounter, change.combatants, change.order is not None)
        return after, log

    def _take_back(self, fight: Fight, pending: Pending) -> tuple[Fight, tuple[LogLine, ...]]:
        given = [answer for answer in pending.answers if not answer.by_app]
        if not given:
            return replace(fight, pending=None), (LogLine(f"Taken back: {pending.command.verb}"),)
        # The app's dice stay, so that taking an answer back is no way to roll again.
        kept = tuple(answer for answer in pending.answers if answer is not given[-1])
        after, log = self._attempt(fight, pending.command, kept)
        return after, (LogLine("Taken back: the last answer"), *log)


def _undo(fight: Fight) -> tuple[Fight, tuple[LogLine, ...]]:
    step = fight.history.to_undo
    if step is None:
        raise Refusal("There is nothing to undo.")
    history = replace(fight.history, done=fight.history.done - 1)
    log = (LogLine(f"Undone: {step.title}"),)
    return replace(fight, encounter=step.before.onto(fight.encounter), history=history), log


def _redo(fight: Fight) -> tuple[Fight, tuple[LogLine, ...]]:
    step = fight.history.to_redo
    if step is None:
        raise Refusal("There is nothing to redo.")
    history = replace(fight.history, done=fight.history.done + 1)
    log = (LogLine(f"Redone: {step.title}"), *step.log)
    return replace(fight, encounter=step.after.onto(fight.encounter), history=history), log


def _restart(fight: Fight) -> tuple[Fight, tuple[LogLine, ...]]:
    opening = fight.history.before_the_fight(fight.encounter)
    if opening is None:
        raise Refusal("There has been no exchange to go back before.")
    # Ids are never given twice, or the log would speak of the wrong combatant.
    opening = replace(opening, next_id=max(opening.next_id, fight.encounter.next_id))
    log = (LogLine("The fight starts over"),)
    return fight.then(opening, "Restart", log, "restart"), log
