"""What the `fracas` command accepts."""

import argparse
import sys
from pathlib import Path
from typing import Any

from tracker import __version__

EXAMPLES = """\
examples:
  fracas                                   open the window on the last encounter
  fracas new dock.fracas --rules qags      start an encounter
  fracas do dock.fracas "add Ann body=12" "add Thug count=3"
  fracas odds dock.fracas "melee Ann 1"    the exact odds; nothing changes
  fracas do dock.fracas "melee Ann 1 rolls=12,7"
  fracas do dock.fracas help               list the verbs
  fracas show dock.fracas --players        what the player screen shows
  fracas export dock.fracas recap.md       write a report
  fracas carry dock.fracas ship.fracas     take the party on to the next fight
  fracas serve dock.fracas                 let players join from their phones
  fracas dock.fracas                       open it in the window
  fracas dock.fracas --same-window         in the one that is open already, if there is one
"""
_SAME_WINDOW = "--same-window"


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        """argparse would ignore a failure to write the help or the version, and exit with 0."""
        if file is sys.stdout:
            file.write(message)
        else:
            super()._print_message(message, file)


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 1_000_000):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 1000000, not {text!r}")
    return int(text)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"give a port from 0 to 65535, not {text!r}")
    return int(text)


def _add_source(parser: argparse.ArgumentParser, metavar: str) -> None:
    kinds = "a spreadsheet, a list of names, a stat block as text, or another tracker's file"
    parser.add_argument("roster", metavar=metavar, type=Path, help=kinds)
    parser.add_argument("--pick", action="append", metavar="NAME", help="only this creature, party, encounter or sheet")
    parser.add_argument("--columns", metavar="A,B", help="what a table's columns are, such as name,hp,-,notes")


