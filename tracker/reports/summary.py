"""Page one: what a fight cost, and its highlights. Both are read from a timeline, so the players' hold no secret."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise

from tracker.model.gm_summary import FLED, Reserve
from tracker.model.records import Record, Who
from tracker.reports.timeline import REFRESH, Member, Timeline
from tracker.text.sentences import counted, listing

MOST_HIGHLIGHTS = 6
_MOST_NAMED = 4
_MOST_RESERVES = 4
_CLOSE_CALL = 1 / 3


class Cost(Record, frozen=True):
    """Such as "3 Anchors spent", with "Juniper 2 and Moss 1"."""

    figure: str
    what: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.figure} {self.what}" + (f": {self.detail}" if self.detail else "")


def party_of(timeline: Timeline) -> list[Member]:
    """The players' teams, or everyone if there are none."""
    everyone = list(timeline.members.values())
    return [each for each in everyone if each.players] or everyone


def healths_of(member: Member) -> list[int]:
    return [health for _, health in member.health if health is not None]


def died(member: Member) -> bool:
    return member.status == "dead" != member.first_status


def lasting_costs(party: Sequence[Member]) -> Iterator[Cost]:
    """Deaths and reserves. Members of one name, as from several fights, count as one."""
    if dead := [each.name for each in party if died(each)]:
        yield Cost(f"{len(dead):,}", "death" if len(dead) == 1 else "deaths", listing(dead, most=_MOST_NAMED))
    spent: dict[Reserve, Counter[str]] = {}
    for member in party:
        for reserve, amount in member.spent:
            spent.setdefault(reserve, Counter())[member.name] += amount
    ranked = sorted(spent.items(), key=lambda item: -item[1].total())
    for reserve, by in ranked[:_MOST_RESERVES]:
        yield Cost(f"{by.total():,}", f"{reserve.one if by.total() == 1 else reserve.many} spent", _shares(by))
    if others := {reserve.many: by.total() for reserve, by in ranked[_MOST_RESERVES:]}:
        yield Cost(f"{sum(others.values()):,}", "more spent", _shares(others))


def _shares(amounts: Mapping[str, int]) -> str:
    told = (name if len(amounts) == 1 else f"{name} ({amount:,})" for name, amount in Counter(amounts).most_common())
    return listing(told, most=_MOST_NAMED)


def _regained(timeline: Timeline, party: Sequence[Member]) -> int:
    """In a step with both a blow and healing, the health rises by less than was regained."""
    ours = {who: each for who, each in timeline.members.items() if each.health and each.players == party[0].players}
    risen, healed = Counter[tuple[Who, int]](), Counter[tuple[Who, int]]()
    for who, each in ours.items():
        points = ((time, health) for time, health in each.health if health is not None)
        risen.update({(who, time): now - was for (_, was), (time, now) in pairwise(points)})
    for time, beat in enumerate(timeline.beats, 1):
        for fact in beat.facts:
            if fact.kind == "heal" and fact.who in ours:
                healed[fact.who, time] += fact.amount
    return (risen | healed).total()


def costs(timeline: Timeline) -> tuple[Cost, ...]:
    party = party_of(timeline)
    found = list(lasting_costs(party))
    # Someone who got away is out of the fight too, but has not fallen.
    if down := [each.name for each in party if each.falls and each.status not in ("up", "dead", FLED)]:
        found.append(Cost(f"{len(down):,}", "down at the end", listing(down, most=_MOST_NAMED)))
    if healths := list(filter(None, map(healths_of, party))):
        first, last = (sum(each[end] for each in healths) for end in (0, -1))
        detail = f"from {first:,} to {last:,} in all"
        if regained := _regained(timeline, party):
            detail += f", with {regained:,} regained on the way"
        if refreshed := sum(amount for each in party for _, amount in each.refreshes):
            detail += f" ({refreshed:,} by {REFRESH})"
        found.append(Cost(f"{max(0, first - last):,}", "health lost", detail))
    return tuple(found)


def highlights(timeline: Timeline) -> tuple[str, ...]:
    kinds = (_hardest_blow, _records, _falls, _flights, _refreshes, _close_call, _contests)
    return tuple(islice((sentence for kind in kinds for sentence in kind(timeline)), MOST_HIGHLIGHTS))


def _when(timeline: Timeline, time: int) -> str:
    number = timeline.beats[time - 1].round if time else None
    return f" in round {number}" if number else ""


def _names(members: Iterable[Member]) -> str:
    return listing((each.name for each in members), most=_MOST_NAMED)


