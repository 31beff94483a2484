"""The fight so far, as data for charts and reports. It adds up the summaries of its steps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tracker.commands.ending import WITHOUT_THE_REST, is_rest
from tracker.engine.amendable import is_reroll
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyEncounter, Team
from tracker.model.gm_summary import Reserve
from tracker.model.history import History, Step
from tracker.model.log import RECOUNT
from tracker.model.records import Record, Who
from tracker.reports.amended_steps import overtaken, steps_as_amended
from tracker.reports.step_summary import Change, Standing, StepSummary, as_amended, net_spending, standing, summary_of
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene, Scene

_COUNTED = {"win": "wins", "draw": "draws", "loss": "losses"}
BURNING = "burning"
REFRESH = "Emergency Refresh"
"""The cause of health that comes back at a price, and is not counted or drawn as healing."""


class Totals(Record, frozen=True):
    """Damage is counted after armor, and is not capped by health."""

    dealt: int = 0
    taken: int = 0
    healed: int = 0
    felled: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Member(Record, frozen=True):
    """Someone who took part, under their last name and on their last team.

    Time is counted in beats: 0 is the opening, and 1 is just after the first.
    """

    name: str
    team: str
    color: int
    status: str
    gone: bool
    tally: Totals
    health: tuple[tuple[int, int | None], ...]
    """Each time at which it changed, and to what. Empty if it was never known."""
    burns: tuple[int, ...]
    falls: tuple[int, ...]
    refreshes: tuple[tuple[int, int], ...] = ()
    """When each Emergency Refresh was, and the health that it gave."""
    spent: tuple[tuple[Reserve, int], ...] = ()
    players: bool = False
    first_status: str = "up"
    full_health: int = 0
    """0 where their health was never known."""


class Timeline(Record, frozen=True):
    beats: tuple[StepSummary, ...]
    members: dict[Who, Member]
    """Team by team, in roster order."""
    first_step: int = 0
    """Where in the history the first beat is."""
    steps: tuple[int, ...] = ()
    """Where in the history each beat is, in the GM's timeline. An amendment is part of the beat that it amends."""
    dealt_more: frozenset[Who] = frozenset()
    """In the players' timeline, those who were seen to deal damage whose amount is withheld, or may have unseen."""

    @property
    def rounds(self) -> list[int]:
        """Those that were fought."""
        return sorted({beat.round for beat in self.beats if beat.counts_round and beat.round})


def is_cut_short(history: History) -> bool:
    """Whether the fight's first steps have been trimmed from the history."""
    return history.opening is not None and all(step.kind != "restart" for step in history.past)


def first_step(history: History) -> int:
    """Where the set-up since the last restart ends, and the fighting begins."""
    if is_cut_short(history):
        return 0
    steps = history.steps
    start = next((index + 1 for index in reversed(range(history.done)) if steps[index].kind == "restart"), 0)
    return next((index for index in range(start, history.done) if steps[index].is_fighting), history.done)


def _recounted(beats: Mapping[int, StepSummary]) -> Iterator[tuple[int, StepSummary]]:
    """The contests that a later step has counted again, without their facts."""
    latest = None
    for place, beat in beats.items():
        if beat.facts and beat.facts[0].kind in _COUNTED:
            if latest is not None and beat.facts[0].cause == RECOUNT:
                log = tuple(replace(line, facts=()) for line in beats[latest].log)
                yield latest, replace(beats[latest], log=log, facts=())
            latest = place


def _rests_taken_back(history: History, places: Iterable[int]) -> Iterator[int]:
    """With the steps that took them back. Together they change nothing, and would be drawn as healing and a fall."""
    rests: list[int] = []
    for place in places:
        if not (step := history.steps[place]).before.frame.ending:
            rests = []
        elif is_rest(step):
            rests.append(place)
        elif step.title == WITHOUT_THE_REST:
            yield from (*rests, place)


