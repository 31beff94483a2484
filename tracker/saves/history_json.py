"""The history in a file: the encounter at its start, and what each step changed."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, AnyEncounter, Combatant
from tracker.model.fields import references
from tracker.model.history import ChangedRecords, History, Step, StepKind
from tracker.model.log import LogLine
from tracker.model.records import MAX_COMBATANTS, Record, Who, from_plain, plain_notation
from tracker.model.reuse import KeptEach
from tracker.model.validation import check_links
from tracker.ruleset.definition import AnyRuleSet
from tracker.saves.patches import Patcher, Plain, Splice, difference, list_change
from tracker.saves.recipe_json import log_with_recipe, split_recipe
from tracker.saves.released_secrets import BlankedTexts
from tracker.scene.scene import mentioned
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

MAX_STEPS = 50_000
_SPARE_STEPS = 20
"""How many steps that have left the history an encoder may hold before it drops them."""

encode_json = msgspec.json.Encoder(enc_hook=plain_notation).encode


class _StoredStep(Record, frozen=True, omit_defaults=True):
    title: str
    kind: StepKind = "edit"
    round: int | None = None
    forced: bool = False
    log: tuple[LogLine, ...] = ()
    frame: Plain | None = None
    combatants: tuple[Any, ...] = ()
    order: Splice | tuple[Who, ...] | None = None


class _StoredHistory(Record, frozen=True):
    start: Any
    steps: list[Any]
    done: int | None = None
    opening: Any = None


def _encode_step(step: Step) -> bytes:
    before, after = step.before, step.after
    old = {each.id: each for each in before.combatants}
    changed = tuple(
        {"id": each.id} | difference(old[each.id], each) if each.id in old else each for each in after.combatants
    )
    order = None if after.order is None else list_change(before.order or (), after.order)
    frame = difference(before.frame, after.frame) or None
    log = log_with_recipe(step)
    return encode_json(_StoredStep(step.title, step.kind, step.round, step.forced, log, frame, changed, order))


class HistoryEncoder:
    """Remembers the JSON of the history that it last encoded or read, so that a save encodes only the new steps."""

    def __init__(self) -> None:
        # By id. Each record is held beside its JSON, so that its id cannot pass to another.
        self._known: dict[int, tuple[Step | AnyEncounter, bytes]] = {}
        self._steps: tuple[Step, ...] = ()
        self._encoded: list[bytes] = []
        self.blanked = BlankedTexts()
        self.combatants = KeptEach[tuple[int, AnyCombatant], bytes]()
        """The JSON of those in the present."""

    def remember(self, record: Step | AnyEncounter, data: bytes) -> bytes:
        self._known[id(record)] = record, data
        return data

    def encode(self, record: Step | AnyEncounter) -> bytes:
        if known := self._known.get(id(record)):
            return known[1]
        return self.remember(record, _encode_step(record) if isinstance(record, Step) else encode_json(record))

    def pieces(self, history: History) -> list[bytes]:
        """The history's JSON, one step a line, still to be joined."""
        opening = [b',\n    "opening":', self.encode(history.opening)] if history.opening else []
        start = [b',\n    "start":', self.encode(history.start)]
        steps = [b",\n    "] * (2 * len(history.steps) - 1)
        # Tuples compare by identity first, so finding the usual case, one more step, costs next to nothing.
        kept = len(self._steps) if history.steps[: len(self._steps)] == self._steps else 0
        self._steps, self._encoded = history.steps, [*self._encoded[:kept], *map(self.encode, history.steps[kept:])]
        steps[::2] = self._encoded
        if len(self._known) > len(history.steps) + _SPARE_STEPS:
            in_use = {*map(id, history.steps), id(history.start), id(history.opening)}
            self._known = {key: known for key, known in self._known.items() if key in in_use}
        return [b'{"done":%d' % history.done, *opening, *start, b',\n    "steps":[\n    ', *steps, b"\n  ]}"]


def decode_history(
    rules: AnyRuleSet, plain: Any, encoder: HistoryEncoder | None = None
) -> tuple[History, AnyEncounter]:
    """A history that can be undone and redone to either end, and the present that it leads to. Raises `Refusal`."""
    where = "its start"
    try:
        stored = msgspec.convert(plain, _StoredHistory)
        done = len(stored.steps) if stored.done is None else stored.done
        if not 0 <= done <= len(stored.steps) <= MAX_STEPS:
            raise ValueError("The count of steps is wrong")
        present = start = _checked(from_plain(stored.start, rules.encounter_type))
        opening = None if stored.opening is None else _checked(from_plain(stored.opening, rules.encounter_type))
        replay, steps = _Replay(rules, start), []
        for number, each in enumerate(stored.steps, 1):
            where = f"step {number:,}"
            steps.append(step := replay.step(each))
            if encoder:
                encoder.remember(step, encode_json(each))
            if number == done:
                present = replay.encounter()
    except (msgspec.ValidationError, ValueError, Refusal) as error:
        raise Refusal(f"at {where}") from error
    return History(start, tuple(steps), done, opening), present


def _checked(encounter: AnyEncounter) -> AnyEncounter:
    check_links(encounter, ())
    _check_teams(encounter, encounter.combatants)
    if not all(0 < who < encounter.next_id for who in encounter.cast):
        raise ValueError("An id is out of range")
    return encounter


