"""What each chart of the fight shows, without knowing how it is drawn."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import TypeVar

from tracker.model.records import Record
from tracker.reports.timeline import Member, Timeline
from tracker.text.sentences import listing

T = TypeVar("T")

MOST_CURVES = 14
MOST_ROWS = 16


class Curve(Record, frozen=True):
    """Health from each time on, until the next or the `end`."""

    name: str
    color: int
    points: tuple[tuple[int, int], ...]
    end: int
    burns: tuple[int, ...] = ()
    falls: tuple[int, ...] = ()
    refreshes: tuple[tuple[int, int], ...] = ()
    """When each Emergency Refresh was, and the health that it gave."""
    full: int = 0
    """One combatant's full health, up to which their panel reaches."""

    def at(self, time: int) -> int | None:
        if not self.points[0][0] <= time <= self.end:
            return None
        return self.points[bisect_right(self.points, time, key=lambda point: point[0]) - 1][1]


class HealthChart(Record, frozen=True):
    title: str
    length: int
    rounds: tuple[tuple[int, int], ...]
    """When each round began, and its number."""
    curves: tuple[Curve, ...]
    panels: bool = False
    """Each curve has a small panel of its own."""

    @property
    def in_words(self) -> str:
        told = (f"{curve.name} {curve.points[0][1]} to {curve.points[-1][1]}" for curve in self.curves)
        return f"{self.title}: {listing(told, most=MOST_CURVES)}."


class BarRow(Record, frozen=True):
    name: str
    color: int
    values: tuple[int | None, ...]
    """One for each measure. None where the number is withheld."""


class BarChart(Record, frozen=True):
    title: str
    measures: tuple[str, ...]
    rows: tuple[BarRow, ...]
    stacked: bool = False
    """The measures are parts of a whole, and share one bar."""

    def tell(self, row: BarRow) -> str:
        pairs = zip(self.measures, row.values, strict=True)
        return f"{row.name}: {', '.join(f'{measure.lower()} {value}' for measure, value in pairs if value is not None)}"

    @property
    def in_words(self) -> str:
        return f"{self.title}. {'; '.join(map(self.tell, self.rows))}."


Chart = HealthChart | BarChart


def _rounds(timeline: Timeline) -> tuple[tuple[int, int], ...]:
    starts: list[tuple[int, int]] = []
    for time, beat in enumerate(timeline.beats):
        if beat.round and not (starts and starts[-1][1] == beat.round):
            starts.append((time, beat.round))
    return tuple(starts)


def _largest(items: Sequence[T], most: int, weight: Callable[[T], int]) -> list[T]:
    """The `most` items of the greatest weight, in their original order."""
    chosen = sorted(range(len(items)), key=lambda place: -weight(items[place]))[:most]
    return [items[place] for place in sorted(chosen)]


def _titled(title: str, shown: int, of: int, which: str) -> str:
    return title if shown == of else f"{title} ({shown} {which} of {of})"


def _teams(timeline: Timeline) -> dict[str, list[Member]]:
    teams: dict[str, list[Member]] = {}
    for member in timeline.members.values():
        if member.health:
            teams.setdefault(member.team, []).append(member)
    return teams


def health_by_team(timeline: Timeline) -> HealthChart:
    """The sum of each team's health."""
    curves, length = [], len(timeline.beats)
    for team, members in _teams(timeline).items():
        gains: Counter[int] = Counter()
        for member in members:
            last = 0
            for time, health in member.health:
                gains[time] += (health or 0) - last
                last = health or 0
        times = sorted(gains)
        points = tuple(zip(times, accumulate(gains[time] for time in times), strict=True))
        burns = tuple(sorted({time for member in members for time in member.burns}))
        falls = tuple(sorted({time for member in members for time in member.falls}))
        given: Counter[int] = Counter()
        for time, amount in (each for member in members for each in member.refreshes):
            given[time] += amount
        curves.append(Curve(team, members[0].color, points, length, burns, falls, tuple(sorted(given.items()))))
    title = _titled("Health by team", min(len(curves), MOST_CURVES), len(curves), "first")
    return HealthChart(title, length, _rounds(timeline), tuple(curves[:MOST_CURVES]))


