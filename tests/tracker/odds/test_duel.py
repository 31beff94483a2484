from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.odds.duel import by_counting_hits, by_table, first_wins

blows = st.dictionaries(st.integers(1, 30), st.floats(0.001, 0.05), min_size=1, max_size=8).map(
    lambda spread: tuple(sorted(spread.items()))
)


@given(blows, blows, st.integers(1, 60), st.integers(1, 60))
def test_both_methods_agree(gives, takes, own, other):
    assert by_counting_hits(gives, takes, own, other) == pytest.approx(by_table(gives, takes, own, other), abs=1e-11)


def test_both_methods_agree_where_hits_are_taken_in_leaps():
    gives, takes = ((1, 0.1), (2, 0.1), (3, 0.05)), ((1, 0.2), (4, 0.06))
    assert by_counting_hits(gives, takes, 420, 410) == pytest.approx(by_table(gives, takes, 420, 410), abs=1e-11)


def test_a_huge_duel_of_single_points_is_the_problem_of_points():
    own, other = 9999, 9900
    tosses = own + other - 1
    ways, favorable = comb(tosses, other), 0
    for hits in range(other, tosses + 1):
        favorable += ways
        ways = ways * (tosses - hits) // (hits + 1)
    one = {0: Fraction(19, 20), 1: Fraction(1, 20)}
    assert first_wins(one, one, own, other) == pytest.approx(favorable / 2**tosses, abs=1e-9)


def test_a_duel_that_only_one_or_neither_can_win():
    harmless, rare = {0: Fraction(1)}, {0: Fraction(399, 400), 1: Fraction(1, 400)}
    assert first_wins(rare, harmless, 1, 9999) == 1
    assert first_wins(harmless, rare, 9999, 1) == 0
    assert first_wins(harmless, harmless, 5, 5) is None


def test_nobody_who_can_be_hurt_is_certain_to_win():
    blows = {0: Fraction(1, 2), 3: Fraction(1, 2)}
    assert 0 < first_wins(blows, blows, 1, 9999) < 1e-12
    assert 1 - 1e-12 < first_wins(blows, blows, 9999, 1) < 1
