"""The example fights. Each is a script of lines, so that it can never fall behind the file format."""

from pathlib import Path

import resources
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.registry import GameListing


def example_script(rules: AnyRuleSet | GameListing) -> Path:
    return resources.path("examples", f"{rules.id}.txt")


def play_script(engine: Engine, script: Path) -> None:
    for line in map(str.strip, script.read_text(encoding="utf-8").splitlines()):
        if line and not line.startswith("#"):
            engine.do(line)


def example_fight(rules: AnyRuleSet) -> Fight:
    engine = Engine(Fight.new(rules), seed=0)
    play_script(engine, example_script(rules))
    return Fight.new(rules, engine.fight.encounter)
