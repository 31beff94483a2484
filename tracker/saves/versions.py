"""Earlier versions of an encounter, as the GM chooses among them and brings one back."""

from itertools import takewhile
from operator import eq

from msgspec.structs import replace

from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.model.history import MOST_STRAY_STEPS
from tracker.saves.outside_changes import outside_step
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

OCCASIONS = {
    "opened": "as it came from elsewhere",
    "conflict": "your side of a conflict",
    "rival": "the other side of a conflict",
    "damaged": "with its damage",
    "trimmed": "before its history was trimmed",
    "replaced": "before it was replaced",
    "undone": "with the steps that you undid",
    "unsaved": "a recovery copy",
}


def summary(fight: Fight) -> str:
    """Such as "Round 3. Standing: Ann and Bob. Out: Cy. Last step: Ann shoots."."""
    scene, number = fight.scene(), fight.rules.round(fight.encounter.table)
    standing = {each.name: fight.rules.glance(scene, each.id).standing for each in scene}
    up, out = ([name for name, stands in standing.items() if stands is wanted] for wanted in (True, False))
    parts = [
        f"Round {number}." if number else "",
        f"Standing: {listing(up, most=6)}." if up else "Nobody is standing." if out else "Nobody is there yet.",
        f"Out: {listing(out, most=6)}." if out else "",
        f"Last step: {last.title}." if (last := fight.history.to_undo) else "",
    ]
    return " ".join(filter(None, parts))


def steps_in_the_way(fight: Fight, version: Fight) -> int:
    """How many of our last steps the version lacks, if it has more in their place and they are few. Otherwise 0."""
    ours, theirs = fight.history, version.history
    shared = sum(1 for _ in takewhile(bool, map(eq, ours.past, theirs.past)))
    count = ours.done - shared
    return count if ours.start == theirs.start and count <= MOST_STRAY_STEPS and theirs.done > ours.done else 0


def restore(engine: Engine, version: Fight, sentence: str) -> None:
    """Make a version the present, with its open question, by a step that can be undone. Raises `Refusal`."""
    with engine.store.editing(engine.fight) as fight:
        engine.fight = fight
        if version.rules is not fight.rules:
            raise Refusal(f"That version is of {version.rules.title}, so it can only be opened as a copy.")
        done = fight.history.done
        if (
            version.history.start == fight.history.start
            and version.history.past[:done] == fight.history.past
            and (version.history.done > done)
        ):
            # That version continues our history, so its steps are kept.
            restored = version
        else:
            restored = replace(outside_step(fight, version.encounter, "Restore", sentence), pending=version.pending)
        engine.store.save(restored)
        engine.fight = restored
