from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tracker.forecast.tally import ForecastTally
from tracker.odds import percents


@given(st.lists(st.integers(0, 400), min_size=1, max_size=12).filter(any))
def test_the_parts_of_a_whole_add_up_to_100_and_each_is_within_a_point(counts):
    parts = [Fraction(count, sum(counts)) for count in counts]
    figures = percents(parts)
    wholes = [{"<1%": 0, ">99%": 100}.get(figure, figure[:-1]) for figure in figures]
    assert sum(map(int, wholes)) == 100
    for part, figure, whole in zip(parts, figures, wholes, strict=True):
        assert abs(int(whole) - 100 * part) < 1
        assert (figure == "0%", figure == "100%") == (part == 0, part == 1)


def test_equal_parts_get_equal_figures_where_the_sum_allows():
    assert percents([Fraction(n, 1000) for n in (454, 454, 92)]) == ["45%", "45%", "10%"]


def test_a_forecast_of_92_and_a_half_does_not_add_up_to_101():
    tally = ForecastTally(200, wins=Counter({0: 185, 1: 15}))
    assert [figure.split()[0] for figure in tally.endings_with_margins(2)] == ["93%", "7%", "0%", "0%"]
