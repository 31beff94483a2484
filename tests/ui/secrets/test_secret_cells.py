"""An order or a Zone can be secret from the moment that it is typed, in every box that takes one."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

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


def box_in_the_grid(gm, name):
    gm.key("F4")
    table = gm.workspace.grid.pane.table
    table.go_to([who(gm.session.engine, name)], [field.name for field in table.cells.columns].index("order"))
    gm.key("F2")
    return table.box


def box_on_the_sheet(gm, name):
    gm.session.select([who(gm.session.engine, name)])
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    box = sheet.editors["order"].entry
    gm.click(box)
    return box


every_box = pytest.mark.parametrize("open_box", [open_order, box_in_the_grid, box_on_the_sheet])
ORDERED = 'add Ada card=K\nadd Cleo card=9\ncombat Ada Cleo now\norder "Rob the bank"'


@every_box
@pytest.mark.parametrize("text", ["", "Rob the inn"])
def test_an_order_that_is_switched_to_secret_leaves_the_duel_on_the_screen(gm, open_box, text):
    box = open_box(gm.start("highcard", ORDERED), "Cleo")
    gm.click(box.secret)
    box.selectAll()
    gm.type(text)
    gm.key("Enter")
    gm.check(f'Cleo order="{text or "Rob the bank"}"')
    assert "Rob the" not in seen(gm)


@every_box
def test_an_order_that_is_switched_to_public_is_shown(gm, open_box):
    gm.click(open_box(gm.start("highcard", 'add Cleo\nset Cleo order="Rob the bank" secret'), "Cleo").secret)
    gm.key("Enter")
    assert "Rob the bank" in seen(gm)


@every_box
def test_an_order_that_nearly_spells_a_true_name_is_held_back(gm, open_box):
    open_box(gm.start("highcard", "add Cleo\nadd Dracula alias=Guest"), "Cleo")
    gm.type("Obey Dracla")
    gm.key("Enter")
    gm.check('Cleo order="Obey Dracla"')
    assert "Obey" not in seen(gm)


def test_the_switch_on_the_sheet_counts_at_once_for_a_saved_order(gm):
    box = box_on_the_sheet(gm.start("highcard", ORDERED), "Cleo")
    gm.panel.setFocus()
    gm.click(box.secret)
    assert "Rob the" not in seen(gm)
    assert not box.hasFocus()


def test_a_reworded_order_leaves_no_trace_of_its_first_words(gm):
    gm.start("highcard", ORDERED).line('set Cleo order="Rob the inn"')
    assert "Rob the inn" in seen(gm) and "bank" not in seen(gm)


SUPPORTED = 'add Ada card=K\nadd Cleo card=9\nadd Cook\ncombat Ada Cleo opponents=Cook now\norder "Rob the bank"'


@every_box
@pytest.mark.parametrize("name", ["Cleo", "Cook"])
def test_the_switch_hides_an_order_for_the_whole_side_that_it_binds(gm, open_box, name):
    gm.click(open_box(gm.start("highcard", SUPPORTED), name).secret)
    gm.key("Enter")
    gm.line("clear-fight")
    assert "Rob the" not in seen(gm)


@pytest.mark.parametrize(("name", "orders"), [("Cleo", ["Sing", "Sing", "Sing"]), ("Cook", ["Rob", "Sing", "Rob"])])
def test_the_main_losers_new_words_are_the_whole_sides(gm, name, orders):
    open_order(gm.start("highcard", SUPPORTED), name)
    gm.type("Sing")
    gm.key("Enter")
    scene = gm.session.scene
    assert [text.split()[0] for text in (scene.sheet(2).order, scene.sheet(3).order, scene.table.order)] == orders


def test_a_tick_in_the_sheets_empty_box_waits_for_its_text(gm):
    box = box_on_the_sheet(gm.start("highcard", "add Cleo\nadd Ada"), "Cleo")
    gm.click(box.secret)
    gm.line("set Cleo card=3")
    gm.click(box)
    gm.type("Cut the radio")
    gm.key("Enter")
    gm.check('Cleo order="Cut the radio"')
    assert "radio" not in seen(gm)


@pytest.mark.parametrize(("zone", "is_shown"), [("Yard", True), ("Vault", False)])
def test_whoever_leaves_a_secret_zone_is_seen_only_in_a_public_one(gm, zone, is_shown):
    gm.start("sporebound", "add Ann\nzone Yard\nzone Crypt Ann secret").session.select([1])
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    sheet.grid.reveal(sheet.editors["zone"])
    gm.click(box := sheet.editors["zone"].entry)
    gm.type(zone)
    assert box.secret.isChecked() != is_shown
    gm.key("Enter")
    assert (zone in seen(gm)) == is_shown


def test_the_roster_says_which_order_players_still_see(gm):
    gm.start("highcard", f"{ORDERED}\ncombat Ada Cleo now\norder Sing secret")
    row = gm.roster.roster.row(gm.roster.roster.node(gm.index("Cleo")))
    assert "Players still see the order “Rob the bank”" in row.described()


def test_orders_that_are_cleared_are_no_longer_mixed_on_the_sheet(gm):
    box = box_on_the_sheet(gm.start("highcard", "add Cleo order=Sing\nadd Ada"), "Cleo")
    gm.session.select([1, 2])
    assert box.placeholderText() == "Mixed"
    gm.line("clear-orders")
    assert box.placeholderText() == "e.g. Give up your seat"


@every_box
@pytest.mark.parametrize("was_secret", [False, True])
def test_the_switch_has_a_key(gm, open_box, was_secret):
    box = open_box(gm.start("highcard", 'add Cleo\nset Cleo order="Rob the bank"' + " secret" * was_secret), "Cleo")
    gm.key("Alt+S")
    assert box.secret.isChecked()
    gm.key(*["Alt+S"] * was_secret)
    assert box.hasFocus() and box.accessibleDescription().startswith("Public" if was_secret else "Secret")
    gm.key("Enter")
    gm.check('Cleo order="Rob the bank"')
    assert ("Rob the bank" in seen(gm)) == was_secret


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("qags", 'set Rot team="Vault (secret)"'),
        ("sporebound", 'interact Rot move="Vault (secret)" force'),
        ("d20", 'area Rot Ann save=dex dc=30 effect="Vault (secret)"'),
    ],
)
@pytest.mark.parametrize("is_marked", [True, False])
def test_a_text_that_keeps_its_mark_is_secret_too(gm, rules, line, is_marked):
    gm.start(rules, "add Ann team=Heroes\nadd Rot team=Foes").line(line if is_marked else line.replace(" (secret)", ""))
    assert ("Vault" in seen(gm)) != is_marked


def test_the_switch_leaves_room_for_the_text_in_a_cell_at_the_edge_of_the_grid(gm):
    gm.start("sporebound", "add Ann").key("F4")
    table = gm.workspace.grid.pane.table
    table.go_to([who(gm.session.engine, "Ann")], [field.name for field in table.cells.columns].index("zone"))
    gm.type("The flooded cellar")
    box = table.box
    assert box.width() - box.textMargins().right() > box.fontMetrics().horizontalAdvance("The flooded cellar")
    assert table.viewport().rect().contains(box.geometry())


def the_sheets_condition(gm):
    gm.click_row("Ann")
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    gm.click(sheet.conditions.text)


def the_condition_form(gm):
    gm.click_row("Ann")
    gm.key("Ctrl+T")


def the_cards_condition(gm):
    gm.click(gm.panel.heading.card.chips.buttons[-1])


@pytest.mark.parametrize("is_pressed", [True, False])
@pytest.mark.parametrize(
    ("rules", "script", "open_box"),
    [
        ("sporebound", "", the_sheets_condition),
        ("sporebound", "", the_condition_form),
        ("sporebound", "", the_cards_condition),
        ("sporebound", "zone Yard Bob\nzone Yard Ann", lambda gm: gm.click(gm.panel.zones.boxes["Yard"].button)),
        ("sporebound", "", lambda gm: gm.panel.open_plain("New Zone").editors["who"].set_value((1,))),
        ("highcard", "set Ann card=K\nset Bob card=2\ncombat Ann Bob now", lambda gm: gm.click(gm.panel.order)),
        ("qags", "", lambda gm: gm.key("Ins")),
    ],
)
def test_the_key_keeps_a_text_secret_wherever_it_is_typed(gm, rules, script, open_box, is_pressed):
    open_box(gm.start(rules, f"add Ann\nadd Bob\n{script}"))
    gm.settle()
    gm.type("Doomed")
    gm.key(*["Alt+S"] * is_pressed, "Enter")
    assert "'Doomed'" in repr(gm.session.fight.encounter)
    assert ("Doomed" in seen(gm)) != is_pressed


@pytest.mark.parametrize(("text", "typed"), [("s", ""), ("ß", "ß")])
def test_the_key_types_no_stray_letter_into_a_box_without_the_switch(gm, text, typed):
    box = gm.start("qags", "add Ann").window.command_bar.entry
    QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_S, Qt.KeyboardModifier.AltModifier, text))
    assert box.text() == typed


def test_the_sheets_mark_does_not_show_the_words_that_are_being_typed(gm):
    box = box_on_the_sheet(gm.start("highcard", ORDERED), "Cleo")
    gm.type("Stab the Captain")
    gm.click(gm.button("Public", gm.workspace.side))
    assert "Stab" not in seen(gm) and "Rob" not in seen(gm)
    box.setFocus()
    gm.key("Enter")
    gm.check('Cleo order="Stab the Captain"')
    assert "Stab" not in seen(gm)


@every_box
def test_an_order_that_is_switched_to_public_is_shown_under_its_duel(gm, open_box):
    gm.click(open_box(gm.start("highcard", f"{ORDERED} secret"), "Cleo").secret)
    gm.key("Enter")
    assert player_view(gm.session.fight).stage.saying == "Rob the bank"
