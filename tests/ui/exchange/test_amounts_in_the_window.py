import pytest


@pytest.mark.parametrize(("typed", "hp"), [("-3d1+2", 15), ("-5-3", 12), ("+2d1", 22), ("-4", 16)])
def test_the_health_cell_takes_dice(gm, typed, hp):
    gm.start("qags", "add Ann hp=20 max_hp=30").click_row("Ann")
    gm.type(typed)
    gm.key("Return")
    gm.check(f"Ann hp={hp}")


def test_the_form_takes_dice_and_the_log_shows_the_roll(gm):
    gm.start("sporebound", "add Ann hp=20").click_row("Ann")
    gm.key("Ctrl+D")
    gm.type("3d1 + 2")
    gm.key("Return")
    gm.check("Ann hp=15")
    assert "3d1 [1, 1, 1] + 2" in gm.workspace.side.log.toPlainText()


def test_several_dice_are_asked_for_as_a_total_or_singly(gm):
    script = "add Ann team=P\nteam P players=yes\nadd Orc hp=30 ac=5\nattack Ann Orc damage=2d6+1 rolls=15"
    box = gm.start("d20", script).workspace.question
    assert "from 2 to 12" in box.so_far.text()
    gm.type("3 4")
    gm.key("Return")
    gm.check("Orc hp=22")
    assert [face.accessibleName()[-2:] for face in gm.workspace.exchange.result.draws.faces] == ["15", " 3", " 4"]
