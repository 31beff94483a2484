"""The history cut into the stretches that the log folds: setting up, and each round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant
from tracker.model.history import History, Step
from tracker.model.records import Record
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.placement import split_number
from tracker.text.sentences import counted

_NAMED = 3


class Section(Record, frozen=True):
    """The steps from `start` up to `end`. In a game without rounds, all the fighting is one section."""

    start: int
    end: int
    setting_up: bool
    round: int | None

    @property
    def title(self) -> str:
        return "Setting up" if self.setting_up else f"Round {self.round}" if self.round else "The fight"


class LogSections:
    """Follows a history at the cost of the steps that changed, however long it is."""

    def __init__(self, rules: AnyRuleSet) -> None:
        self._rules = rules
        self.sections: list[Section] = []
        self._steps: list[Step] = []
        self._summaries: dict[Section, str] = {}
        self._amendments: dict[int, int] = {}
        """Where each amendment is, and where the step that it amends."""
        self._corrections: list[int] = []
        """Where the amendments are, and the turns that came back."""
        self.replaced: set[int] = set()
        """Where the steps are whose place a later amendment has taken."""
        self.outdated: dict[int, tuple[int, ...]] = {}
        """By a step's place, its lines that no longer hold since an earlier result was amended."""
        self._played_again: dict[int, Step] | None = None

    def follow(self, history: History) -> int:
        """Returns how many of the first steps are the same as before."""
        steps, sections = self._steps, self.sections
        same = min(len(steps), history.done)
        while same and steps[same - 1] is not history.steps[same - 1]:
            same -= 1
        while sections and sections[-1].end > same:
            self._summaries.pop(cut := sections.pop(), None)
            if cut.start < same:
                sections.append(replace(cut, end=same))
        steps[same:] = history.steps[same : history.done]
        self._follow_amendments(history, same)
        for place in range(same, history.done):
            step, last = steps[place], sections[-1] if sections else None
            setting_up = step.kind == "restart" or ((last is None or last.setting_up) and not step.is_fighting)
            number = None if setting_up else self._rules.round_of_step(step)
            if last and (last.setting_up, last.round) == (setting_up, number):
                self._summaries.pop(last, None)
                sections[-1] = replace(last, end=place + 1)
            else:
                sections.append(Section(place, place + 1, setting_up, number))
        return same

    def _follow_amendments(self, history: History, same: int) -> None:
        kept = [place for place in self._corrections if place < same]
        added = [place for place in range(same, history.done) if history.earliest_changed(place) != place]
        if added or len(kept) != len(self._corrections):
            self._corrections = kept + added
            self._amendments = {at: first for at in self._corrections if (first := history.first_version(at)) != at}
            self._summaries.clear()
            self._played_again = None
            latest = {first: place for place, first in self._amendments.items()}
            self.replaced = {*latest, *self._amendments} - set(latest.values())
            self.outdated = {}
            for place in self._corrections:
                self._note_outdated(history, history.earliest_changed(place), place)

    def _note_outdated(self, history: History, first: int, amendment: int) -> None:
        """An amendment has played all between again, so what it says replaces what earlier ones said."""
        self.outdated = {place: lines for place, lines in self.outdated.items() if not first <= place < amendment}
        shown = {history.first_version(place): place for place in range(first, amendment)}
        recipe = history.steps[amendment].recipe
        for back, line in recipe.outdates if recipe else ():
            if (place := shown.get(amendment - back)) is not None:
                self.outdated[place] = (*self.outdated.get(place, ()), line)

    def summary(self, section: Section, fight: Fight) -> str:
        """Such as "Round 1: Doc Voss falls, 3 Goons die"."""
        if section not in self._summaries:
            versions = [] if section.setting_up else self._versions(section, fight)
            told = _what_happened(versions) if versions else counted(section.end - section.start, "change")
            self._summaries[section] = f"{section.title}: {told}"
        return self._summaries[section]

    def _versions(self, section: Section, fight: Fight) -> list[list[Step]]:
        """Each of the section's own steps, followed by its amendments, in whichever round they were made."""
        places = range(section.start, section.end)
        versions = {place: [self._steps[place]] for place in places if place not in self._amendments}
        for place, first in self._amendments.items():
            if first in versions:
                versions[first].append(self._steps[place])
        again = self._as_amended(fight)
        return [[again[at]] if at in again else steps for at, steps in versions.items()]

    def _as_amended(self, fight: Fight) -> dict[int, Step]:
        if self._played_again is None:
            self._played_again = _played_again(fight) if self._amendments else {}
        return self._played_again

    def sums_as_amended(self, place: int, fight: Fight) -> tuple[tuple[int, str], ...]:
        """The lines of a step that still hold, but with other arithmetic since an earlier result was amended."""
        again = self._as_amended(fight).get(self._amendments.get(place, place))
        if again is None or place in self.replaced:
            return ()
        sums: defaultdict[str, list[str]] = defaultdict(list)
        for line in again.log:
            sums[line.text].append(line.detail)
        told = enumerate(self._steps[place].log)
        now = ((at, line, sums[line.text].pop(0)) for at, line in told if sums[line.text])
        return tuple((at, detail) for at, line, detail in now if detail and detail != line.detail)