def _add_library(library: argparse.ArgumentParser) -> None:
    commands = library.add_subparsers(title="commands", metavar="COMMAND", required=True)
    purpose = "print a game's library and bestiary"
    listed = commands.add_parser("list", help=purpose, description=purpose)
    listed.set_defaults(handler="ui.cli.library:list_items")
    listed.add_argument("query", metavar="QUERY", nargs="*", help='a name, a type, or a challenge such as "cr 1/4"')
    listed.add_argument("--rules", required=True, metavar="ID", help="the game")
    listed.add_argument("--json", action="store_true", help="print JSON")

    purpose = "add an item of the library or a creature of the bestiary, under its own name"
    add = commands.add_parser("add", help=purpose, description=purpose)
    add.set_defaults(handler="ui.cli.library:add")
    add.add_argument("file", metavar="FILE", type=Path, help="an encounter")
    add.add_argument("name", metavar="NAME", help="its name, or a start that fits only one")
    add.add_argument("--count", type=_positive, metavar="N", help="how many")
    add.add_argument("--team", metavar="T", help="the team that they join")
    add.add_argument("--roll-hp", action="store_true", help="roll each one's hit dice, instead of the average")
    add.add_argument("--seed", type=int, metavar="N", help="make those dice repeatable")

    purpose = "fill the library from a file, with an item for each creature"
    fill = commands.add_parser("import", help=purpose, description=purpose)
    fill.set_defaults(handler="ui.cli.importing:import_into_library")
    _add_source(fill, "SOURCE")
    fill.add_argument("--rules", metavar="ID", help="the game; an exported library needs none")

    purpose = "write the whole library to one file, for another GM or computer"
    export = commands.add_parser("export", help=purpose, description=purpose)
    export.set_defaults(handler="ui.cli.importing:export_the_library")
    export.add_argument("out", metavar="OUT", type=Path, help="such as mine.fracas-library")


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = _Parser(
        prog="fracas",
        usage=f"fracas [FILE] [{_SAME_WINDOW}]\n       fracas COMMAND FILE ...",
        description="A combat tracker for game masters. Without a command, it opens the window.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"fracas {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="fracas")

    def command(name: str, handler: str, purpose: str, json: bool = False) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=purpose, description=purpose)
        each.set_defaults(handler=handler)
        each.add_argument("file", metavar="FILE", type=Path, help="an encounter")
        if json:
            each.add_argument("--json", action="store_true", help="print JSON")
        return each

    new = command("new", "ui.cli.encounters:new", "make an empty encounter; it never overwrites")
    new.add_argument("--rules", required=True, metavar="ID", help="highcard, qags, sporebound, d20, or a plug-in's id")

    do = command("do", "ui.cli.encounters:do", "run lines, and print the log", json=True)
    do.add_argument("lines", metavar="LINE", nargs="*", help="without any, each line of standard input")
    do.add_argument("--seed", type=int, metavar="N", help="make the app's dice repeatable")
    do.add_argument("--keep-going", action="store_true", help="do not stop at a refusal")

    show = command("show", "ui.cli.show:show", "print the roster", json=True)
    show.add_argument("--players", action="store_true", help="exactly what the player screen is given")

    odds = command("odds", "ui.cli.chances:odds", "print the exact odds of a line", json=True)
    odds.add_argument("line", metavar="LINE")

    forecast = command("forecast", "ui.cli.chances:forecast", "simulate the rest of the fight", json=True)
    forecast.add_argument("--fights", type=_positive, default=1000, metavar="N", help="how many (1000)")
    forecast.add_argument("--seed", type=int, metavar="N", help="make it repeatable")
    forecast.add_argument("--tactic", metavar="NAME", help="spread (the default) or focus")

    roster = command("import", "ui.cli.importing:import_roster", "add a roster's combatants, as one step")
    _add_source(roster, "ROSTER")

    export = command("export", "ui.cli.transfer:export", "write a roster, a report or a copy without history")
    export.epilog = "FILE may also be a campaign's folder, for a recap of all its finished fights."
    export.add_argument("out", metavar="OUT", type=Path, help="ends in .csv, .xlsx, .md, .html, .pdf or .fracas")
    export.add_argument("--players", action="store_true", help="the players' report, which holds no secrets")

    serve = command("serve", "ui.cli.serve:serve", "let players join from their phones, without a window", json=True)
    serve.add_argument("--host", metavar="ADDRESS", help="listen only there, instead of on every network")
    serve.add_argument("--port", type=_port, metavar="N", help="0 is any free one (the last one, at first 8123)")
    serve.add_argument("--new-link", action="store_true", help="make a new link, and free every seat")

    purpose = "bring the players' teams of one encounter into another, as one step"
    carry = commands.add_parser("carry", help=purpose, description=purpose)
    carry.set_defaults(handler="ui.cli.carry:carry")
    carry.add_argument("source", metavar="FROM", type=Path, help="the encounter that they come from; it stays as it is")
    carry.add_argument("target", metavar="TO", type=Path, help="the encounter that they enter")
    _add_library(commands.add_parser("library", help="list, add from, import into or export the library"))
    return parser, dict(commands.choices)


def _is_file(word: str) -> bool:
    # Only a plain word can be a command. The parsers are slow to make, and the window does without them.
    return not word.startswith("-") and not (word.isalpha() and word in _parsers()[1])


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """The arguments, with `handler` naming the function that takes them."""
    words = [word for word in argv if word != _SAME_WINDOW]
    if not words or (len(words) == 1 and _is_file(words[0])):
        file = Path(words[0]) if words else None
        return argparse.Namespace(handler="ui.cli.window:open_window", file=file, same_window=words != argv)
    parser, commands = _parsers()
    if argv[0] in commands and argv[0] != "library":
        # Options may stand between the file and the lines.
        return commands[argv[0]].parse_intermixed_args(argv[1:])
    arguments = parser.parse_args(argv)
    if "handler" not in arguments:
        parser.error("give a file or a command")
    return arguments
