"""How far a campaign has got: which of its encounters are prepared, running or played."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tracker.campaign.folder import Campaign
from tracker.engine.fight import Fight
from tracker.model.records import Record
from tracker.saves.encounter_file import SUFFIX
from tracker.text.refusal import Refusal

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
    scene = fight.scene()
    players = {who for who in scene.ids() if scene.team_of(who).players}
    for step in reversed(fight.history.past):
        if step.kind == "restart":
            break
        if step.kind == "exchange" or any(fact.who in players for line in step.log for fact in line.facts):
            return "running"
    return "prepared"


def chapters(campaign: Campaign) -> list[Chapter]:
    """The encounters in order. One that cannot be read costs only itself. Raises `Refusal` for the campaign's file."""
    found = []
    for listing in campaign.record.encounters:
        stem = listing.file[: -len(SUFFIX)]
        try:
            fight = campaign.fight(listing.file)
        except Refusal as refusal:
            found.append(Chapter(listing.file, stem, "unreadable", fault=refusal.message))
        else:
            found.append(Chapter(listing.file, fight.encounter.title or stem, status_of(fight), fight))
    return found


def up_next(every: list[Chapter], after: str | None = None) -> Chapter | None:
    """The first that is still to be played, looking on from the file `after`. Without one, a running fight is first."""
    place = next((place for place, each in enumerate(every) if each.file == after), None)
    order = every[place + 1 :] + every[:place] if place is not None else sorted(every, key=_not_running)
    return next((each for each in order if each.status in ("prepared", "running")), None)


def _not_running(chapter: Chapter) -> bool:
    return chapter.status != "running"


def before_the_rest(fight: Fight) -> Fight:
    """A finished fight as it stood when it was finished, though in its last words. Any other is returned as it is."""
    history, encounter = fight.history, fight.encounter
    while (step := history.to_undo) and encounter.ending and step.before.frame.ending:
        history, encounter = replace(history, done=history.done - 1), step.before.onto(encounter)
    if history is fight.history:
        return fight
    return Fight(fight.rules, replace(encounter, ending=fight.encounter.ending), replace(history, steps=history.past))


def played_fights(campaign: Campaign) -> Iterator[tuple[str, Fight]]:
    """The name and the fight of each played encounter, in order, without any rest that followed. Raises `Refusal`."""
    for chapter in chapters(campaign):
        if chapter.fight and chapter.status == "played":
            yield chapter.name, before_the_rest(chapter.fight)
