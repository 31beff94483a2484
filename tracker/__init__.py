"""The game, without Qt. Programs and plug-ins may rely on what is exported here, and on nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tracker.version import __version__ as __version__

if TYPE_CHECKING:
    from tracker.commands.roster import Damage, Heal
    from tracker.engine.engine import Engine, Outcome
    from tracker.engine.fight import Fight
    from tracker.forecast.tactics import Tactics
    from tracker.model.cards import Card
    from tracker.model.dice import Dice, Roll
    from tracker.model.dice_odds import chances_of
    from tracker.model.gm_summary import Chip, Column, Glance
    from tracker.model.log import Fact, Figure
    from tracker.model.player_layout import Band, Facing, Stage
    from tracker.model.records import About, Count, Name, Notation, Number, Record, Text, Who
    from tracker.odds import Bar, Chart, Odds, Trial, branch, odds_of, percent
    from tracker.players.view import PlayerView
    from tracker.players.view import player_view as view_for_players
    from tracker.reports.state_json import state_of
    from tracker.ruleset.definition import NoHouseRules, RuleSet
    from tracker.ruleset.players_part import Blank, Choice, Offer, Permit, PlayersPart, Target
    from tracker.ruleset.registry import rule_set, rule_sets
    from tracker.saves.encounter_file import create_encounter, open_encounter, read_fight
    from tracker.scene.command import Command
    from tracker.scene.portraits import Portraits
    from tracker.scene.scene import Scene
    from tracker.text.refusal import Forbidden, Refusal

# Each name is loaded on first use, so that importing one module of `tracker` does not load all the others.
_NAMES_BY_MODULE = {
    "commands.roster": "Damage Heal",
    "engine.engine": "Engine Outcome",
    "engine.fight": "Fight",
    "forecast.tactics": "Tactics",
    "model.cards": "Card",
    "model.dice": "Dice Roll",
    "model.dice_odds": "chances_of",
    "model.gm_summary": "Chip Column Glance",
    "model.log": "Fact Figure",
    "model.player_layout": "Band Facing Stage",
    "model.records": "About Count Name Notation Number Record Text Who",
    "odds": "Bar Chart Odds Trial branch odds_of percent",
    "players.view": "PlayerView view_for_players",
    "reports.state_json": "state_of",
    "ruleset.definition": "NoHouseRules RuleSet",
    "ruleset.players_part": "Blank Choice Offer Permit PlayersPart Target",
    "ruleset.registry": "rule_set rule_sets",
    "saves.encounter_file": "create_encounter open_encounter read_fight",
    "scene.command": "Command",
    "scene.portraits": "Portraits",
    "scene.scene": "Scene",
    "text.refusal": "Forbidden Refusal",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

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
    if name not in _MODULES:
        raise AttributeError(f"module 'tracker' has no attribute {name!r}")
    module = import_module(f"tracker.{_MODULES[name]}")
    globals()[name] = found = getattr(module, "player_view" if name == "view_for_players" else name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
