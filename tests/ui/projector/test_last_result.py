import pytest

from tracker.model.player_layout import ResultLine, ShownDie, Span
from ui.projector.last_result import last_result
from ui.projector.show import CANVAS

pytestmark = pytest.mark.usefixtures("qapp")
THUG, ANN = ShownDie(3, 20, 1), ShownDie(16, 20, 0)


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((THUG,), [3, "Thug", " beats ", "Ann"]),
        ((ANN,), ["Thug", " beats ", 16, "Ann"]),
        ((THUG, ANN), [3, "Thug", " beats ", 16, "Ann"]),
    ],
)
def test_a_die_stands_before_its_roller_s_name(dice, told):
    line = ResultLine((Span("Thug", 1), Span(" beats "), Span("Ann", 0)), True, dice)
    (row,) = last_result([line], CANVAS).rows
    assert [each.text if isinstance(each, Span) else each.value for each in row] == told
