"""All that an encounter's file holds: the present, the open question and the history."""

from msgspec.structs import replace

from tracker.command import Command
from tracker.encounter import AnyEncounter
from tracker.history import History, StepKind, step_between
from tracker.log import LogLine
from tracker.questions import Answer, Question
from tracker.records import Record
from tracker.ruleset import AnyRuleSet
from tracker.scene import AnyScene, Scene


class Pending(Record, frozen=True):
    """A command that waits for an answer. Each answer runs it again from its start."""

    command: Command
    answers: tuple[Answer, ...]
    question: Question
    log: tuple[LogLine, ...] = ()
    """What it has told so far."""


class Fight(Record, frozen=True):
    rules: AnyRuleSet
    encounter: AnyEncounter
    history: History
    pending: Pending | None = None

    @classmethod
    def new(cls, rules: AnyRuleSet, encounter: AnyEncounter | None = None) -> "Fight":
        """A fight with no history: empty, or starting from `encounter`."""
        start = encounter or rules.new_encounter()
        return cls(rules, start, History(start))

    def scene(self) -> AnyScene:
        """A working copy of the present, to read or to try things on."""
        return Scene(self.rules, self.encounter)

    def then(
        self, after: AnyEncounter, title: str, log: tuple[LogLine, ...], kind: StepKind = "edit", forced: bool = False
    ) -> "Fight":
        """This fight one step on."""
        step = step_between(self.encounter, after, title, log, kind, self.rules.round(self.encounter.table), forced)
        return replace(self, encounter=after, history=self.history.then(step), pending=None)
