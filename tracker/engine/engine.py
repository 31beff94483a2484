"""The one write path: run a command, check the result, record the step, save, and only then show it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from random import Random
from typing import Protocol

from msgspec.structs import replace

from tracker.commands.history import Amend, Help, Redo, Reply, Restart, Undo
from tracker.engine.fight import Fight, Pending
from tracker.engine.image_files import with_image_stored
from tracker.engine.regained_turns import place_before_its_turn
from tracker.engine.running import run_command
from tracker.engine.time_travel import Result, redo, restart, undo
from tracker.model.fields import conform
from tracker.model.log import LogLine
from tracker.model.questions import ANSWER_FIRST, Answer, Question, Value
from tracker.model.records import Record
from tracker.model.validation import check_links, check_records
from tracker.scene.command import Command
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


class Rehearsal(Record, frozen=True):
    """What a command would make of a fight."""

    before: Fight
    command: Command
    result: Result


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
            after, log = self._after(
                fight, with_image_stored(typed), tuple(Answer(*pair) for pair in (answers or {}).items())
            )
            if after is not fight:
                self.store.save(after)
            self.fight = after
        return Outcome(log, after.pending.question if after.pending else None)

    def rehearse(self, command: Command) -> Rehearsal:
        """Work a long command out ahead, on any thread. Nothing changes. Raises `Refusal`."""
        fight = self.fight
        return Rehearsal(fight, command, self._after(fight, conform(command), ()))

    def do_rehearsed(self, rehearsal: Rehearsal) -> Outcome:
        """Carry out its command, which is worked out again if the fight has changed since."""
        with self.store.editing(self.fight) as fight:
            self.fight = fight
            current = fight is rehearsal.before
            after, log = rehearsal.result if current else self._after(fight, conform(rehearsal.command), ())
            self.store.save(after)
            self.fight = after
        return Outcome(log, after.pending.question if after.pending else None)

    def do_for(self, choose: Callable[[Fight], tuple[Command, str]]) -> None:
        """Carry out someone else's command. `choose` sees the latest fight, and gives it with the words for its log."""
        with self.store.editing(self.fight) as fight:
            self.fight = fight
            command, source = choose(fight)
            after = self._after(fight, command, (), (source,))[0]
            self.store.save(after)
            self.fight = after

    def return_to(self, earlier: Fight) -> None:
        """Give an undo back what could be redone then. It does nothing unless the present is the same."""
        with self.store.editing(self.fight) as fight:
            self.fight = fight
            if (fight.encounter, fight.history.past, fight.pending) == (earlier.encounter, earlier.history.past, None):
                self.store.save(earlier)
                self.fight = earlier

    def refresh(self) -> bool:
        """Take in what other writers did. Returns whether there was anything."""
        before = self.fight
        with self.store.editing(before) as self.fight:
            return self.fight is not before

    def _after(
        self, fight: Fight, command: Command, answers: tuple[Answer, ...], sources: tuple[str, ...] = ()
    ) -> Result:
        pending = fight.pending
        match command:
            case Help():
                return fight, help_lines(fight.rules, command.topic)
            case Reply():
                if pending is None:
                    raise Refusal("There is no question to answer.")
                value = read_answer(pending.question, command.value, fight.scene(), self._random)
                known = (*pending.answers, Answer(pending.question.key, value))
                # Only with its answer may an amendment turn out to need the GM's ruling.
                amending = (
                    isinstance(pending.command, Amend) or place_before_its_turn(fight, pending.command) is not None
                )
                asking = replace(pending.command, force=True) if command.force and amending else pending.command
                return self._attempt(fight, asking, known, tuple(dict.fromkeys(pending.sources + sources)))
            case Undo():
                if pending and command.steps is None:
                    return self._take_back(fight, pending)
                return undo(fight, command.steps or 1)
            case _ if pending:
                raise Refusal(f"{ANSWER_FIRST}{pending.question.prompt}")
            case Redo():
                return redo(fight, command.steps)
            case Restart():
                return restart(fight)
        return self._attempt(fight, command, answers, sources)

    def _attempt(self, fight: Fight, command: Command, known: tuple[Answer, ...], sources: tuple[str, ...]) -> Result:
        after = run_command(fight, command, known, self._random).credited_to(sources)
        if after.pending:
            return after, ()
        change = after.history.steps[-1].after
        check_records(after.encounter, change.combatants)
        check_links(after.encounter, change.combatants, change.order is not None)
        return after, after.history.steps[-1].log

    def _take_back(self, fight: Fight, pending: Pending) -> Result:
        given = [answer for answer in pending.answers if not answer.by_app]
        if not given:
            return replace(fight, pending=None), (LogLine(f"Taken back: {pending.command.verb}"),)
        # The app's dice stay, so that taking an answer back is no way to roll again.
        kept = tuple(answer for answer in pending.answers if answer is not given[-1])
        after, log = self._attempt(fight, pending.command, kept, pending.sources)
        return after, (LogLine("Taken back: the last answer"), *log)