class TimelineCache:
    """Remembers the steps that it has read, so that following a long fight costs only the new ones."""

    def __init__(self) -> None:
        # The step is kept beside its beat, or its id could be given to another.
        self._known: dict[int, tuple[Step, StepSummary]] = {}
        self._stretches: dict[tuple[int, int], tuple[Step, dict[int, StepSummary]]] = {}

    def beats(self, fight: Fight) -> list[StepSummary]:
        return list(self._by_step(fight).values())

    def _by_step(self, fight: Fight) -> dict[int, StepSummary]:
        first = first_step(fight.history)
        steps = fight.history.past[first:]
        unread = next((index for index, step in enumerate(steps) if id(step) not in self._known), len(steps))
        self._read(fight.rules, fight.encounter, steps[unread:])
        self._known = {id(step): self._known[id(step)] for step in steps}
        beats: dict[int, StepSummary] = {}
        for place, step in enumerate(steps, first):
            beat = self._known[id(step)][1]
            if step.amends and place - step.amends in beats:
                beats[place - step.amends] = as_amended(beats[place - step.amends], beat)
            else:
                beats[place] = beat
        known, self._stretches = self._stretches, {}
        for start, end in overtaken(fight.history, first):
            key = start, id(last := fight.history.steps[end])
            self._stretches[key] = known.get(key) or (last, self._played_again(fight, start, end))
            if list(again := self._stretches[key][1]) != sorted(again):
                # A turn that came back stands at its place in the round.
                beats = {at: beat for at, beat in beats.items() if at < start} | again | beats
            beats |= again
        beats |= {
            place: replace(beats[place], changes=(), spent=(), log=())
            for place in _rests_taken_back(fight.history, beats)
        }
        return beats | dict(_recounted(beats))

    def _played_again(self, fight: Fight, start: int, end: int) -> dict[int, StepSummary]:
        history, rules = fight.history, fight.rules
        steps = steps_as_amended(fight, start, end)
        beats = {
            at: summary_of(rules, step, Scene(rules, before), Scene(rules, after)) for at, step, before, after in steps
        }
        for place, step in enumerate(history.steps[start : end + 1], start):
            # Only the amendment itself has paid for its reroll, or paid one back.
            refunds = bool(step.recipe and step.recipe.refunds)
            if (refunds or is_reroll(step)) and (first := history.first_version(place)) in beats:
                paid = (each for each in self._known[id(step)][1].spent if (each.amount < 0) == refunds)
                beats[first] = replace(beats[first], spent=net_spending((*beats[first].spent, *paid)))
        return beats

    def _read(self, rules: AnyRuleSet, encounter: AnyEncounter, steps: Sequence[Step]) -> None:
        """Read the steps backwards, since only the present encounter is already built."""
        after = Scene(rules, encounter)
        for step in reversed(steps):
            encounter = step.before.onto(encounter)
            before = Scene(rules, encounter)
            self._known[id(step)] = step, summary_of(rules, step, before, after)
            after = before

    def timeline(self, fight: Fight) -> Timeline:
        """The GM's: everything since the last restart that has not been undone."""
        by_step, scene = self._by_step(fight), fight.scene()
        beats = list(by_step.values())
        present = {who: standing(scene, who) for who in scene.ids()}
        members = gather(beats, with_those_who_left(fight, beats).scene(), present)
        return Timeline(tuple(beats), members, next(iter(by_step), fight.history.done), tuple(by_step))


def with_those_who_left(fight: Fight, beats: Sequence[StepSummary]) -> Fight:
    """For names and teams only: the present, and everyone removed during these beats as they last were."""
    encounter = fight.encounter
    present = encounter.cast
    left = {each.id: (each, team) for beat in beats for each, team in beat.left if each.id not in present}
    teams = {team.name: team for team in encounter.teams}
    for _, team in left.values():
        teams.setdefault(team.name, team)
    everyone = (*encounter.combatants, *(each for each, _ in left.values()))
    return replace(fight, encounter=replace(encounter, combatants=everyone, teams=tuple(teams.values())))


