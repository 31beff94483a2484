"""Steps after which the GM may want someone hidden, or revealed."""

from collections.abc import Collection
from contextlib import suppress

from tracker.engine.amendable import cast_of
from tracker.engine.fight import Fight
from tracker.engine.replaying import command_of
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.scene.disguises import hidden_teams
from tracker.text.refusal import Refusal


def in_sight_among_the_hidden(before: AnyEncounter, after: AnyEncounter, but: Collection[Who]) -> tuple[Who, ...]:
    """Those who have joined a team that was all hidden, `but` for some."""
    secret, teams = hidden_teams(before, but), {each.id: each.team for each in before.combatants}
    return tuple(
        each.id
        for each in after.combatants
        if each.team in secret and not each.hidden and teams.get(each.id) != each.team
    )


def hidden_who_fought(fight: Fight, step: Step) -> tuple[Who, ...]:
    """The hidden who have hurt someone in sight, been hurt by one, or been in a miss with one."""
    hidden = {each.id for each in fight.encounter.combatants if each.hidden}
    facts = [fact for line in step.log for fact in line.facts] if hidden else []
    bouts = [{fact.who, fact.by} for fact in facts if fact.by and fact.kind != "heal"]
    # In a step that several share, or that ends a turn, those who take part need not have met.
    if hidden and not facts and step.recipe and not step.recipe.actors:
        with suppress(Refusal):
            if command_of(fight.rules, step.recipe).aimed_at():
                bouts.append(cast_of(fight, step.recipe))
    return tuple(sorted({who for bout in bouts if bout - hidden for who in bout & hidden}))
