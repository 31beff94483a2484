"""The history cut into the stretches that the log folds: setting up, and each round."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.model.history import History, Step
from tracker.model.records import Record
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

    def __init__(self) -> None:
        self.sections: list[Section] = []
        self._steps: list[Step] = []
        self._summaries: dict[Section, str] = {}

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
        for place in range(same, history.done):
            step, last = steps[place], sections[-1] if sections else None
            setting_up = step.kind == "restart" or ((last is None or last.setting_up) and not step.is_fighting)
            number = None if setting_up else step.round
            if last and (last.setting_up, last.round) == (setting_up, number):
                self._summaries.pop(last, None)
                sections[-1] = replace(last, end=place + 1)
            else:
                sections.append(Section(place, place + 1, setting_up, number))
        return same

    def summary(self, section: Section) -> str:
        """Such as "Round 1: Doc Voss falls, 3 Goons die"."""
        if section not in self._summaries:
            steps = self._steps[section.start : section.end]
            told = counted(len(steps), "change") if section.setting_up else _what_happened(steps)
            self._summaries[section] = f"{section.title}: {told}"
        return self._summaries[section]


def _what_happened(steps: list[Step]) -> str:
    # An amendment takes the place of the step that it amends.
    in_force = list({place - step.amends: step for place, step in enumerate(steps)}.values())
    falls = {name: dead for step in in_force for name, dead in _falls(step)}
    if falls:
        fallen = _phrases((name for name, dead in falls.items() if not dead), "falls", "fall")
        return ", ".join((*fallen, *_phrases((name for name, dead in falls.items() if dead), "dies", "die")))
    facts = (fact for step in in_force for line in step.log for fact in line.facts)
    damage = sum(fact.amount for fact in facts if fact.kind == "damage")
    return counted(len(in_force), "step") + f", {damage:,} damage" * bool(damage)


def _falls(step: Step) -> Iterator[tuple[str, bool]]:
    """The name of each who fell in a step, and whether they died."""
    fallen = {who for line in step.log for who in line.fallen}
    for each in step.after.combatants:
        if each.id in fallen:
            yield each.name, getattr(each.sheet, "status", None) == "dead"


def _phrases(names: Iterable[str], one: str, many: str) -> list[str]:
    """Such as "Baron dies" and "3 Goons die"."""
    by_stem = {name: split_number(name)[0] for name in names}
    counts = Counter(by_stem.values())
    if len(counts) > _NAMED:
        return [f"{len(by_stem):,} {many}"]
    return list(
        dict.fromkeys(
            f"{name} {one}" if counts[stem] == 1 else f"{counts[stem]:,} {_plural(stem)} {many}"
            for name, stem in by_stem.items()
        )
    )


def _plural(name: str) -> str:
    """Only where adding an s is safe. Otherwise it reads as "3 × Wolf"."""
    return f"{name}s" if name.isascii() and name[-1] in "bdegklmnprtw" and not name.endswith("man") else f"× {name}"
