"""Double clicks, and keys that are pressed once too often, at the end of a round."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ui.widgets import CardWidget

CAST = "team Heroes players\nadd Ann team=Heroes hp=30\nadd Bob team=Gang hp=30\n"
FOUGHT = CAST + "melee Ann Bob rolls=20,20"
PASSED = CAST + "card Ann 5\ncard Bob 9\nreveal\npass Ann\npass Bob"


def click_twice(gm, button):
    """On the window, so that the second click goes to whatever is there by then."""
    point = button.mapTo(gm.window, button.rect().center())
    for _ in range(2):
        QTest.mouseClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        gm.handle_events()


def slip(gm):
    banner = gm.window.context.notices.banner("slip")
    return banner.message() if banner else ""


@pytest.fixture(autouse=True)
def slow_double_clicks(qapp):
    usual = qapp.doubleClickInterval()
    qapp.setDoubleClickInterval(60_000)
    yield qapp
    qapp.setDoubleClickInterval(usual)


@pytest.mark.parametrize("place", ["toolbar", "panel"])
@pytest.mark.parametrize(("rules", "script"), [("qags", FOUGHT), ("sporebound", PASSED)])
def test_a_double_click_on_end_round_does_only_that(gm, rules, script, place):
    gm.start(rules, script)
    done, button = gm.session.fight.history.done, gm.button("End round", getattr(gm.workspace, place))
    click_twice(gm, button)
    assert gm.session.fight.history.done == done + 1 and not isinstance(gm.window.focusWidget(), QLineEdit)


@pytest.mark.parametrize(
    ("rules", "script", "text"),
    [
        ("qags", CAST + "add Cy team=Gang\npair Bob,Cy Ann", "Roll it"),
        ("sporebound", CAST + "card Ann 5\ncard Bob 9\nreveal", "Pass"),
        ("sporebound", CAST, "7"),
    ],
)
def test_a_double_click_does_not_play_the_next_ones_turn(gm, rules, script, text):
    done = gm.start(rules, script).session.fight.history.done
    click_twice(gm, button := gm.button(text, gm.panel))
    assert isinstance(button, CardWidget) == (text == "7") and gm.session.fight.history.done == done + 1


def test_a_double_click_leaves_the_curtain_drawn(gm):
    click_twice(gm, gm.start("qags", CAST).button("Curtain", gm.workspace.toolbar))
    assert gm.window.projector.show.curtain


def test_a_refused_click_leaves_the_question_its_keys(gm):
    gm.start("highcard", "add Ann\nadd Bob card=3\ncombat Ann Bob\nresolve")
    gm.click(gm.panel.main)
    gm.type("9")
    gm.check("Ann card=9")


def test_a_later_click_gets_through(gm, qtbot, slow_double_clicks):
    gm.start("qags", FOUGHT)
    slow_double_clicks.setDoubleClickInterval(5)
    button = gm.button("End round", gm.workspace.toolbar)
    gm.click(button)
    qtbot.wait(30)
    gm.settle()
    click_twice(gm, button)
    assert gm.session.scene.table.round >= 3


def test_undo_can_be_clicked_as_fast_as_one_likes(gm):
    gm.start("qags", FOUGHT)
    done = gm.session.fight.history.done
    click_twice(gm, gm.button("Undo", gm.workspace.toolbar))
    assert gm.session.fight.history.done == done - 2


@pytest.mark.parametrize(
    ("rules", "script", "said"),
    [("qags", FOUGHT, "Nobody had acted in round 2."), ("sporebound", PASSED, "Nobody had set a card")],
)
def test_a_second_press_is_carried_out_and_can_be_taken_back(gm, rules, script, said):
    gm.start(rules, script).key("Ctrl+Return")
    wanted = gm.session.fight.encounter
    assert not slip(gm)
    gm.key("Ctrl+Return")
    assert said in slip(gm) and gm.session.fight.encounter != wanted
    gm.click(gm.button("Take it back"))
    assert gm.session.fight.encounter == wanted and not slip(gm)


def test_a_die_that_was_typed_and_not_used_is_pointed_out_and_kept(gm):
    gm.start("qags", CAST + "pair Ann Bob").type("8")
    gm.key("Ctrl+Return")
    assert "not resolved in round 1" in slip(gm)
    gm.click(gm.button("Take it back"))
    gm.key("Enter")
    assert gm.session.scene.table.round == 1 and gm.session.fight.history.to_undo.recipe.dice[0].value == 8


def test_the_offer_goes_with_its_encounter(gm):
    gm.start("qags", FOUGHT).key("Ctrl+Return", "Ctrl+Return")
    assert slip(gm) and not slip(gm.start("qags", FOUGHT))


@pytest.mark.parametrize("mark", [" ", ","])
def test_two_dice_may_be_typed_in_one_go(gm, mark):
    gm.start("qags", CAST + "pair Ann Bob").type(f"8{mark}20")
    gm.key("Enter")
    assert [die.value for die in gm.session.fight.history.to_undo.recipe.dice] == [8, 20]
