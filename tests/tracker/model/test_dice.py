import contextlib
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tracker.model.dice import MAX_EXPLOSIONS, Dice, Pool
from tracker.model.dice_odds import chances_of, mean_of, pool_ways
from tracker.text.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("2d6+3", "2d6+3"),
        (" 2 D 6 + 3 ", "2d6+3"),
        ("d20", "1d20"),
        ("4d6KH3", "4d6kh3"),
        ("2d20 kl 1", "2d20kl1"),
        ("2d20kh", "2d20kh1"),
        ("D%", "1d100"),
        ("3d6!", "3d6!"),
        ("-1d4 + 5 − 7", "-1d4-2"),
        ("7", "7"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_spellings(typed, standard):
    assert Dice.parse(typed) == standard


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+401d4", "1,000 dice"),
        ("9" * 150 + "d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "sides"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keep"),
        ("2d6kl0", "keep"),
        ("1+" * 100 + "1", "200 characters"),
        ("99999999", "fixed part"),
        *[(text, "not a roll") for text in ("", " ", "d", "2d", "2 3", "2d6+", "2d6*2", "1d6 1d6", "٣d6", "1++1")],
    ],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Dice.parse(typed)


def test_any_text_is_refused_or_reads_back_and_rolls_within_its_bounds():
    random, read = Random(17), 0
    pieces = [*"0123456789dddDD++--!% ", "kh", "kl", "k", "d6", "2d20", "1000", "²", "\0", "İ", "(", "\n"]
    for _ in range(6000):
        with contextlib.suppress(Refusal):
            dice = Dice.parse("".join(random.choices(pieces, k=random.choice((1, 2, 3, 4, 6, 9, 150)))))
            read += 1
            assert outcome_of_parsing(dice) == dice
            for _, pool in dice.pools:
                assert pool.least <= pool.total(pool.faces(lambda _, n=pool.sides: random.randint(1, n))) <= pool.most
    assert read > 500


def outcome_of_parsing(text):
    try:
        return Dice.parse(text)
    except Refusal as refusal:
        return refusal


def test_a_long_roll_still_reads_back():
    dice = Dice.parse("+".join(["d%"] * 66))
    assert Dice.parse(dice).pools == dice.pools


def test_an_exploding_die_stops():
    assert Pool(2, 1, explodes=True).faces(lambda _: 1) == (1,) * 2 * (MAX_EXPLOSIONS + 1)
    assert chances_of(Dice.parse("2d1!")) == {42: 1}


@pytest.mark.parametrize("pool", [Pool(3, 6), Pool(4, 6, 3), Pool(4, 5, -2), Pool(2, 20, 1), Pool(2, 20, -1)])
@pytest.mark.parametrize("known", [(), (2,), (5, 1)])
def test_ways_equal_a_count_of_every_fall(pool, known):
    falls = product(range(1, pool.sides + 1), repeat=pool.count - len(known))
    assert pool_ways(pool, known) == Counter(pool.total(known + fall) for fall in falls)


def test_exploding_chances_and_means():
    chances = chances_of(Dice.parse("1d6!"))
    assert (chances[5], chances.get(6), chances[7], chances[126]) == (
        Fraction(1, 6),
        None,
        Fraction(1, 36),
        Fraction(1, 6**21),
    )
    for dice in map(Dice.parse, ("2d4!-1d6+3", "4d6kh3", "18d6")):
        assert mean_of(dice) == sum(total * chance for total, chance in chances_of(dice).items())


@pytest.mark.parametrize("text", ["1000d1000", "1000d1000kh500", "500d6!", "1000d1000kh1"])
def test_odds_that_would_take_long_are_refused(text):
    with pytest.raises(Refusal, match="too many dice"):
        chances_of(Dice.parse(text))