def gather(beats: Sequence[StepSummary], cast: AnyScene, present: Mapping[Who, Standing | None]) -> dict[Who, Member]:
    """Add up the beats for everyone in `cast`. Those who are not `present` have left."""
    sums: defaultdict[Who | None, Counter[str]] = defaultdict(Counter)
    lives: defaultdict[Who, list[tuple[int, Standing | None]]] = defaultdict(list)
    burns: defaultdict[Who, list[int]] = defaultdict(list)
    falls: defaultdict[Who, set[int]] = defaultdict(set)
    refreshes: defaultdict[Who, list[tuple[int, int]]] = defaultdict(list)
    spent: defaultdict[Who, Counter[Reserve]] = defaultdict(Counter)
    being_set_up: set[Who] = set()
    for time, beat in enumerate(beats, 1):
        if beat.fighting or beat.facts:
            being_set_up.clear()
        for spending in beat.spent:
            spent[spending.who][spending.reserve] += max(0, spending.amount)
        for change in beat.changes:
            if change.who not in lives:
                lives[change.who].append((0, change.before))
            if change.before is None:
                being_set_up.add(change.who)
            elif change.who in being_set_up and change.after:
                # A latecomer's figures are typed after the name, and the defaults before them were never theirs.
                health = change.after.health
                lives[change.who] = [(at, was and replace(was, health=health)) for at, was in lives[change.who]]
            elif beat.rebases:
                lives[change.who] = [(at, _rebased(was, change)) for at, was in lives[change.who]]
            lives[change.who].append((time, change.after))
            if change.is_a_fall:
                falls[change.who].add(time)
        for fact in beat.facts:
            other = None if fact.by == fact.who else fact.by
            if fact.kind == "damage":
                sums[fact.who]["taken"] += fact.amount
                sums[other]["dealt"] += fact.amount
                if fact.cause == BURNING and fact.amount:
                    burns[fact.who].append(time)
            elif fact.kind == "heal" and fact.cause == REFRESH:
                refreshes[fact.who].append((time, fact.amount))
            elif fact.kind == "heal":
                sums[fact.who]["healed"] += fact.amount
            elif fact.kind == "fall":
                falls[fact.who].add(time)
                sums[other]["felled"] += 1
            else:
                sums[fact.who][_COUNTED[fact.kind]] += 1

    colors = cast.team_colors()
    places = {team.name: place for place, team in enumerate(cast.frame.teams)}
    members = {}
    for each in sorted(cast, key=lambda each: places.get(each.team, len(places))):
        life = lives.get(each.id) or [(0, present.get(each.id))]
        last = present.get(each.id) or next((state for _, state in reversed(life) if state), None)
        health_points = _health(life)
        gauge = cast.rules.glance(cast, each.id).health if health_points and each.id in present else None
        members[each.id] = Member(
            name=each.name,
            team=Team(each.team).label,
            color=colors.get(each.team, 0),
            status=last.status if last else "up",
            gone=each.id not in present,
            tally=Totals(**sums[each.id]),
            health=health_points,
            burns=tuple(burns[each.id]),
            falls=tuple(sorted(falls[each.id])),
            refreshes=tuple(refreshes[each.id]),
            spent=tuple((+spent[each.id]).items()),
            players=cast.team_of(each.id).players,
            first_status=next((state.status for _, state in life if state), "up"),
            full_health=gauge[1] if gauge else 0,
        )
    return members


def _rebased(state: Standing | None, change: Change) -> Standing | None:
    was, now = (each.health if each else None for each in (change.before, change.after))
    return replace(state, health=max(0, state.health + now - was)) if state and state.health and was and now else state


def _health(life: Sequence[tuple[int, Standing | None]]) -> tuple[tuple[int, int | None], ...]:
    points: list[tuple[int, int | None]] = []
    last = None
    for time, state in life:
        health = state.health if state else None
        if health != last:
            points.append((time, last := health))
    return tuple(points)
