"""The example campaign. Like the example fights, it is made from scripts of lines."""

from pathlib import Path

import resources
from tracker.campaign import party
from tracker.campaign.entering import entering
from tracker.campaign.folder import Campaign, free_folder
from tracker.campaign.record import evening_day
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.library.examples import play_script
from tracker.ruleset.registry import rule_set

TITLE = "The Salt Road"
_NOTES = (
    "The caravan got through the toll bridge. Brick broke the toll-keeper's nose, and the Baron has heard of it.\n"
    "Next: the ferry is a trap. See how its forecast changes if you let the party rest first."
)


def create_example(place: Path) -> Campaign:
    """A new copy, in a folder of its own. Raises `Refusal`."""
    rules, scripts = rule_set("qags"), resources.path("examples", "campaign")
    campaign = Campaign.create(free_folder(place, TITLE), rules, TITLE)
    campaign.restore(campaign.party_path().name, _made_by(scripts / "party.txt", Fight.new(rules)))
    for script in sorted(scripts.glob("[0-9].txt")):
        engine = Engine(_made_by(script, Fight.new(rules)), seed=0)
        if (played := script.with_suffix(".played.txt")).exists():
            if step := entering(campaign, engine.fight):
                engine.do(step)
            play_script(engine, played)
        campaign.add(engine.fight.encounter.title or TITLE, engine.fight)
    party.catch_up(campaign)
    campaign.change(lambda record: record.with_notes(evening_day(days_ago=7), _NOTES))
    return campaign


def _made_by(script: Path, fight: Fight) -> Fight:
    play_script(engine := Engine(fight, seed=0), script)
    return Fight.new(fight.rules, engine.fight.encounter)
