"""`fracas library`."""

import json
from argparse import Namespace
from typing import Any

from tracker.commands.roster import AS_IT_IS
from tracker.library import parties
from tracker.library.bestiary import with_rolled_hp
from tracker.library.enlisting import enlisting, on_its_side
from tracker.library.entries import Item, Preset
from tracker.library.file import library_file
from tracker.library.lookup import entry_named, items_for, source_of
from tracker.library.search import search
from tracker.library.summary import summary_or_fault
from tracker.model.records import to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import open_encounter
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


def _as_json(rules: AnyRuleSet, item: Item) -> dict[str, Any]:
    about = {"name": item.name, "kind": item.kind, "source": source_of(item), "summary": summary_or_fault(rules, item)}
    return about | ({"text": item.text} if isinstance(item, Preset) else {"members": to_plain(item.members)})


def list_items(arguments: Namespace) -> int:
    rules = rule_set(arguments.rules)
    _, found = search(items_for(library_file().read(), rules.id), " ".join(arguments.query))
    if arguments.json:
        print(json.dumps([_as_json(rules, item) for item in found]))
    else:
        for item in found:
            print(f"{item.name} ({source_of(item)}): {summary_or_fault(rules, item)}")
    return 0


def add(arguments: Namespace) -> int:
    engine = open_encounter(arguments.file, seed=arguments.seed)
    entry = entry_named(library_file().read(), engine.fight.rules.id, arguments.name)
    step: Command | None
    if entry.kind == "party" and arguments.count in (None, 1):
        if arguments.team is not None:
            raise Refusal(f"{entry.name} is a party, which joins as its own team. Leave out --team.")
        newer = parties.newer_in_fight(engine.fight, entry)
        if newer:
            names = listing(map(engine.fight.scene().name, newer))
            print(f"Kept {names} as in this encounter, as the library's state may be older.")
        step = parties.joining(engine.fight, entry, sparing=newer)
    else:
        team = AS_IT_IS if arguments.team is None else " ".join(arguments.team.split()) or None
        entry = on_its_side(entry, engine.fight.scene())
        step = enlisting(with_rolled_hp(entry) if arguments.roll_hp else entry, arguments.count, team)
    outcome = engine.do(step) if step else None
    if outcome and outcome.question:
        print(outcome.question.prompt)
    else:
        print(*(outcome.log if outcome else [f"{entry.name} is here already."]), sep="\n")
    return 0
