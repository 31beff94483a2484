"""Steps after which the GM may want someone hidden, or revealed."""

from collections import Counter
from collections.abc import Collection

from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.records import Who


def in_sight_among_the_hidden(before: AnyEncounter, after: AnyEncounter, but: Collection[Who]) -> tuple[Who, ...]:
    """Those who have joined a team that was all hidden, `but` for some. A lone lurker does not make a team secret."""
    known = {each.team for each in before.combatants if not each.hidden and each.id not in but}
    lurking = Counter(each.team for each in before.combatants if each.team and each.team not in known)
    teams = {each.id: each.team for each in before.combatants}
    return tuple(
        each.id
        for each in after.combatants
        if each.team and lurking[each.team] > 1 and not each.hidden and teams.get(each.id, "") != each.team
    )


def hidden_who_fought(step: Step, after: AnyEncounter) -> tuple[Who, ...]:
    """The hidden who have hurt someone in sight, or been hurt by one."""
    pairs = [(fact.who, fact.by) for line in step.log for fact in line.facts if fact.by and fact.kind != "heal"]
    hidden = {each.id for each in after.combatants if each.hidden} if pairs else set()
    found = (who for pair in pairs if len(hidden.intersection(pair)) == 1 for who in pair if who in hidden)
    return tuple(dict.fromkeys(found))
