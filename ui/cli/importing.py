"""`fracas import`, and `fracas library import` and `export`."""

import sys
from argparse import Namespace
from time import monotonic

from tracker.disk.atomic import shown
from tracker.library.entries import Library
from tracker.library.file import export_library, library_file, library_path, read_exported
from tracker.library.importing import arrivals_in_words, known_creatures, library_of
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import open_encounter
from tracker.saves.recent import same_file
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from tracker.transfer.import_plan import ImportPlan
from tracker.transfer.sources import our_own_kind, plan_import, read_source

_PROGRESS_SECONDS = 1.0


def _plan(arguments: Namespace, data: bytes, rules: AnyBaseRules, scene: AnyScene | None = None) -> ImportPlan:
    """A plan without faults. Raises `Refusal`, which names the file."""
    due = monotonic() + _PROGRESS_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal due
        if monotonic() > due and sys.stderr is not None and sys.stderr.isatty():
            due = monotonic() + _PROGRESS_SECONDS
            print(f"Read {done:,} of {total:,} creatures…", file=sys.stderr)

    columns = arguments.columns.split(",") if arguments.columns else ()
    try:
        target = rules if scene is None else scene
        plan = plan_import(data, target, arguments.pick or (), columns, known_creatures(rules), progress)
        plan.require_no_fault()
    except Refusal as refusal:
        raise Refusal(f"{shown(arguments.roster.name)}: {refusal.message}") from None
    return plan


def import_roster(arguments: Namespace) -> int:
    engine = open_encounter(arguments.file)
    plan = _plan(arguments, read_source(arguments.roster), engine.fight.rules, engine.fight.scene())
    outcome = engine.do(plan.command())
    print(f"Imported {counted(plan.size, 'combatant')}.", *outcome.log, *plan.remarks, sep="\n")
    return 0


def import_into_library(arguments: Namespace) -> int:
    data = read_source(arguments.roster)
    remarks: tuple[str, ...] = ()
    if our_own_kind(data) == "library":
        if arguments.pick or arguments.columns:
            raise Refusal("An exported library is imported whole, without --pick or --columns.")
        offered = read_exported(arguments.roster)
    elif arguments.rules is None:
        print("fracas: say with --rules ID which game these creatures are for.", file=sys.stderr)
        return 2
    else:
        rules = rule_set(arguments.rules.casefold())
        plan = _plan(arguments, data, rules)
        offered, remarks = library_of(plan, rules), plan.remarks
    seen: list[Library] = []

    def add_to(library: Library) -> Library:
        seen.append(library)
        return library.changed(library.arrivals(offered))

    after = library_file().update(add_to)
    print(arrivals_in_words(shown(arguments.roster.name), offered, seen[-1], after), *remarks, sep="\n")
    return 0


def export_the_library(arguments: Namespace) -> int:
    if same_file(arguments.out, library_path()):
        raise Refusal(f"{shown(arguments.out)} is the library itself; choose another name.")
    library = library_file().read()
    export_library(library, arguments.out)
    print(f"{shown(arguments.out.name)} has {counted(len(library.items), 'item')}.")
    return 0