def health_by_combatant(timeline: Timeline, team: str | None = None) -> HealthChart:
    """Of everyone, or of one team: a panel each."""
    members = [each for each in timeline.members.values() if each.health and team in (None, each.team)]
    shown = _largest(members, MOST_CURVES, lambda member: member.tally.taken)
    curves, length = [], len(timeline.beats)
    for member in shown:
        points = tuple((time, health) for time, health in member.health if health is not None)
        last_time, last_health = member.health[-1]
        end = length if last_health is not None else last_time - 1
        marks = member.burns, member.falls, member.refreshes
        curves.append(Curve(member.name, member.color, points, end, *marks, member.full_health))
    title = _titled(f"Health: {team}" if team else "Health by combatant", len(shown), len(members), "most hurt")
    return HealthChart(title, length, _rounds(timeline), tuple(curves), panels=len(curves) > 1)


def _bars(title: str, measures: tuple[str, ...], rows: Sequence[BarRow], stacked: bool = False) -> BarChart:
    active = [row for row in rows if any(row.values)]
    shown = tuple(_largest(active, MOST_ROWS, lambda row: sum(value or 0 for value in row.values)))
    return BarChart(_titled(title, len(shown), len(active), "highest"), measures, shown, stacked)


def damage(timeline: Timeline) -> BarChart:
    members = timeline.members.values()
    withheld = {each.team for each in members if not each.health}
    rows = [
        BarRow(
            each.name,
            each.color,
            (
                None if withheld - {each.team} and not each.tally.dealt else each.tally.dealt,
                each.tally.taken if each.health or each.tally.taken else None,
            ),
        )
        for each in members
    ]
    return _bars("Damage dealt and taken", ("Dealt", "Taken"), rows)


def results(timeline: Timeline) -> BarChart:
    rows = [BarRow(m.name, m.color, (m.tally.wins, m.tally.draws, m.tally.losses)) for m in timeline.members.values()]
    return _bars("Wins and losses", ("Won", "Drawn", "Lost"), rows, stacked=True)


def on_offer(timeline: Timeline) -> dict[str, Callable[[], Chart]]:
    """Each chart that has something to show, by name."""
    offers: dict[str, Callable[[], Chart]] = {}
    teams = _teams(timeline) if timeline.beats else {}
    if len(teams) > 1:
        offers["Health by team"] = partial(health_by_team, timeline)
    if teams:
        offers["Health by combatant"] = partial(health_by_combatant, timeline)
    if len(teams) > 1:
        offers |= {f"Health: {team}": partial(health_by_combatant, timeline, team) for team in teams}
    tallies = [member.tally for member in timeline.members.values()]
    if any(tally.dealt or tally.taken for tally in tallies):
        offers["Damage dealt and taken"] = partial(damage, timeline)
    if any(tally.wins or tally.draws or tally.losses for tally in tallies):
        offers["Wins and losses"] = partial(results, timeline)
    return offers


def for_a_report(timeline: Timeline) -> tuple[Chart, ...]:
    """The first is for page one. Each combatant has one panel, team by team if a few teams of several fought.

    A team whose health never changed gets no chart of its own.
    """
    offers, teams = on_offer(timeline), _teams(timeline)
    by_team = 1 < len(teams) <= 4 and sum(map(len, teams.values())) > 6
    unchanged = {team for team, members in teams.items() if all(len(each.health) == 1 for each in members)}
    unwanted = {f"Health: {team}" for team in (unchanged if by_team else teams)}
    if by_team:
        unwanted.add("Health by combatant")
    return tuple(make() for name, make in offers.items() if name not in unwanted)