def _best(members: Iterable[Member], measure: Callable[[Member], int]) -> tuple[int, list[Member]]:
    scored = [(measure(each), each) for each in members]
    most = max((score for score, _ in scored), default=0)
    return most, [each for score, each in scored if score == most]


def _hardest_blow(timeline: Timeline) -> Iterator[str]:
    members = timeline.members
    facts = ((fact, time) for time, beat in enumerate(timeline.beats, 1) for fact in beat.facts)
    wounds = [(fact, time) for fact, time in facts if fact.kind == "damage" and fact.who in members]
    wounds.sort(key=lambda wound: -wound[0].amount)
    blow, time = next(((fact, time) for fact, time in wounds if fact.by in members and fact.by != fact.who), (None, 0))
    if blow is None or blow.by is None:
        return
    counted_only, (worst, worst_time) = " that was counted" * bool(timeline.dealt_more), wounds[0]
    if worst.amount > blow.amount:
        # The story tells of this wound, so a lesser blow would look like an error.
        told = f"{members[worst.who].name} took {worst.amount:,}{_when(timeline, worst_time)}"
        yield f"The worst wound{counted_only}: {told}."
    else:
        told = f"{members[blow.by].name} hit {members[blow.who].name} for {blow.amount:,}{_when(timeline, time)}"
        yield f"The hardest blow{counted_only}: {told}."


def _records(timeline: Timeline) -> Iterator[str]:
    everyone = timeline.members.values()
    most, best = _best(everyone, lambda each: each.tally.dealt)
    if most and not timeline.dealt_more and sum(each.tally.dealt > 0 for each in everyone) > len(best):
        yield f"{_names(best)} dealt the most damage: {most:,}{' each' * (len(best) > 1)}."
    most, best = _best(everyone, lambda each: each.tally.felled)
    if most > 1:
        yield f"{_names(best)} brought down {most:,}{' each' * (len(best) > 1)}."


def _falls(timeline: Timeline) -> Iterator[str]:
    """Team by team, with the party's first."""
    teams: dict[str, list[Member]] = {}
    for each in sorted(timeline.members.values(), key=lambda each: not each.players):
        teams.setdefault(each.team, []).append(each)
    for team, members in islice(((t, m) for t, m in teams.items() if any(each.falls for each in m)), 2):
        fallen = sorted((each for each in members if each.falls), key=lambda each: each.falls[0])
        if len(fallen) <= _MOST_NAMED:
            by_round = groupby(fallen, lambda each: _when(timeline, each.falls[0]))
            yield "; ".join(f"{_names(some)} fell{when}" for when, some in by_round) + "."
        else:
            share = f"all {len(members):,}" if len(fallen) == len(members) else f"{len(fallen):,} of {len(members):,}"
            yield f"{team}: {share} fell, starting with {fallen[0].name}{_when(timeline, fallen[0].falls[0])}."


def _flights(timeline: Timeline) -> Iterator[str]:
    if fled := [each for each in timeline.members.values() if each.status == FLED]:
        yield f"{_names(fled)} fled."


def _refreshes(timeline: Timeline) -> Iterator[str]:
    made = sorted((time, each.name) for each in timeline.members.values() for time, _ in each.refreshes)
    if made:
        yield f"{REFRESH}: {listing((name + _when(timeline, time) for time, name in made), most=_MOST_NAMED)}."


def _close_call(timeline: Timeline) -> Iterator[str]:
    calls = [
        (health, time, each.name)
        for each in party_of(timeline)
        if not (each.falls or each.refreshes)
        for time, health in each.health[1:]
        if health and health <= _CLOSE_CALL * max(healths_of(each))
    ]
    if calls:
        health, time, name = min(calls)
        yield f"The closest call: {name} was down to {health:,} health{_when(timeline, time)}."


def _contests(timeline: Timeline) -> Iterator[str]:
    everyone = timeline.members.values()
    wins: Counter[str] = Counter()
    for beat in timeline.beats:
        # The main combatant comes first, and a supporter from another team has won it no fight.
        winner = next((timeline.members.get(fact.who) for fact in beat.facts if fact.kind == "win"), None)
        wins.update([winner.team] if winner else [])
    if len({each.team for each in everyone}) > 1 and wins:
        yield f"Fights won: {listing((f'{team} {count:,}' for team, count in wins.most_common()), most=_MOST_NAMED)}."
    most, best = _best(everyone, lambda each: each.tally.wins)
    if most:
        yield f"{_names(best)} won the most: {counted(most, 'fight')}{' each' * (len(best) > 1)}."
    if unbeaten := [each for each in everyone if each.tally.wins and not each.tally.losses]:
        yield f"{_names(unbeaten)} never lost."
