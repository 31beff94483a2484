import pytest

from tracker.model.player_layout import ResultLine, ShownDie, Span
from ui.projector.last_result import last_result
from ui.projector.show import CANVAS

pytestmark = pytest.mark.usefixtures("qapp")
THUG, ANN = ShownDie(3, 20, 1, "Thug"), ShownDie(16, 20, 0, "Ann")


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((THUG,), [3, "Thug", " beats ", "Ann"]),
        ((ANN,), ["Thug", " beats ", "Ann", "  Ann rolled ", 16]),
        ((THUG, ANN), [3, "Thug", " beats ", "Ann", "  Ann rolled ", 16]),
    ],
)
def test_a_die_stands_before_its_roller_s_sentence_or_else_after_it_with_their_name(dice, told):
    line = ResultLine((Span("Thug", 1), Span(" beats "), Span("Ann", 0)), True, dice)
    (row,) = last_result([line], CANVAS).rows
    assert [each.value if isinstance(each, ShownDie) else each.text for each in row] == told
