"""Who fights whom this round, in words for the GM: for each combatant, and as a list that goes round the table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from tracker.engine.round_so_far import lines_of_round
from tracker.games.qags.pairings import NextExchange, order_of_action, plans_of, players, targets_by_kind
from tracker.games.qags.state import QagsScene
from tracker.model.gm_summary import Chip
from tracker.model.history import History
from tracker.model.records import Record, Who
from tracker.model.reuse import Kept
from tracker.scene.placement import split_number

DOING = {"melee": "fights", "shoot": "shoots", "area": "attacks", "close": "closes on"}
_SUFFERING = {"shoot": "shot at by", "area": "attacked by", "close": "approached by"}
_MOST_NAMES = 8

Opponents = dict[str, list[Who]]
"""By the words that lead up to them, such as "fights"."""


def short_names(scene: QagsScene, ids: Iterable[Who]) -> str:
    """Such as "Baron, Goon 1, 3": numbered teammates share one name."""
    cast = [scene[who] for who in ids]
    if len(cast) == 1:
        return cast[0].name
    parts = []
    for _, fellows in groupby(cast[:_MOST_NAMES], key=lambda each: (each.team, split_number(each.name)[0])):
        first, *others = (each.name for each in fellows)
        parts += [first, *(str(split_number(name)[1] or name) for name in others)]
    rest = len(cast) - _MOST_NAMES
    return ", ".join(parts) + f" and {rest} more" * (rest > 0)


def _opponents(scene: QagsScene) -> tuple[dict[Who, Opponents], dict[Who, Opponents]]:
    """What each standing combatant does, and what is done to them from afar."""
    doing, suffering = {}, defaultdict[Who, Opponents](lambda: defaultdict(list))
    for who, kinds in targets_by_kind(scene).items():
        doing[who] = {DOING[kind]: list(ids) for kind, ids in kinds.items()}
        for kind, ids in kinds.items():
            for target in ids if kind in _SUFFERING else ():
                suffering[target][_SUFFERING[kind]].append(who)
    return doing, suffering


def _in_roster_order(opponents: Opponents, places: dict[Who, int]) -> Opponents:
    return {words: sorted(set(ids), key=places.__getitem__) for words, ids in opponents.items()}


def _places(scene: QagsScene) -> dict[Who, int]:
    return {who: place for place, who in enumerate(scene.ids())}


def in_words(scene: QagsScene, opponents: Opponents) -> str:
    return "; ".join(f"{words} {short_names(scene, ids)}" for words, ids in opponents.items())


_worded = Kept[dict[Who, Chip]]()


class PairingNotes(Mapping[Who, Chip]):
    """Such as "fights Goon 1, 3", for each who has a pairing. Each is worded when asked for, since few are in sight."""

    def __init__(self, scene: QagsScene) -> None:
        self._scene, self._places, self._targets = scene, _places(scene), targets_by_kind(scene)
        self._worded = _worded.of((plans_of(scene), [each.name for each in scene]), dict)

    def __getitem__(self, who: Who) -> Chip:
        if who not in self._worded:
            opponents = {DOING[kind]: list(ids) for kind, ids in self._targets[who].items()}
            note = in_words(self._scene, _in_roster_order(opponents, self._places))
            self._worded[who] = Chip("", note, "muted", note)
        return self._worded[who]

    def __iter__(self) -> Iterator[Who]:
        return iter(self._targets)

    def __len__(self) -> int:
        return len(self._targets)


def yet_to_act(scene: QagsScene) -> list[Who]:
    """Those who are up and have no tick. Someone busy with an action of several rounds needs none."""
    return [each.id for each in scene if each.sheet.fights and not (each.sheet.acted or each.sheet.declared_rounds > 1)]


def unpaired(scene: QagsScene, waiting: Sequence[NextExchange]) -> list[Who]:
    """Those who have yet to act and are in no waiting exchange: in the GM's order of action, or else players first."""
    idle = set(yet_to_act(scene))
    idle -= {who for bout in waiting if bout.pairing.kind == "melee" for who in bout.pairing.targets}
    idle -= {bout.actor for bout in waiting}
    seats = {} if scene.table.order else players(scene)
    return sorted((who for who in order_of_action(scene) if who in idle), key=lambda who: seats.get(who, len(seats)))


class RoundRow(Record, frozen=True):
    """One player's part in the round."""

    who: Who
    opponents: Opponents
    dealt: int
    took: int
    also_hit: tuple[Who, ...] = ()
    """Victims who are no longer among the opponents, such as the dead. The damage would pass for the others'."""

    @property
    def told(self) -> Opponents:
        return self.opponents | {"hit": list(self.also_hit)} if self.also_hit else self.opponents


def _damage_so_far(scene: QagsScene, history: History) -> tuple[dict[Who, Counter[Who]], Counter[Who]]:
    """What each has dealt to whom, and taken."""
    dealt, took = defaultdict[Who, Counter[Who]](Counter), Counter[Who]()
    for line in lines_of_round(scene, history, scene.table.round):
        for fact in (fact for fact in line.facts if fact.kind == "damage"):
            took[fact.who] += fact.amount
            if fact.by is not None:
                dealt[fact.by][fact.who] += fact.amount
    return dealt, took


def round_rows(scene: QagsScene, history: History) -> list[RoundRow]:
    """A row for each player, and then for whoever starts an exchange that no player is in."""
    dealt, took = _damage_so_far(scene, history)
    seats = players(scene)
    listed = _listed.of((plans_of(scene), seats), lambda: _list_round(scene, seats))

    def row(who: Who, opponents: Opponents) -> RoundRow:
        victims: Mapping[Who, int] = dealt.get(who, {})
        gone = (each for each in victims if each in scene and not any(each in ids for ids in opponents.values()))
        return RoundRow(who, opponents, sum(victims.values()), took.get(who, 0), tuple(gone) if opponents else ())

    return [row(who, each) for who, each in listed.items()]


_listed = Kept[dict[Who, Opponents]]()


def _list_round(scene: QagsScene, seats: dict[Who, int]) -> dict[Who, Opponents]:
    (doing, suffering), places = _opponents(scene), _places(scene)
    listed = {who: doing.get(who, {}) | suffering.get(who, {}) for who in seats}
    for each in scene:
        if each.id in seats or each.id not in doing or not each.sheet.pairings:
            continue
        own = {
            words: left
            for words, ids in doing[each.id].items()
            if (left := [who for who in ids if who not in (listed if words == DOING["melee"] else seats)])
        }
        if own:
            listed[each.id] = own
    return {who: _in_roster_order(each, places) for who, each in listed.items()}
