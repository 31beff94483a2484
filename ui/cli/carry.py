"""`fracas carry`."""

import sys
from argparse import Namespace

from tracker.library import carrying
from tracker.saves.encounter_file import open_encounter, read_fight
from tracker.saves.recent import same_file


def carry(arguments: Namespace) -> int:
    source, target = read_fight(arguments.source), open_encounter(arguments.target)
    outcome = None if same_file(arguments.source, arguments.target) else carrying.carry(source, target)
    if source.pending:
        print("fracas: a question is open in FROM, so its party is carried as it stood before that.", file=sys.stderr)
    print(*(outcome.log if outcome else ["The party is up to date already."]), sep="\n")
    return 0
