"""What has happened in the round under way, with each correction carried through to the results after it."""

from typing import cast

from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.model.log import LogLine
from tracker.model.reuse import Kept
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene

_played_again = Kept[list[LogLine]]()


def lines_of_round(scene: AnyScene, history: History, number: int) -> list[LogLine]:
    """`scene` is the present."""
    steps, begin = history.steps, history.done
    while begin and steps[begin - 1].round == number and steps[begin - 1].kind != "restart":
        begin -= 1
    amendments = [at for at in range(begin, history.done) if history.earliest_changed(at) != at]
    if all(history.earliest_changed(at) == at - 1 for at in amendments):
        return [line for step in history.results_of_round(number) for line in step.log]
    end = amendments[-1] + 1

    def up_to_the_end() -> list[LogLine]:
        from tracker.engine.playing_on import as_amended, stretch_start

        fight = Fight(cast(AnyRuleSet, scene.rules), scene.freeze(), history)
        start = stretch_start(history, amendments[0])
        again = (each for each in as_amended(fight, start, end) if each.place >= begin)
        return [line for step in steps[begin:start] for line in step.log] + [line for e in again for line in e.log]

    # The steps after the last amendment change nothing before it, so it is played only once.
    known = _played_again.of((begin, steps[:end]), up_to_the_end)
    return known + [line for step in steps[end : history.done] for line in step.log]
