"""Who would join from any source, what the GM should know about it, and all that is wrong with it."""

from collections.abc import Callable, Iterator, Sequence

from tracker.commands.enlist import Enlist, Recruit, combatant_of, head_count, names_for
from tracker.model.encounter import Team
from tracker.model.records import MAX_COMBATANTS, Record
from tracker.ruleset.field_order import health_field
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, listing
from tracker.transfer.misspelt_teams import team_remarks

Progress = Callable[[int, int], None]
"""Hears how many creatures have been read, and of how many."""
KnownCreatures = Callable[[str], Recruit | None]
"""Looks a name up in a bestiary."""

_MOST_NAMED = 5


def no_progress(done: int, total: int) -> None:
    pass


def no_creatures(name: str) -> None:
    return None


class Fault(Record, frozen=True):
    """In a table, `row` is a row's number and `column` a place from 0. The message names both."""

    message: str
    row: int | None = None
    column: int | None = None


class ImportPlan(Record, frozen=True):
    recruits: tuple[Recruit, ...] = ()
    teams: tuple[Team, ...] = ()
    remarks: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()

    @property
    def size(self) -> int:
        return head_count(self.recruits)

    def require_no_fault(self) -> None:
        """Raises `Refusal` with the first fault."""
        if self.faults:
            first, more = self.faults[0].message, len(self.faults) - 1
            raise Refusal(f"{first.removesuffix('.')} ({counted(more, 'more fault')})." if more else first)

    def command(self) -> Enlist:
        """The step that adds everyone. Raises `Refusal` if there is a fault, so that nobody is added."""
        self.require_no_fault()
        return Enlist(self.recruits, f"Import {counted(self.size, 'combatant')}", self.teams)


def some_names(names: Sequence[str]) -> str:
    return listing(dict.fromkeys(names), most=_MOST_NAMED)


def too_many(count: int) -> Fault:
    return Fault(f"{count:,} more are too many: an encounter holds at most {MAX_COMBATANTS:,} combatants.")


def health_remarks(rules: AnyBaseRules, recruits: Sequence[Recruit]) -> Iterator[str]:
    """Who gets the default health, and who would join with none."""
    if (field := health_field(rules)) is None:
        return
    label, default = rules.fields[field].label, getattr(rules.new_sheet({}), field)
    # In QAGS, HP that is not given follows from Body, which is no default.
    defaulted = [
        each.name
        for each in recruits
        if not each.fields.keys() & {field, f"max_{field}"}
        and getattr(combatant_of(rules, each).sheet, field) == default
    ]
    if defaulted:
        yield f"No {label} is given for {some_names(defaulted)}, so they get the default of {default}."
    if fallen := [each.name for each in recruits if each.fields.get(field) == 0 and "status" not in each.fields]:
        yield f"Warning: {label} is 0 for {some_names(fallen)}, so they join dead or down."


def for_encounter(plan: ImportPlan, scene: AnyScene) -> ImportPlan:
    """The plan, checked against the encounter's room and the names that it has."""
    remarks, faults = [*team_remarks(scene, plan.recruits), *plan.remarks], list(plan.faults)
    if plan.size > MAX_COMBATANTS - len(scene):
        faults.append(too_many(plan.size))
    else:
        names = zip(plan.recruits, names_for(scene, plan.recruits), strict=True)
        if changed := [given[0] for recruit, given in names if not recruit.count and given != [recruit.name]]:
            remarks.append(f"Repeated names are numbered: {some_names(changed)}.")
    return ImportPlan(plan.recruits, plan.teams, tuple(remarks), tuple(faults))
