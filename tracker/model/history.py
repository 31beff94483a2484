"""Undo and redo. A step keeps resulting values, so neither runs a command again."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.log import LogLine
from tracker.model.recipe import Recipe
from tracker.model.records import Record, Who

_MANY_UNDONE = 5
MOST_STRAY_STEPS = 4
"""Once the GM has played on for more steps than this, those that were undone before them were not wanted."""


class ChangedRecords(Record, frozen=True):
    """The state before or after a step, holding only the records that the step changed."""

    frame: AnyEncounter
    """The encounter without its combatants."""
    combatants: tuple[AnyCombatant, ...]
    order: tuple[Who, ...] | None
    """Everyone's ids, if anyone came, went or moved."""

    def onto(self, other: AnyEncounter) -> AnyEncounter:
        """The encounter on this side of the step, built from the one on its other side."""
        cast = other.cast | {each.id: each for each in self.combatants}
        return replace(self.frame, combatants=tuple(cast[who] for who in (cast if self.order is None else self.order)))


def _changed_records(this: AnyEncounter, other: AnyEncounter) -> ChangedRecords:
    theirs, order = other.cast, tuple(this.cast)
    changed = tuple(each for each in this.combatants if (twin := theirs.get(each.id)) is not each and twin != each)
    return ChangedRecords(replace(this, combatants=()), changed, None if order == tuple(theirs) else order)


StepKind = Literal["edit", "exchange", "restart", "outside"]


class Step(Record, frozen=True):
    """One command with all its answers. `round` is the one in which it began."""

    title: str
    log: tuple[LogLine, ...]
    before: ChangedRecords
    after: ChangedRecords
    kind: StepKind = "edit"
    round: int | None = None
    forced: bool = False
    recipe: Recipe | None = None
    """Only a step with something to amend has one."""

    def changed_teams(self) -> tuple[Who, ...]:
        """Those whom it has put on another of the teams that there were."""
        before = {each.id: each.team for each in self.before.combatants}
        kept = {team.name for team in self.before.frame.teams}
        moved = (each for each in self.after.combatants if before.get(each.id, each.team) != each.team)
        return tuple(each.id for each in moved if each.team in kept)

    @property
    def amends(self) -> int:
        """For an amendment, how many steps before it the amended one is. Otherwise 0."""
        return self.recipe.amends if self.recipe else 0

    @property
    def outcome(self) -> tuple[LogLine, ...]:
        """The log, without the line that an amendment starts with."""
        return self.log[1:] if self.amends else self.log

    @property
    def is_fighting(self) -> bool:
        return self.kind == "exchange" or any(line.facts for line in self.log)

    @property
    def starts_anew(self) -> bool:
        """A restart, or a version from outside. No correction reaches back past it."""
        return self.kind in ("restart", "outside")

    @property
    def is_result(self) -> bool:
        """A step that only leads up to an exchange has no arithmetic. A restart or a new version ends a result."""
        told = any(line.facts or (line.detail and self.kind == "exchange") for line in self.log)
        return told or self.recipe is not None or self.starts_anew


def step_between(
    before: AnyEncounter,
    after: AnyEncounter,
    title: str,
    log: tuple[LogLine, ...],
    kind: StepKind = "edit",
    round: int | None = None,
    forced: bool = False,
    recipe: Recipe | None = None,
) -> Step:
    changes = _changed_records(before, after), _changed_records(after, before)
    return Step(title, log, *changes, kind, round, forced, recipe)


class History(Record, frozen=True):
    """The steps since `start`. The first `done` lead to the present; the rest can be redone."""

    start: AnyEncounter
    steps: tuple[Step, ...] = ()
    done: int = 0
    opening: AnyEncounter | None = None
    """The state before the first exchange, if that step has been trimmed away."""

    @property
    def past(self) -> tuple[Step, ...]:
        return self.steps[: self.done]

    @property
    def to_undo(self) -> Step | None:
        return self.steps[self.done - 1] if self.done else None

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def has_exchange(self) -> bool:
        return any(step.kind == "exchange" for step in self.past)

    def last_result(self, back: int = 0) -> int | None:
        """Where the latest past step is that `is_result`, or the one that has `back` others after it."""
        return next(islice(self.results(), back, None), None)

    def results(self) -> Iterator[int]:
        """Where the results are that no amendment has replaced, the latest first."""
        return (place for place in self._places_in_force() if self.steps[place].is_result)

    def results_of_round(self, number: int) -> Iterator[Step]:
        """Of the round under way, the latest first. An amendment of an earlier round's result is not among them."""
        for place in self.results():
            step = self.steps[place]
            if step.round != number or step.kind == "restart":
                return
            if self.steps[self.first_version(place)].round == number:
                yield step

    def first_version(self, place: int) -> int:
        """Where the step is that the one at `place` amends. For any other, or if that was trimmed away, `place`."""
        amends = self.steps[place].amends
        return place - amends if 0 < amends <= place else place

    def versions_before(self, place: int) -> list[int]:
        """Where the step is that the one at `place` amends, and where it had been amended until then, in order."""
        first = self.first_version(place)
        return [at for at in range(first, place) if self.first_version(at) == first]

    def earliest_changed(self, place: int) -> int:
        """As `first_version`, but a turn that came back changes all since the result that gave it back."""
        recipe = self.steps[first := self.first_version(place)].recipe
        return first - recipe.inserted if recipe and 0 < recipe.inserted <= first else first

    def in_force(self) -> Iterator[Step]:
        """The past steps, latest first, without those that a later amendment has replaced."""
        return map(self.steps.__getitem__, self._places_in_force())

    def _places_in_force(self) -> Iterator[int]:
        amended: set[int] = set()
        for place in range(self.done - 1, -1, -1):
            first = self.first_version(place)
            if first not in amended:
                yield place
            if first != place:
                amended.add(first)

    def dropped_by(self, later: "History") -> int:
        """How many undone steps a new one has ended the chance to redo, if they are more than a slip's worth."""
        undone = len(self.steps) - self.done
        return undone if undone >= _MANY_UNDONE and later.steps and later.steps[-1] is not self.steps[-1] else 0

    def then(self, step: Step) -> "History":
        return replace(self, steps=(*self.past, step), done=self.done + 1)

    def replay(self) -> Iterator[tuple[Step, AnyEncounter]]:
        """Each past step, with the encounter as it left it."""
        encounter = self.start
        for step in self.past:
            encounter = step.after.onto(encounter)
            yield step, encounter

    def before_the_fight(self, present: AnyEncounter) -> AnyEncounter | None:
        """The encounter just before the first exchange since the last restart.

        Wounds dealt by hand before it are part of the set-up. Where there are only those, they were the fight.
        """
        exchange = wound = None
        for step in reversed(self.past):
            if step.kind == "restart":
                return exchange or wound
            present = step.before.onto(present)
            if step.kind == "exchange":
                exchange = present
            elif any(line.facts for line in step.log):
                wound = present
        return self.opening or exchange or wound
