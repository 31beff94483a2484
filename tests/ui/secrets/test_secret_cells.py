"""An order or a Zone can be secret from the moment that it is typed, in every box that takes one."""

import pytest

from tests.playing import who
from tracker.commands.enlist import Enlist, Recruit
from tracker.model.records import MAX_TEXT
from tracker.players.view import player_view
from ui.roster.grid.rows import BlankRow

TOO_LONG = "x" * (MAX_TEXT + 1)


def seen(gm):
    return repr(player_view(gm.session.fight))


def open_order(gm, name):
    gm.double_click_row(name, 2)
    return gm.roster.indexWidget(gm.index(name, 2))


def test_the_switch_in_an_order_cell_keeps_a_new_order_from_the_players(gm):
    box = open_order(gm.start("highcard", "add Ann\nadd Bob"), "Ann")
    gm.type("Burn the will")
    gm.click(box.secret)
    assert box.hasFocus() and "Burn" not in seen(gm)
    gm.key("Enter")
    gm.check('Ann order="Burn the will"')
    assert "Burn" not in seen(gm)


def test_an_order_is_public_while_the_switch_is_off(gm):
    open_order(gm.start("highcard", "add Ann\nadd Bob"), "Ann")
    gm.type("Burn the will")
    gm.key("Enter")
    assert "Burn the will" in seen(gm)


@pytest.mark.parametrize("was_secret", [False, True])
def test_the_switch_alone_changes_who_reads_an_order(gm, was_secret):
    gm.start("highcard", 'add Ann\nset Ann order="Burn the will"' + " secret" * was_secret)
    box = open_order(gm, "Ann")
    assert box.secret.isChecked() == was_secret
    gm.click(box.secret)
    gm.key("Enter")
    gm.check('Ann order="Burn the will"')
    assert ("Burn" in seen(gm)) == was_secret


def test_the_switch_stays_on_when_the_order_is_refused(gm):
    box = open_order(gm.start("highcard", "add Ann"), "Ann")
    box.insert(TOO_LONG)
    gm.click(box.secret)
    gm.key("Enter")
    box = gm.roster.indexWidget(gm.index("Ann", 2))
    assert gm.refusal and box.text() == TOO_LONG and box.secret.isChecked()


def in_the_grid(row):
    def enter(gm, field, text):
        gm.key("F4")
        cells = gm.workspace.grid.pane.cells
        if row == "old":
            cells.enter_cells({(who(gm.session.engine, "Ann"), field): text})
            return
        blank = next(each for each in cells.rows if isinstance(each, BlankRow))
        others = {(who(gm.session.engine, "Ann"), "notes"): "Tired"} if row == "pasted" else {}
        cells.enter_cells({(blank, "name"): "Cy", (blank, field): text} | others)

    return enter


WAYS = {
    "set": lambda gm, field, text: gm.line(f'set Ann {field}="{text}"'),
    "add": lambda gm, field, text: gm.line(f'add Cy count=2 {field}="{text}"'),
    "import": lambda gm, field, text: gm.session.do(Enlist((Recruit({"name": "Cy", field: text}),), "Import")),
    **{row: in_the_grid(row) for row in ("old", "new", "pasted")},
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("rules", "field"), [("highcard", "order"), ("sporebound", "zone")])
@pytest.mark.parametrize("mark", [" (secret)", "[Hidden]", ""])
def test_a_text_that_ends_in_the_mark_is_secret(gm, way, rules, field, mark):
    WAYS[way](gm.start(rules, "add Ann"), field, f"Crypt{mark}")
    assert "Crypt" in [getattr(each.sheet, field) for each in gm.session.scene]
    assert ("Crypt" in seen(gm)) == (not mark)


def test_notes_keep_the_mark_as_words(gm):
    gm.start("highcard", "add Ann").line('set Ann notes="A spy (secret)"')
    gm.check('Ann notes="A spy (secret)"')
