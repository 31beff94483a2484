"""Playing lines against an engine, in the notation of the scenario files."""

import re
from pathlib import Path

import pytest

from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.reports.state_json import state_of
from tracker.ruleset.registry import rule_set
from tracker.text.refusal import Refusal

SCENARIOS = Path(__file__).parent / "scenarios"


def spell(value):
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        if value and isinstance(value[0], list):
            return "/".join(",".join(sorted(step)) for step in value)
        return ",".join(map(str, value))
    return str(value)


def check(engine, claim):
    """`WHO key=value...`, `table key=value...` or `pending yes|no`."""
    state = state_of(engine.fight)
    who, *pairs = (word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', claim))
    if who == "pending":
        assert spell(state["pending"] is not None) == pairs[0], claim
        return
    subject = ({"table": state["table"]} | {each["name"]: each for each in state["combatants"]})[who]
    for key, wanted in (pair.split("=", 1) for pair in pairs):
        assert spell(subject[key]) == wanted, f"{claim}: {key} is {spell(subject[key])}"


def play(rules_or_engine, script="", seed=1):
    """Run a script and return its engine. "? claim" checks the state; "! line" must be refused and change nothing."""
    engine = rules_or_engine
    if isinstance(engine, str):
        engine = Engine(Fight.new(rule_set(engine)), seed=seed)
    for line in map(str.strip, script.splitlines()):
        if line.startswith("? "):
            check(engine, line[2:])
        elif line.startswith("! "):
            refusal(engine, line[2:])
        elif line and not line.startswith("#"):
            engine.do(line)
    return engine


def refusal(engine, line):
    """Why a line is refused."""
    before = engine.fight
    with pytest.raises(Refusal) as caught:
        engine.do(line)
    assert engine.fight is before
    return caught.value


def who(engine, name):
    return next(each.id for each in engine.fight.encounter.combatants if each.name == name)


def scenarios():
    """Every worked fight, as (rule set, title, script)."""
    for path in sorted(SCENARIOS.glob("*.txt")):
        head, *blocks = path.read_text(encoding="utf-8").split("\n== ")
        rules = re.search(r"^rules (\S+)", head, re.MULTILINE)[1]
        for block in blocks:
            yield rules, *block.split("\n", 1)
