"""The game, without Qt. Programs and plug-ins may rely on what is exported here, and on nothing else."""

from tracker.commands.roster import Damage, Heal
from tracker.engine.engine import Engine, Outcome
from tracker.engine.fight import Fight
from tracker.model.cards import Card
from tracker.model.gm_summary import Chip, Column, Glance
from tracker.model.log import Fact, Figure
from tracker.model.player_layout import Band, Stage
from tracker.model.records import About, Count, Name, Number, Record, Text, Who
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
