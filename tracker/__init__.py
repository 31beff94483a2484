"""The game, without Qt. Programs and plug-ins may rely on what is exported here, and on nothing else."""

from tracker.cards import Card
from tracker.command import Command
from tracker.engine import Engine, Outcome
from tracker.fight import Fight
from tracker.glance import Chip, Column, Glance
from tracker.log import Fact, Figure
from tracker.player_view import PlayerView
from tracker.player_view import player_view as view_for_players
from tracker.records import About, Count, Name, Number, Record, Text, Who
from tracker.refusal import Forbidden, Refusal
from tracker.roster_commands import Damage, Heal
from tracker.rules import rule_set, rule_sets
from tracker.ruleset import NoHouseRules, RuleSet
from tracker.scene import Scene
from tracker.stage import Band, Portraits, Stage
from tracker.state import state_of
from tracker.storage.files import create_encounter, open_encounter, read_fight

__version__ = "0.1.0"

__all__ = [
    "About",
    "Band",
    "Card",
    "Chip",
    "Column",
    "Command",
    "Count",
    "Damage",
    "Engine",
    "Fact",
    "Fight",
    "Figure",
    "Forbidden",
    "Glance",
    "Heal",
    "Name",
    "NoHouseRules",
    "Number",
    "Outcome",
    "PlayerView",
    "Portraits",
    "Record",
    "Refusal",
    "RuleSet",
    "Scene",
    "Stage",
    "Text",
    "Who",
    "create_encounter",
    "open_encounter",
    "read_fight",
    "rule_set",
    "rule_sets",
    "state_of",
    "view_for_players",
]
