"""Numbers that give someone away: Thug 1 and Thug 3 in sight tell of a Thug 2, and so does a second Thug 1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant
from tracker.model.records import Who
from tracker.scene.placement import split_number, stem_key
from tracker.text.sentences import fold


class Gap(NamedTuple):
    """The numbers of one name: those that players see, and those that only someone secret has."""

    stem: str
    seen: tuple[int, ...]
    secret: tuple[int, ...]

    @property
    def betrayed(self) -> tuple[int, ...]:
        return tuple(number for number in self.secret if number < self.seen[-1])

    @property
    def renumbering(self) -> dict[int, int]:
        """The same numbers, dealt again so that those in sight have the lowest."""
        return dict(zip(self.seen + self.secret, sorted(self.seen + self.secret), strict=True))


def gaps(combatants: Iterable[AnyCombatant]) -> list[Gap]:
    stems: dict[str, str] = {}
    numbers: defaultdict[tuple[str, bool], set[int]] = defaultdict(set)
    for each in combatants:
        for name, seen in ((each.name, not (each.hidden or each.alias)), (each.alias or "", not each.hidden)):
            stem, number = split_number(name)
            if number is not None:
                numbers[stems.setdefault(fold(stem), stem), seen].add(number)
    found = (
        Gap(stem, tuple(sorted(numbers[stem, True])), tuple(sorted(numbers[stem, False] - numbers[stem, True])))
        for stem in stems.values()
    )
    return [gap for gap in found if gap.seen and gap.betrayed]


def new_gaps(before: Iterable[AnyCombatant], after: Iterable[AnyCombatant]) -> Iterator[tuple[Gap, list[int]]]:
    """Each with the numbers that it gives away, and that were not given away `before`."""
    found = gaps(after)
    told = {(gap.stem, number) for gap in gaps(before) for number in gap.betrayed} if found else set()
    for gap in found:
        if numbers := [number for number in gap.betrayed if (gap.stem, number) not in told]:
            yield gap, numbers


def renumbered(combatants: list[AnyCombatant], gap: Gap) -> list[AnyCombatant]:
    """Everyone, with the gap closed. Vampire 3, known as Guest 3, keeps one number for both if the names allow it."""
    new = gap.renumbering

    def shifted(name: str, any_stem: bool = False) -> str:
        stem, number = split_number(name)
        moves = number is not None and new.get(number, number) != number
        return f"{stem} {new[number or 0]}" if moves and (any_stem or fold(stem) == fold(gap.stem)) else name

    def one(each: AnyCombatant, in_step: bool) -> AnyCombatant:
        alias = each.alias and shifted(each.alias)
        follows = alias != each.alias and split_number(each.name)[1] == split_number(each.alias or "")[1]
        return replace(each, name=shifted(each.name, in_step and follows), alias=alias)

    together = [one(each, True) for each in combatants]
    unique = len({fold(each.name) for each in together}) == len(together)
    return together if unique else [one(each, False) for each in combatants]


def misfits(combatants: Iterable[AnyCombatant]) -> dict[Who, str]:
    """The stem of each alias that stands out among numbered namesakes in sight: it has no number, or another's."""
    seen = sorted((each for each in combatants if not each.hidden), key=lambda each: (bool(each.alias), each.id))
    if not (seen and seen[-1].alias):
        return {}
    parts = [split_number(each.alias or each.name) for each in seen]
    numbered = {fold(stem) for stem, number in parts if number is not None}
    kinds: defaultdict[str, set[str]] = defaultdict(set)
    for each, (stem, _) in zip(seen, parts, strict=True):
        kinds[fold(stem)].add(stem_key(each.name))
    found, taken = {}, set[tuple[str, int | None]]()
    for each, (stem, number) in zip(seen, parts, strict=True):
        # Among those who are all the same in truth, the one without a number is no different.
        bare = number is None and len(kinds[fold(stem)]) > 1
        if each.alias and fold(stem) in numbered and (bare or (fold(stem), number) in taken):
            found[each.id] = stem
        taken.add((fold(stem), number))
    return found


def blended_in(combatants: list[AnyCombatant], stems: dict[Who, str]) -> list[AnyCombatant]:
    """Everyone, with the lowest free number in the alias of each of these misfits."""
    taken = {fold(name) for each in combatants for name in (each.name, each.alias) if name}
    numbers: defaultdict[str, count[int]] = defaultdict(lambda: count(1))

    def free_alias(stem: str) -> str:
        return next(alias for n in numbers[fold(stem)] if fold(alias := f"{stem} {n}") not in taken)

    return [replace(each, alias=free_alias(stems[each.id])) if each.id in stems else each for each in combatants]


def numbered_aliases(combatants: list[AnyCombatant], ids: Sequence[Who], alias: str) -> dict[Who, str | None]:
    """One alias for several, with the lowest numbers for those in sight. One alone takes it as it is."""
    return {ids[0]: alias} if len(ids) == 1 else free_numbers(combatants, ids, split_number(alias)[0])


def free_numbers(combatants: list[AnyCombatant], ids: Sequence[Who], stem: str) -> dict[Who, str | None]:
    """For each of these, `stem` with a number that nobody else has with it."""
    stems = dict.fromkeys(ids, stem)
    # Their own names are no longer seen, so those numbers are free.
    blank = [replace(each, name="", alias=None) if each.id in stems else each for each in combatants]
    blank.sort(key=lambda each: each.hidden)
    return {each.id: each.alias for each in blended_in(blank, stems) if each.id in stems}
