"""All that an encounter's file holds: the present, the open question and the history."""

from msgspec.structs import replace

from tracker.model.encounter import AnyEncounter
from tracker.model.history import History, StepKind, step_between
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Question
from tracker.model.recipe import Recipe
from tracker.model.records import Record
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, Scene


class Pending(Record, frozen=True):
    """A command that waits for an answer. Each answer runs it again from its start."""

    command: Command
    answers: tuple[Answer, ...]
    question: Question
    log: tuple[LogLine, ...] = ()
    """The lines that it has logged so far."""
    sources: tuple[str, ...] = ()
    """Lines for the end of its log, such as "From Ann's phone"."""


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

    def encounter_before(self, place: int) -> AnyEncounter:
        """As it stood before the past step at `place`."""
        encounter = self.encounter
        for step in reversed(self.history.steps[place : self.history.done]):
            encounter = step.before.onto(encounter)
        return encounter

    def credited_to(self, sources: tuple[str, ...]) -> "Fight":
        """This fight, with lines that say where the command that has just run came from."""
        if not sources:
            return self
        if self.pending:
            return replace(self, pending=replace(self.pending, sources=sources))
        *earlier, last = self.history.steps
        last = replace(last, log=(*last.log, *map(LogLine, sources)))
        return replace(self, history=replace(self.history, steps=(*earlier, last)))

    def then(
        self,
        after: AnyEncounter,
        title: str,
        log: tuple[LogLine, ...],
        kind: StepKind = "edit",
        forced: bool = False,
        recipe: Recipe | None = None,
    ) -> "Fight":
        """This fight one step on."""
        # The step that begins a fight, from round 0, belongs to its first round.
        number = self.rules.round(self.encounter.table)
        number = self.rules.round(after.table) if number == 0 else number
        step = step_between(self.encounter, after, title, log, kind, number, forced, recipe)
        return replace(self, encounter=after, history=self.history.then(step), pending=None)
