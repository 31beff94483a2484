"""The app as its own process under Xvfb, with a real pointer and keyboard."""

import pytest

from tests.playing import play
from tests.ui.real_app import RealApp
from tracker import create_encounter, read_fight


@pytest.fixture
def launch(xserver, tmp_path):
    xserver.start_window_manager()

    def start(rules, script):
        create_encounter(tmp_path / "fight.fracas", play(rules, script).fight)
        return RealApp(xserver, tmp_path / "fight.fracas")

    return start


def test_real_drags_form_a_group_and_take_a_side_and_delete_nobody(launch, tmp_path):
    app = launch("highcard", "add Ann\nadd Bob\nadd Cy\nadd Di")
    app.drag("row('Cy')", "row('Ann')")
    app.wait_for("field('Cy', 'group')")
    saved = [(each.name, each.group) for each in read_fight(tmp_path / "fight.fracas").encounter.combatants]
    assert saved == [("Ann", "Group 1"), ("Cy", "Group 1"), ("Bob", None), ("Di", None)]
    app.drag("row('Group 1')", "middle(window.workspace.panel.sides[0].card)")
    app.wait_for("window.workspace.panel.sides[0].name.text() == 'Ann'")
    app.drag("row('Di')", "middle(window.workspace.panel.sides[1].card)")
    app.wait_for("window.workspace.panel.sides[1].name.text() == 'Di'")
    app.click("button('Call combat')")
    assert app.wait_for("state()['table']['sides']") == [["Ann", "Cy"], ["Di"]]
    assert app.ask("len(state()['combatants'])") == 4
    app.quit()


EXCHANGES = {
    "highcard": (
        "add Ann card=9\nadd Bob card=3",
        ["row('Ann')", "row('Bob')", "button('Call combat')", "button('Three')"],
        "state()['table']['winner'] == 'Ann'",
    ),
    "qags": (
        "add Ann team=A\nadd Bob team=B",
        ["row('Ann')", "row('Bob')", "button('Resolve')"],
        "window.context.session.fight.history.to_undo.kind == 'exchange'",
    ),
    "sporebound": (
        "add Ann team=A\nadd Bob team=B\ncard Ann 4\ncard Bob 9",
        ["button('Reveal')", "button('Attack')", "row('Bob')"],
        "field('Bob', 'hp') == 6",
    ),
}


@pytest.mark.parametrize("rules", EXCHANGES)
def test_an_exchange_is_clicked_and_after_a_restart_undone(launch, xserver, rules):
    script, clicks, resolved = EXCHANGES[rules]
    app = launch(rules, script)
    for place in clicks:
        app.click(place)
    app.wait_for(resolved)
    after = app.ask("state()")
    app.quit()

    app = RealApp(xserver)
    assert app.ask("state()") == after
    app.click("button('Undo: ')")
    app.wait_for(f"not ({resolved})")
    app.quit()


def test_the_first_key_plays_with_no_click_and_the_start_then_ends_with_the_pages_loaded(launch):
    app = launch("qags", "add Ann team=Red\nadd Bob team=Blue\npair Ann Bob")
    app.x.key("Return")
    app.wait_for("window.context.session.fight.history.to_undo.kind == 'exchange'")
    app.wait_for("__import__('sys').modules['ui.context.garbage'].is_collected_at_rest()")
    assert app.ask("'ui.roster.grid.pane' in __import__('sys').modules and window.workspace.grid.pane is None")
    app.quit()


def test_an_enter_that_is_pressed_twice_harms_nobody_unnoticed(launch, xserver):
    app = launch("sporebound", "add Ann team=A\nadd Bo team=A\nadd Rot team=B hp=30\ncard Ann 3\ncard Bo 4\nreveal")
    # A busy machine may send two keys far apart.
    app.ask("setattr(__import__('importlib').import_module('ui.window.double_enter'), '_TOO_SOON_MS', 5000)")
    app.click("row('Rot')")
    xserver.key("F2")
    app.wait_for("window.focusWidget().inherits('QLineEdit')")
    xserver.key("x", "Return", "Return")
    app.wait_for("state()['combatants'][2]['name'] == 'x'")
    xserver.key("F6")
    app.wait_for("window.projector.show.curtain")
    assert app.ask("field('x', 'hp')") == 30
    xserver.key("Return", "Return")
    app.wait_for("any('also played \"Bo attacks x for 4' in each for each in window.context.notices.messages())")
    app.click("button('Take it back')")
    app.wait_for("field('x', 'hp') == 27")
    app.quit()


def test_the_key_for_damage_works_straight_after_a_die(launch, xserver):
    """Only on a real X11 screen is Ctrl+D an editing key."""
    app = launch("qags", "team Us players\nadd Ann team=Us\nadd Rat team=Foes\npair Ann Rat")
    app.click("row('Ann')")
    xserver.key("8")
    app.wait_for("window.workspace.panel.board.left.die.hasFocus()")
    xserver.key("ctrl+d")
    app.wait_for("window.context.session.pick_taker is not None")
    assert app.ask("window.workspace.panel.board.left.die.text()") == "8"
    xserver.key("Escape", "Escape")
    app.wait_for("not window.context.session.what_is_half_typed()")
    app.quit()