def _check_teams(frame: AnyEncounter, combatants: Iterable[AnyCombatant]) -> None:
    names = {team.name for team in frame.teams}
    if len({name and fold(name) for name in names}) < len(frame.teams):
        raise ValueError("Two teams have one name")
    if not names.issuperset(each.team for each in combatants):
        raise ValueError("Someone is on a team that is not there")


class _Replay:
    """Builds and checks steps one after another, each at the cost of what it changed."""

    def __init__(self, rules: AnyRuleSet, start: AnyEncounter) -> None:
        generic: Any = Combatant
        self._combatant = generic[rules.sheet]
        self._frame = replace(start, combatants=())
        self._cast = start.cast
        self._order = tuple(self._cast)
        self._patcher = Patcher()
        self._ever = set(self._cast)
        self._names = {fold(each.name) for each in start.combatants}
        self._named = _named_by(start.table, start.combatants)
        """Holds everyone to whom the table or a sheet refers, and some to whom they no longer do."""

    def encounter(self) -> AnyEncounter:
        return replace(self._frame, combatants=tuple(self._cast[who] for who in self._order))

    def step(self, plain: Any) -> Step:
        stored = msgspec.convert(plain, _StoredStep)
        cast, frame, order = self._cast, self._frame, self._order
        named = self._patcher.named = set()
        if stored.frame:
            self._frame = self._patcher.patched(frame, stored.frame)
        new = [self._record(patch) for patch in stored.combatants]
        old = {each.id: cast[each.id] for each in new if each.id in cast}
        if len({each.id for each in new}) < len(new):
            raise ValueError("Someone changes twice in one step")
        for each in new:
            cast[each.id] = each
            self._ever.add(each.id)
        log, recipe = split_recipe(stored.log)
        self._check_log(log)
        gone: set[Who] = set()
        if stored.order is not None:
            gone = self._reorder(stored.order)
            if not gone.isdisjoint(each.id for each in new):
                raise ValueError("Someone changes who is not in the roster")
            old |= {who: cast.pop(who) for who in gone}
            old = {who: old[who] for who in order if who in old} if len(old) > 1 else old
        elif len(old) < len(new):
            raise ValueError("Someone joins without a place in the roster")
        self._rename(old, new)
        if self._frame.teams is not frame.teams:
            _check_teams(self._frame, cast.values())
        elif strays := [each for each in new if each.id not in old or old[each.id].team != each.team]:
            _check_teams(frame, strays)
        self._check_ids(named, gone, stored.order is not None or self._frame.next_id < frame.next_id)
        moved = stored.order is not None
        before = ChangedRecords(frame, tuple(old.values()), order if moved else None)
        after = ChangedRecords(self._frame, tuple(new), self._order if moved else None)
        return Step(stored.title, log, before, after, stored.kind, stored.round, stored.forced, recipe)

    def _record(self, patch: Any) -> AnyCombatant:
        if not isinstance(patch, dict) or type(patch.get("id")) is not int or patch["id"] < 1:
            raise ValueError("A change names nobody")
        if patch["id"] in self._cast:
            return self._patcher.patched(self._cast[patch["id"]], patch)
        recruit: AnyCombatant = from_plain(patch, self._combatant)
        self._patcher.named.update(references(recruit.sheet))
        return recruit

    def _reorder(self, change: Splice | tuple[Who, ...]) -> set[Who]:
        """Returns those who have left."""
        if isinstance(change, Splice):
            change = change.onto(self._order, msgspec.convert(change.put, tuple[Who, ...]))
        present = set(change)
        if len(present) < len(change) or len(change) > MAX_COMBATANTS or not present <= self._cast.keys():
            raise ValueError("The roster's order is wrong")
        self._order = change
        return self._cast.keys() - present if len(present) < len(self._cast) else set()

    def _rename(self, old: dict[Who, AnyCombatant], new: list[AnyCombatant]) -> None:
        same = {each.id for each in new if each.id in old and old[each.id].name == each.name}
        if len(same) == len(old) == len(new):
            return
        self._names.difference_update(fold(each.name) for who, each in old.items() if who not in same)
        self._names.update(fold(each.name) for each in new if each.id not in same)
        if len(self._names) != len(self._cast):
            raise ValueError("Two combatants have one name")

    def _check_log(self, log: tuple[LogLine, ...]) -> None:
        for line in log:
            if not self._ever.issuperset([*mentioned(line.public), *[fact.who for fact in line.facts]]):
                raise ValueError("The log speaks of someone who was never there")

    def _check_ids(self, named: set[Who], gone: set[Who], counter_matters: bool) -> None:
        if not gone.isdisjoint(self._named):
            named = self._named = _named_by(self._frame.table, self._cast.values())
        self._named |= named
        if not named <= self._cast.keys():
            raise ValueError("Something refers to someone who is not there")
        if counter_matters and max(self._order, default=0) >= self._frame.next_id:
            raise ValueError("An id could be given twice")


def _named_by(table: Record, combatants: Iterable[AnyCombatant]) -> set[Who]:
    return {who for record in (table, *(each.sheet for each in combatants)) for who in references(record)}
