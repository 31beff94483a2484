"""Amending a result, for which all later steps are played again. Without the window, and with nothing saved."""

from functools import partial
from itertools import cycle

from benchmarks.fights import long_fight
from benchmarks.figures import Figure, timed
from tracker import Engine
from tracker.engine.fight import Fight
from tracker.reports.amended_steps import overtaken, steps_as_amended
from tracker.saves.document import decode

_RUNS = 9
_DICE = cycle((3, 4))
"""The same amendment twice running would find its second playing remembered."""


def _amend(fight: Fight, back: int) -> None:
    """With the second playing, by which the log sums up its folded rounds."""
    engine = Engine(fight, seed=1)
    engine.do(f"amend back={back} rolls={next(_DICE)} force")
    for stretch in overtaken(engine.fight.history, 0):
        list(steps_as_amended(engine.fight, *stretch))


def measure() -> list[Figure]:
    fight = decode(long_fight(40, 500))
    return [
        Figure(
            f"Amending a result with {back} after it, without the window",
            "ms",
            [1000 * seconds for seconds in timed(partial(_amend, fight, back), _RUNS)],
            target="within 50 ms",
        )
        for back in (20, 100, 280)
    ]
