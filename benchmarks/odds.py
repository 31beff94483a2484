"""The speed of exact odds beside icepool, and of a forecast."""

from collections.abc import Callable

from benchmarks import odds_icepool
from benchmarks.figures import Figure, timed
from benchmarks.odds_icepool import Fighter
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.forecast.plan import plan_for
from tracker.forecast.workers import progress
from tracker.games.qags.attacks import Melee
from tracker.games.qags.odds import finish
from tracker.games.qags.odds_damage import forget_spreads
from tracker.model.dice_odds import pool_ways
from tracker.odds import odds_of
from tracker.odds.duel import forget_duels
from tracker.ruleset.registry import rule_set
from tracker.syntax import parser

ANN, BOB = Fighter(13, weapon=4, armor=2), Fighter(11, weapon=2, armor=1)
FIVE_AGAINST_EIGHT = {
    "qags": (
        "add Hero count=5 team=Heroes body=13 melee_weapon=3 armor=1 important",
        "add Thug count=8 team=Thugs body=10 melee_weapon=2",
    ),
    "sporebound": (
        "add Hero count=5 team=Heroes hp=15 anchors=1 hand=AH,3S,5D,7C,9H,KD",
        "add Thug count=8 team=Thugs hp=10",
    ),
    "d20": (
        "add Hero count=5 team=Heroes level=3 hp=24 ac=16 important",
        'add Thug count=8 team=Thugs hp=15 ac=13 actions="Axe (+5, 1d12+3 slashing)"',
    ),
}


def _fight(rules_id: str, *script: str) -> Fight:
    engine = Engine(Fight.new(rule_set(rules_id)))
    for line in script:
        engine.do(line)
    return engine.fight


def _duellists(hp: int) -> Fight:
    pair = (("Ann", ANN), ("Bob", BOB))
    return _fight(
        "qags", *(f"add {n} body={f.number} melee_weapon={f.weapon} armor={f.armor} hp={hp}" for n, f in pair)
    )


def _ms(work: Callable[[], object], runs: int) -> list[float]:
    """With nothing remembered from the run before."""

    def afresh() -> None:
        forget_spreads()
        forget_duels()
        pool_ways.cache_clear()
        work()

    afresh()
    return [1000 * seconds for seconds in timed(afresh, runs)]


def _forecast(rules_id: str) -> Figure:
    plan = plan_for(_fight(rules_id, *FIVE_AGAINST_EIGHT[rules_id]), seed=1)
    seconds = timed(lambda: list(progress([plan], 1000, workers=2)), 3)
    what = f"1,000 {rule_set(rules_id).title} fights of five against eight, in two processes, with their start"
    return Figure(what, "s", seconds, target="within 5 s")


def measure() -> list[Figure]:
    duel, giants = _duellists(ANN.hp), _duellists(9999)
    melee = parser.parse("melee Ann Bob", duel.rules, duel.scene())
    assert isinstance(melee, Melee)
    ours, theirs = finish(melee, duel.scene()), odds_icepool.duel(ANN, BOB)
    assert ours is not None and abs(ours - theirs) < 1e-12, "The two must work out the same thing."
    unlike = (f"add T{n} group=Mob body={4 + n % 15} armor={n // 15}" for n in range(40))
    crowd = _fight("qags", "add Dragon body=15 ranged_weapon=4+fire", *unlike)
    eight = (f"add T{n} group=Mob hp={30 + 5 * n} saves=dex:{n} {'resist=fire' * (n % 2)}" for n in range(8))
    lair = _fight("d20", "add Dragon", *eight)
    return [
        Figure(
            "The odds of a melee, with its duel to the finish",
            "ms",
            _ms(lambda: odds_of(duel, melee), 30),
            "icepool, the exchange alone",
            _ms(lambda: odds_icepool.exchange(ANN, BOB), 30),
            "within 16 ms",
        ),
        Figure(
            "The odds of a fire blast on 40 who all differ",
            "ms",
            _ms(lambda: odds_of(crowd, "area Dragon Mob"), 15),
            target="within 16 ms",
        ),
        Figure(
            "The odds of 18d6 on eight who all differ",
            "ms",
            _ms(lambda: odds_of(lair, 'area Dragon Mob save=dex dc=19 damage="18d6 fire" half'), 15),
            target="within 16 ms",
        ),
        Figure(
            "A 12 HP duel to the finish",
            "ms",
            _ms(lambda: finish(melee, duel.scene()), 30),
            "icepool",
            _ms(lambda: odds_icepool.duel(ANN, BOB), 3),
            "100 times faster",
        ),
        Figure("A 9,999 HP duel to the finish", "ms", _ms(lambda: finish(melee, giants.scene()), 5)),
        *map(_forecast, FIVE_AGAINST_EIGHT),
    ]