def _played_again(fight: Fight) -> dict[int, Step]:
    from tracker.reports.amended_steps import overtaken, steps_as_amended

    return {at: step for each in overtaken(fight.history, 0) for at, step, *_ in steps_as_amended(fight, *each)}


_Changes = list[tuple[AnyCombatant, object]]
"""Each record that a step has left, with the sheet from before it."""


def _what_happened(steps: list[list[Step]]) -> str:
    in_force = [versions[-1] for versions in steps]
    falls, fled = dict[str, bool](), dict[str, bool]()
    for versions in steps:
        changes = _changes(versions)
        falls.update(_falls(versions[-1], changes))
        fled |= {each.name: each.sheet.fled for each in _changed_in(changes, "fled")}
    told = _phrases((name for name, dead in falls.items() if not dead), "falls", "fall")
    told += _phrases((name for name, dead in falls.items() if dead), "dies", "die", told)
    told += _phrases((name for name, is_away in fled.items() if is_away and name not in falls), "flees", "flee", told)
    if told:
        return ", ".join(told)
    facts = (fact for step in in_force for line in step.log for fact in line.facts)
    damage = sum(fact.amount for fact in facts if fact.kind == "damage")
    return counted(len(in_force), "step") + f", {damage:,} damage" * bool(damage)


def _changes(versions: list[Step]) -> _Changes:
    """From all versions, since an amendment holds no record of someone who falls either way."""
    were = {each.id: each.sheet for step in reversed(versions) for each in step.before.combatants}
    latest = {each.id: each for step in versions for each in step.after.combatants}
    return [(each, were.get(who, each.sheet)) for who, each in latest.items()]


def _changed_in(changes: _Changes, field: str) -> Iterator[AnyCombatant]:
    return (each for each, was in changes if getattr(each.sheet, field, None) != getattr(was, field, None))


def _falls(step: Step, changes: _Changes) -> Iterator[tuple[str, bool]]:
    """The name of each who fell in it, and whether they died."""
    fallen = {who for line in step.log for who in line.fallen}
    for each, _ in changes:
        if each.id in fallen:
            yield each.name, getattr(each.sheet, "status", None) == "dead"
    # Someone who was down already dies without another fall.
    yield from ((each.name, True) for each in _changed_in(changes, "status") if each.sheet.status == "dead")


def _phrases(names: Iterable[str], one: str, many: str, before: Sequence[str] = ()) -> list[str]:
    """Such as "Baron dies" and "3 Goons die"."""
    by_stem = {name: split_number(name)[0] for name in names}
    counts = Counter(by_stem.values())
    if len(counts) > _NAMED:
        return [f"{len(by_stem):,} {'others ' * bool(before)}{many}"]
    return list(
        dict.fromkeys(
            f"{name} {one}" if counts[stem] == 1 else f"{counts[stem]:,} {_plural(stem)} {many}"
            for name, stem in by_stem.items()
        )
    )


def _plural(name: str) -> str:
    """Only where adding an s is safe. Otherwise it reads as "3 × Wolf"."""
    return f"{name}s" if name.isascii() and name[-1] in "bdegklmnprtw" and not name.endswith("man") else f"× {name}"
