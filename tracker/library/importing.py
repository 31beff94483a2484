"""Filling the library from an import, with a separate item for each creature."""

from functools import cache

from msgspec.structs import replace

from tracker.commands.enlist import Recruit
from tracker.library.bestiary import bestiary
from tracker.library.entries import Entry, Library
from tracker.model.encounter import Team
from tracker.scene.scene import AnyBaseRules
from tracker.text.sentences import counted, fold
from tracker.transfer.import_plan import ImportPlan, KnownCreatures


def known_creatures(rules: AnyBaseRules) -> KnownCreatures:
    """Looks names up in the game's bestiary, which is loaded only when one is asked for."""

    @cache
    def by_name() -> dict[str, Recruit]:
        return {fold(each.name): each.members[0] for each in bestiary(rules.id)}

    return lambda name: by_name().get(fold(name))


def library_of(plan: ImportPlan, rules: AnyBaseRules) -> Library:
    """What is to be added. Raises `Refusal` if the plan has a fault."""
    plan.require_no_fault()
    teams = {team.name and fold(team.name): team for team in plan.teams}
    dropped = {"team", "group", *(name for name, field in rules.fields.items() if field.about.fleeting)}
    entries = []
    for recruit in plan.recruits:
        name = recruit.fields.get("team")
        team = replace(teams.get(fold(name), Team(name)), goal=None) if name else None
        member = Recruit({key: value for key, value in recruit.fields.items() if key not in dropped})
        entries.append(Entry(rules.id, "combatant", recruit.name, (member,), team))
    return Library(tuple(entries))


def arrivals_in_words(source: str, offered: Library, before: Library, after: Library) -> str:
    """What came of adding `offered` to the library."""
    new = after.by_key().keys() - before.by_key().keys()
    if not new:
        return f"The library has all that is in {source} already."
    told = f"{source} adds {counted(len(new), 'item')} to the library"
    if renamed := len(new - offered.by_key().keys()):
        told += f", {renamed} of them numbered as the name was taken"
    return f"{told}."
