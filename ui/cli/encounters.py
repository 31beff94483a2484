"""`fracas new` and `fracas do`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.reports.state_json import state_of
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import create_encounter, open_encounter
from tracker.text.refusal import Refusal


def new(arguments: Namespace) -> int:
    try:
        rules = rule_set(arguments.rules.casefold())
    except Refusal as refusal:
        print(f"fracas: {refusal.message}", file=sys.stderr)
        return 2
    create_encounter(arguments.file, Fight.new(rules))
    return 0


def _standard_input() -> Iterable[str]:
    for raw in sys.stdin.buffer:
        try:
            yield raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            yield raw.decode("cp1252", errors="replace")


def do(arguments: Namespace) -> int:
    engine = open_encounter(arguments.file, arguments.seed)
    status = 0
    for line in map(str.strip, arguments.lines or _standard_input()):
        if not line or line.startswith("#"):
            continue
        log, error = [], None
        try:
            outcome = engine.do(line)
            log = [*map(str, outcome.log), *([outcome.question.prompt] if outcome.question else [])]
        except Refusal as refusal:
            status, error = 1, refusal.message
            print(f"fracas: {error}", file=sys.stderr)
        if arguments.json:
            log = [json.dumps({"ok": error is None, "error": error, "log": log, "state": state_of(engine.fight)})]
        if log:
            print(*log, sep="\n", flush=True)
        if error and not arguments.keep_going:
            break
    return status
