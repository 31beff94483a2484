"""How far a campaign has got: which of its encounters are prepared, running or played."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from tracker.campaign.folder import Campaign
from tracker.commands.ending import ending_text
from tracker.commands.enlist import is_timed
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant
from tracker.model.records import Record, Who
from tracker.reports.aftermath import before_the_rest, without_the_rest
from tracker.reports.summary import healths_of
from tracker.reports.timeline import TimelineCache
from tracker.ruleset.definition import AnyRuleSet
from tracker.saves.encounter_file import SUFFIX
from tracker.scene.placement import split_number
from tracker.text.refusal import Refusal
from tracker.text.sentences import as_a_sentence, counted, listing, shortened

_LONGEST_LINE = 160
Status = Literal["prepared", "running", "played", "unreadable"]


class Chapter(Record, frozen=True):
    """One encounter, as its file now has it."""

    file: str
    name: str
    status: Status
    fight: Fight | None = None
    fault: str = ""
    """Why there is no fight."""


def status_of(fight: Fight) -> Status:
    """A fight is running once there has been an exchange, or a player has been hurt. A wounded foe is set-up."""
    if fight.encounter.ending:
        return "played"
    if fight.pending or (fight.history.opening and not any(step.kind == "restart" for step in fight.history.past)):
        return "running"
    players = set(fight.scene().players())
    for step in reversed(fight.history.past):
        if step.kind == "restart":
            break
        if step.kind == "exchange" or any(fact.who in players for line in step.log for fact in line.facts):
            return "running"
    return "prepared"


def is_reopened(fight: Fight) -> bool:
    """It was finished once, and is not now."""
    return not fight.encounter.ending and any(step.after.frame.ending for step in fight.history.steps)


def chapters(campaign: Campaign) -> list[Chapter]:
    """The encounters in order. One that cannot be read costs only itself. Raises `Refusal` for the campaign's file."""
    found = []
    for listed in campaign.record.encounters:
        stem = listed.file[: -len(SUFFIX)]
        try:
            fight = campaign.fight(listed.file)
        except Refusal as refusal:
            found.append(Chapter(listed.file, stem, "unreadable", fault=refusal.message))
        else:
            found.append(Chapter(listed.file, fight.encounter.title or stem, status_of(fight), fight))
    return found


def up_next(every: list[Chapter], after: str | None = None) -> Chapter | None:
    """The first that is still to be played, looking on from the file `after`. Without one, a running fight is first."""
    place = next((place for place, each in enumerate(every) if each.file == after), None)
    order = every[place + 1 :] + every[:place] if place is not None else sorted(every, key=_not_running)
    return next((each for each in order if each.status in ("prepared", "running")), None)


def _not_running(chapter: Chapter) -> bool:
    return chapter.status != "running"


def summary(campaign: Campaign) -> str:
    """Such as "QAGS · 1 of 3 encounters played". Raises `Refusal`."""
    every = chapters(campaign)
    played = sum(each.status == "played" for each in every)
    how_far = f"{played} of {counted(len(every), 'encounter')} played" if every else "just begun"
    return f"{campaign.rules.title} · {how_far}"


def in_a_line(chapter: Chapter) -> str:
    """How it ended, where it stands, or who waits in it."""
    if chapter.fight is None:
        return chapter.fault
    scene = chapter.fight.scene()
    if chapter.status == "played":
        return shortened(ending_text(before_the_rest(chapter.fight).scene()), _LONGEST_LINE)
    foes = [each for each in scene if not scene.team_of(each.id).players]
    if chapter.status == "running":
        number = scene.rules.round(scene.table)
        standing = sum(scene.rules.glance(scene, each.id).standing for each in foes)
        return f"{f'Round {number} · ' if number else ''}{standing} of {counted(len(foes), 'foe')} standing"
    kinds = Counter(shortened(split_number(each.name)[0]) for each in foes)
    return listing((f"{name} ×{n}" if n > 1 else name for name, n in kinds.items()), most=5) or "Nobody is in it yet"


def ends_with_the_fight(rules: AnyRuleSet, hero: AnyCombatant) -> list[str]:
    """What still lies on someone, but is not carried on."""
    timed = (each.text for each in hero.conditions if is_timed(rules, hero, each))
    return list(dict.fromkeys((*rules.lingering_harm(hero.sheet), *timed)))


def tolls(fight: Fight, cache: TimelineCache | None = None) -> dict[Who, str]:
    """What a fight has cost each who took part, by its report: "Lost 7 health and spent 1 Anchor", or nothing."""
    told = {}
    for who, member in (cache or TimelineCache()).timeline(without_the_rest(fight)).members.items():
        healths = healths_of(member)
        parts = [f"lost {healths[0] - healths[-1]:,} health"] if healths and healths[0] > healths[-1] else []
        if spent := [reserve.counted(n) for reserve, n in member.spent]:
            parts.append(f"spent {listing(spent, most=3)}")
        fights = {"won": member.tally.wins, "drew": member.tally.draws, "lost": member.tally.losses}
        parts += [f"{verb} {counted(number, 'fight')}" for verb, number in fights.items() if number]
        words = listing(parts)
        told[who] = as_a_sentence(words)
    return told


def played_fights(campaign: Campaign) -> Iterator[tuple[str, Fight]]:
    """The name and the fight of each played encounter, in order, without any rest that followed. Raises `Refusal`."""
    for chapter in chapters(campaign):
        if chapter.fight and chapter.status == "played":
            yield chapter.name, without_the_rest(chapter.fight)
