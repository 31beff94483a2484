"""Win, draw and loss while a card is not known, and how many more supporters would turn it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tracker.games.highcard.commands import Combat, Resolve
from tracker.games.highcard.state import HighCardScene, Side, Table, total
from tracker.model.cards import BARE_RANKS, Card
from tracker.model.records import Who
from tracker.odds import Bar, Chart, Odds, Trial, percents
from tracker.text.sentences import counted

Cards = Sequence[Card]


@lru_cache(maxsize=4096)
def _winner(*totals: int) -> int | None:
    """0 for the first side, 1 for the second, None for a draw."""
    result = Table(tuple(Side(Who(place), (), BARE_RANKS[0], each) for place, each in enumerate(totals))).result
    return result[0].main if result else None


def _chances(cards: Sequence[Cards], supporters: Sequence[int]) -> tuple[Fraction, Fraction, Fraction]:
    """That the first side wins, that the second does, and of a draw."""
    ours, theirs = ([total(card, count) for card in each] for each, count in zip(cards, supporters, strict=True))
    ends, ways = Counter(_winner(a, b) for a in ours for b in theirs), len(ours) * len(theirs)
    return Fraction(ends[0], ways), Fraction(ends[1], ways), Fraction(ends[None], ways)


def _needs(cards: Sequence[Cards], supporters: Sequence[int]) -> dict[str, int]:
    """How many more supporters the first side needs to be no worse off, the likelier winner, and sure to win."""

    def fewest(enough: Callable[[Fraction, Fraction], bool]) -> int:
        more = range(supporters[1] + len(BARE_RANKS) + 1)
        return bisect_left(more, True, key=lambda n: enough(*_chances(cards, (supporters[0] + n, supporters[1]))[:2]))

    return {
        "even": fewest(lambda win, loss: win >= loss),
        "ahead": fewest(lambda win, loss: win > loss),
        "certain": fewest(lambda win, loss: win == 1),
    }


def _advice(name: str, needs: dict[str, int], all_known: bool) -> str:
    more = counted(needs["ahead"], "more supporter")
    if all_known:
        return f"{name} needs {more} to win" + (f", or {needs['even']} to draw." if needs["even"] else ".")
    if not needs["ahead"]:
        return f"{name} is sure to win with {counted(needs['certain'], 'more supporter')}."
    return f"{name} needs {more} to lead, and {needs['certain']} to be sure."


def odds(trial: Trial) -> Odds | None:
    """Of the count that `resolve` would end, or that any other line leaves running."""
    scene: HighCardScene = trial.before if isinstance(trial.command, Resolve) else trial.after
    if isinstance(trial.command, Combat) and trial.command.now:
        replace(trial.command, now=False).run(scene := trial.scene())
    if not scene.table.counting:
        return None
    sides = scene.table.sides
    held = [scene.sheet(side.main).card or trial.known.get(f"card:{side.main}") for side in sides]
    cards = [(Card.parse(str(card)),) if card else BARE_RANKS for card in held]
    supporters = [len(side.supporters) for side in sides]
    first, second = (scene.name(side.main) for side in sides)
    win, loss, draw = _chances(cards, supporters)
    needs = {first: _needs(cards, supporters), second: _needs(cards[::-1], supporters[::-1])}
    data = {"win": {first: win, second: loss}, "draw": draw}
    behind_first = sorted(needs, key=lambda name: -needs[name]["ahead"])
    advice = tuple(_advice(name, needs[name], all(held)) for name in behind_first if needs[name]["certain"])
    if all(held):
        verdict = "it is a draw" if draw else f"{first if win else second} wins"
        return Odds(data, notes=(f"As it stands, {verdict}.", *advice))
    wins, draws, loses = percents((win, draw, loss))
    bars = (
        Bar(first, win, f"{first} wins {wins}", who=sides[0].main),
        Bar("Draw", draw, f"draw {draws}"),
        Bar(second, loss, f"{second} wins {loses}", who=sides[1].main),
    )
    return Odds(data, (Chart(", ".join(bar.meaning for bar in bars), bars, whole=True),), advice)
