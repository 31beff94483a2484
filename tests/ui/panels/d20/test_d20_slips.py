import pytest

from tests.ui.panels.d20.test_d20_panel import click, fight
from tracker import view_for_players


@pytest.mark.parametrize(
    ("target", "told"),
    [
        ("Scout", ["Scout is on Boss's own team."]),
        ("Dara", ["Dara was given no HP, so they count as 10."]),
        ("Ann", []),
    ],
)
def test_an_attack_that_looks_like_a_slip_is_pointed_out(gm, target, told):
    click(fight(gm, "add Dara team=Heroes initiative=1"), target)
    gm.type("19 8")
    gm.key("Enter")
    assert gm.session.fight.history.to_undo.recipe.hits and gm.window.context.notices.messages() == told


def test_players_see_the_order_that_will_be_played_after_a_total_is_corrected(gm):
    fight(gm, "set Ann initiative=88", "set Ann initiative=15")
    names = [each.name for each in view_for_players(gm.session.fight).stage.portraits]
    assert names[:4] == ["Ann", "Boss", "Scout", "Bo"]
