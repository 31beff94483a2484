"""The game, without Qt. Programs and plug-ins may rely on what is exported here, and on nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tracker.commands.roster import Damage, Heal
from tracker.engine.engine import Engine, Outcome
from tracker.engine.fight import Fight
from tracker.model.cards import Card
from tracker.model.dice import Dice, Roll
from tracker.model.gm_summary import Chip, Column, Glance
from tracker.model.log import Fact, Figure
from tracker.model.player_layout import Band, Facing, Stage
from tracker.model.records import About, Count, Name, Notation, Number, Record, Text, Who
from tracker.players.view import PlayerView
from tracker.players.view import player_view as view_for_players
from tracker.reports.state_json import state_of
from tracker.ruleset.definition import NoHouseRules, RuleSet
from tracker.ruleset.registry import rule_set, rule_sets
from tracker.saves.encounter_file import create_encounter, open_encounter, read_fight
from tracker.scene.command import Command
from tracker.scene.portraits import Portraits
from tracker.scene.scene import Scene
from tracker.text.refusal import Forbidden, Refusal
from tracker.version import __version__ as __version__

if TYPE_CHECKING:
    from tracker.forecast.tactics import Tactics
    from tracker.model.dice_odds import chances_of
    from tracker.odds import Bar, Chart, Odds, Trial, branch, odds_of, percent
    from tracker.ruleset.players_part import Blank, Choice, Offer, Permit, PlayersPart, Target

# Loaded on first use, to keep them out of every start.
_LATER = {
    "Tactics": "tracker.forecast.tactics",
    "chances_of": "tracker.model.dice_odds",
    **dict.fromkeys(("Bar", "Chart", "Odds", "Trial", "branch", "odds_of", "percent"), "tracker.odds"),
    **dict.fromkeys(("Blank", "Choice", "Offer", "Permit", "PlayersPart", "Target"), "tracker.ruleset.players_part"),
}

__all__ = [
    "About",
    "Band",
    "Bar",
    "Blank",
    "Card",
    "Chart",
    "Chip",
    "Choice",
    "Column",
    "Command",
    "Count",
    "Damage",
    "Dice",
    "Engine",
    "Facing",
    "Fact",
    "Fight",
    "Figure",
    "Forbidden",
    "Glance",
    "Heal",
    "Name",
    "NoHouseRules",
    "Notation",
    "Number",
    "Odds",
    "Offer",
    "Outcome",
    "Permit",
    "PlayerView",
    "PlayersPart",
    "Portraits",
    "Record",
    "Refusal",
    "Roll",
    "RuleSet",
    "Scene",
    "Stage",
    "Tactics",
    "Target",
    "Text",
    "Trial",
    "Who",
    "branch",
    "chances_of",
    "create_encounter",
    "odds_of",
    "open_encounter",
    "percent",
    "read_fight",
    "rule_set",
    "rule_sets",
    "state_of",
    "view_for_players",
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'tracker' has no attribute {name!r}")
    return getattr(import_module(_LATER[name]), name)
