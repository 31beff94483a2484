"""What one step did, read from its log's facts and the rule set's glance."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.commands.carry import WITH_WOUNDS
from tracker.engine.amendable import AMEND_TITLE
from tracker.model.encounter import AnyCombatant, Team
from tracker.model.gm_summary import FLED, Reserve
from tracker.model.history import Step
from tracker.model.log import Fact, LogLine
from tracker.model.records import Record, Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene


class Standing(Record, frozen=True):
    """How someone was at one moment."""

    health: int | None
    status: str
    hidden: bool = False


class Change(Record, frozen=True):
    """None stands for someone who was not in the encounter."""

    who: Who
    before: Standing | None
    after: Standing | None

    @property
    def is_a_fall(self) -> bool:
        """Someone who gets away with health to spare is out of the fight too, but has not fallen."""
        before, after = self.before, self.after
        return before is not None and after is not None and before.status == "up" != after.status and after.health == 0

    @property
    def is_a_flight(self) -> bool:
        return (
            self.before is not None
            and self.after is not None
            and (self.before.status, self.after.status) == ("up", FLED)
        )


class Spending(Record, frozen=True):
    """A negative amount is a gain."""

    who: Who
    reserve: Reserve
    amount: int
    hidden: bool = False


class StepSummary(Record, frozen=True):
    """What one step did."""

    title: str
    round: int | None
    log: tuple[LogLine, ...]
    facts: tuple[Fact, ...]
    changes: tuple[Change, ...]
    fighting: bool
    left: tuple[tuple[AnyCombatant, Team], ...] = ()
    spent: tuple[Spending, ...] = ()
    counts_round: bool = False
    """It makes its round one that was fought. Setting cards, tending the fallen and finishing do not."""
    public_damage: tuple[Fact, ...] = ()
    """What the table could work out without seeing the victim's health."""
    rebases: bool = False
    """It changes the health with which they came into the fight, and is neither a loss nor a gain in it."""


def standing(scene: AnyScene, who: Who) -> Standing | None:
    if who not in scene:
        return None
    glance = scene.rules.glance(scene, who)
    return Standing(glance.health[0] if glance.health else None, glance.status, scene[who].hidden)


def _spendings(rules: AnyRuleSet, step: Step, before: AnyScene, after: AnyScene) -> Iterator[Spending]:
    for each in step.after.combatants:
        if each.id in before:
            left = rules.reserves_of(each.sheet)
            for reserve, had in rules.reserves_of(before.sheet(each.id)).items():
                if amount := had - left.get(reserve, had):
                    yield Spending(each.id, reserve, amount, each.hidden)


def _counts_round(rules: AnyRuleSet, step: Step, before: AnyScene, after: AnyScene) -> bool:
    command = rules.verbs.get(step.recipe.verb) if step.recipe else None
    if after.frame.ending or (command and command.aftercare):
        return False
    in_the_open = step.kind == "exchange" and command is not None and any(line.public for line in step.log)
    ends_it = step.kind == "exchange" and rules.round(before.table) != rules.round(after.table)
    if rules.opens_rounds_with_a_turn:
        # The step belongs to the round that it opens, and that one counts once a turn of it is over.
        ends_it = not ends_it and step.kind == "exchange" and rules.moment(before.table) != rules.moment(after.table)
    return in_the_open or ends_it or any(fact.kind not in ("heal", "fall") for line in step.log for fact in line.facts)


def summary_of(rules: AnyRuleSet, step: Step, before: AnyScene, after: AnyScene) -> StepSummary:
    facts = tuple(fact for line in step.log for fact in line.facts)
    touched = [each.id for each in (*step.before.combatants, *step.after.combatants)] + [fact.who for fact in facts]
    if before.house != after.house:
        touched += after.ids()
    changes = (Change(who, standing(before, who), standing(after, who)) for who in dict.fromkeys(touched))
    changed = tuple(change for change in changes if change.before != change.after)
    left = tuple((before[change.who], before.team_of(change.who)) for change in changed if change.after is None)
    spent = tuple(_spendings(rules, step, before, after))
    counts = _counts_round(rules, step, before, after) or any(change.is_a_flight for change in changed)
    public = tuple(f for f in facts if f.kind == "damage" and rules.damage_is_public(before, after, f))
    told = step.title, rules.round_of_step(step), step.outcome, facts
    rebases = step.title == WITH_WOUNDS
    return StepSummary(*told, changed, step.is_fighting, left, () if rebases else spent, counts, public, rebases)


def net_spending(spent: Sequence[Spending]) -> tuple[Spending, ...]:
    sums: Counter[Spending] = Counter()
    for each in spent:
        sums[replace(each, amount=0)] += each.amount
    return tuple(replace(each, amount=amount) for each, amount in sums.items() if amount)


def as_amended(first: StepSummary, amendment: StepSummary) -> StepSummary:
    """As if the step had come out as amended. Where steps lie between the two, the timeline plays them again."""
    changes = {change.who: change for change in first.changes}
    for change in amendment.changes:
        changes[change.who] = replace(changes.get(change.who, change), after=change.after)
    were_public = {(fact.by, fact.who) for fact in first.public_damage}
    # The amendment is judged on the state after the first blow, which may have used up a Defense.
    touched = {fact.who for fact in first.facts}
    public = (f for f in amendment.public_damage if (f.by, f.who) in were_public or f.who not in touched)
    return replace(
        first,
        title=amendment.title.removeprefix(AMEND_TITLE),
        log=amendment.log,
        facts=amendment.facts,
        changes=tuple(change for change in changes.values() if change.before != change.after),
        spent=net_spending((*first.spent, *amendment.spent)),
        public_damage=tuple(public),
    )
