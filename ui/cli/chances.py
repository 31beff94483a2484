"""`fracas odds` and `fracas forecast`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from tracker.odds import Odds, odds_of, percent
from tracker.saves.encounter_file import read_fight
from tracker.text.sentences import counted

if TYPE_CHECKING:
    from tracker.forecast.plan import ForecastPlan
    from tracker.forecast.tally import ForecastTally

_BAR_LETTERS = 20
# Fights times combatants. Less than this is over before another process would have started.
_WORTH_WORKERS = 600


def _bar(share: float) -> str:
    return ("█" * round(share * _BAR_LETTERS)).ljust(_BAR_LETTERS)


def _odds_in_words(found: Odds) -> Iterator[str]:
    for chart in found.charts:
        yield chart.caption
        tallest = max((bar.chance for bar in chart.bars), default=0)
        yield from (f"  {_bar(float(bar.chance / tallest))} {bar.meaning}" for bar in chart.bars if bar.chance)
    yield from found.notes


def odds(arguments: Namespace) -> int:
    found = odds_of(read_fight(arguments.file), arguments.line)
    print(json.dumps(found.data, default=str) if arguments.json else "\n".join(_odds_in_words(found)))
    return 0


def _forecast_in_words(plan: "ForecastPlan", tally: "ForecastTally") -> Iterator[str]:
    from tracker.forecast.tactics import tactics_of
    from tracker.forecast.tally import verdict_of

    tactics = tactics_of(plan.rules)
    aim = next(each for each in tactics.aims if each.name == plan.aim)
    yield f"An estimate from {tally.size_in_words()}, with seed {plan.seed}."
    yield f"{aim.title}: {aim.summary} {tactics.habits}"
    yield from plan.remarks
    if reward := tactics.reward(plan.scene()):
        yield f"The encounter is worth {reward}."
    verdict = verdict_of(plan, tally)
    yield f"\nVerdict: {verdict.words}. {verdict.cost_in_words}"
    yield "\nChance to win, with its 95% margin of error"
    *wins, nobody, _ = tally.endings_with_margins(len(plan.sides))
    for side, figure in zip(plan.sides, wins, strict=True):
        yield f"  {figure:>12}  {side.name}"
    if tally.nobody:
        yield f"  {nobody:>12}  Nobody is left standing"
    if tally.cut_off:
        yield tally.cut_off_in_words()
    yield "\nChance to fall"
    for each in plan.encounter.combatants:
        yield f"  {percent(tally.share(tally.falls[each.id])):>4}  {each.name}"
    yield f"\n{tally.length_in_words()}"
    tallest = max(tally.lengths.values(), default=0)
    for length, figure in tally.length_percents().items():
        yield f"  {_bar(tally.lengths[length] / tallest)} {counted(length, 'round')}: {figure}"


def _play(plan: "ForecastPlan", fights: int) -> "ForecastTally":
    from tracker.forecast.playing import play_fights
    from tracker.forecast.workers import progress

    if fights * len(plan.encounter.combatants) < _WORTH_WORKERS:
        return play_fights(plan, fights)
    watched = sys.stderr.isatty()
    with closing(progress([plan], fights)) as growing:
        for (tally,) in growing:
            if watched:
                news = f"{tally.fights:,} of {fights:,} fights"
                print(news if tally.fights < fights else " " * len(news), end="\r", file=sys.stderr)
    return tally


def forecast(arguments: Namespace) -> int:
    from tracker.forecast.plan import plan_for
    from tracker.forecast.tally import report

    plan = plan_for(read_fight(arguments.file), arguments.tactic, arguments.seed)
    tally = _play(plan, arguments.fights)
    print(json.dumps(report(plan, tally)) if arguments.json else "\n".join(_forecast_in_words(plan, tally)))
    return 0
