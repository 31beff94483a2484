"""`fracas new` and `fracas do`."""

import json
from argparse import Namespace

from tracker.engine.fight import Fight
from tracker.reports.state_json import state_of
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import create_encounter, open_encounter
from tracker.text.refusal import Refusal
from ui.cli.input_lines import standard_input
from ui.cli.streams import complain


def new(arguments: Namespace) -> int:
    try:
        rules = rule_set(arguments.rules.casefold())
    except Refusal as refusal:
        complain(refusal.message)
        return 2
    create_encounter(arguments.file, Fight.new(rules))
    return 0


def do(arguments: Namespace) -> int:
    engine = open_encounter(arguments.file, arguments.seed)
    status = 0
    given = (line for line in map(str.strip, arguments.lines) if line and not line.startswith("#"))
    for line in given if arguments.lines else standard_input():
        log, error = [], None
        try:
            if isinstance(line, Refusal):
                raise line
            outcome = engine.do(line)
            log = [*map(str, outcome.log), *([outcome.question.prompt] if outcome.question else [])]
        except Refusal as refusal:
            status, error = 1, refusal.message
            complain(error)
        if arguments.json:
            log = [json.dumps({"ok": error is None, "error": error, "log": log, "state": state_of(engine.fight)})]
        if log:
            print(*log, sep="\n", flush=True)
        if error and not arguments.keep_going:
            break
    return status
