"""Describes what programs may rely on: the names that `tracker` exports, the verbs, the flags and the JSON keys.

Run as a program in a release's checkout, it prints that release's description. It uses nothing that a release lacks.
"""

import contextlib
import inspect
import io
import json
import tempfile
from pathlib import Path

import tracker
from ui.cli import main
from ui.cli.arguments import _parsers

FIGHTS = {
    "highcard": (
        ["add Ann card=K team=Crew", "add Bo team=Raiders", "add Cy card=4 team=Raiders", "combat Ann Bo"],
        ["resolve"],
        "resolve",
    ),
    "qags": (
        ["team Crew players", "add Ann team=Crew melee_weapon=2", "add Bo team=Gang", "condition Bo Dazed rounds=2"],
        ["melee Ann Bo", "shoot Ann Bo", "area Ann Gang"],
        "melee Ann Bo",
    ),
    "sporebound": (
        [
            *("team Crew players", "add Ann team=Crew hand=3H,9S", "add Bo team=Rot", "condition Bo Dazed"),
            *("card Ann 3H", "card Bo 9", "reveal"),
        ],
        ["attack Ann Bo", "interact Ann Climb test"],
        "interact Ann Climb test",
    ),
}
"""For each game: the lines that set a fight up, lines that have odds, and one that leaves a question open."""


def _parameters(function):
    """Each as [name, kind, whether it is required]."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name] for each in found]


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("tracker")


def _members(kind):
    names = {name for base in filter(_is_ours, kind.__mro__) for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(name for name in names if not name.startswith("_") or name in ("__getitem__", "__iter__")):
        member = getattr(kind, name, None)
        yield name, _parameters(member) if inspect.isroutine(member) else None


def signatures():
    """Every exported name and public member, with its parameters if it can be called."""
    engine = tracker.Engine(tracker.Fight.new(tracker.rule_set("qags")))
    for line in (*FIGHTS["qags"][0], FIGHTS["qags"][2]):
        engine.do(line)
    fight, portrait = engine.fight, tracker.view_for_players(engine.fight).stage.bands[0].portraits[0]
    bo = fight.encounter.combatants[1]
    # Not exported by name, but every program meets them. They are described by the way that leads to them.
    reached = {
        "fight.encounter": fight.encounter,
        "fight.history": fight.history,
        "fight.pending": fight.pending,
        "question": fight.pending.question,
        "log line": fight.history.steps[0].log[0],
        "combatant": bo,
        "condition": bo.conditions[0],
        "team": fight.encounter.teams[0],
        "portrait": portrait,
        "portrait.health": portrait.health,
    }
    found = {"__version__": None} if tracker.__version__ else {}
    for name in tracker.__all__:
        thing = getattr(tracker, name)
        found[name] = _parameters(thing) if inspect.isclass(thing) or inspect.isfunction(thing) else None
        if inspect.isclass(thing):
            found |= {f"{name}.{member}": parameters for member, parameters in _members(thing)}
    for name, thing in reached.items():
        found |= {f"{name}.{member}": parameters for member, parameters in _members(type(thing))}
    for name, thing in {"Engine": engine, "Scene": fight.scene(), "Refusal": tracker.Refusal("No.")}.items():
        found |= {f"{name}.{member}": None for member in vars(thing) if not member.startswith("_")}
    return found


def verbs():
    """Each game's verbs, with their arguments."""
    games = map(tracker.rule_set, FIGHTS)
    return {f"{rules.id} {verb}": _parameters(command) for rules in games for verb, command in rules.verbs.items()}


def command_lines():
    """Each subcommand's positional arguments and flags, in the form of parameters."""
    return {
        name: [
            [flag, "KEYWORD_ONLY" if each.option_strings else "POSITIONAL_ONLY", each.required]
            for each in parser._actions
            for flag in each.option_strings or [each.metavar]
        ]
        for name, parser in ({"fracas": _parsers()[0]} | _parsers()[1]).items()
    }


def _key_paths(value, path):
    if isinstance(value, dict):
        for key, item in value.items():
            # Amounts and lengths of fights are keys too, but differ with the dice.
            if not key.isdigit():
                yield f"{path}.{key}"
                yield from _key_paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _key_paths(item, f"{path}[]")


def _printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(arguments) == 0, arguments
    return [json.loads(line) for line in out.getvalue().splitlines()]


def json_keys():
    """The path of every key in what each subcommand prints with `--json`."""
    found = set()
    with tempfile.TemporaryDirectory() as folder:
        for rules, (set_up, with_odds, asking) in FIGHTS.items():
            file = str(Path(folder, f"{rules}.fracas"))
            main(["new", file, "--rules", rules])
            printed = {"do": _printed("do", file, "--json", *set_up)}
            printed |= {f"odds {line}": _printed("odds", file, line, "--json") for line in with_odds}
            printed["show --players"] = _printed("show", file, "--players", "--json")
            if rules != "highcard":
                printed["forecast"] = _printed("forecast", file, "--fights", "5", "--seed", "1", "--json")
            _printed("do", file, "--json", "--seed", "1", asking)
            printed["show"] = _printed("show", file, "--json")
            found |= {path for call, output in printed.items() for path in _key_paths(output, f"{rules} {call}: ")}
    return sorted(found)


if __name__ == "__main__":
    parts = {"signatures": signatures(), "verbs": verbs(), "command_lines": command_lines()}
    parts["json_keys"] = dict.fromkeys(json_keys())
    # One entry a line, so that a difference is easy to read.
    bodies = {
        name: ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        for name, part in parts.items()
    }
    print("{\n" + ",\n".join(f' "{name}": {{\n{body}\n }}' for name, body in bodies.items()) + "\n}")
