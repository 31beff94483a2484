"""Zones in the panel: their menus, and keeping a secret one secret."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests import sporebound
from tests.playing import who
from tests.ui.panels.menus import choose
from tracker.commands.roster import Set
from tracker.games.sporebound.state import zones
from tracker.games.sporebound.surroundings import PutInZone, is_secret_zone
from tracker.players.view import player_view
from ui.panels.sporebound.choice import OpenInteract

CAST = (
    "team Colony players; add Ann team=Colony; add Bob team=Colony; add Rot team=Blight; add Mold team=Blight; "
    "zone Crypt secret; zone Yard Ann,Bob,Mold; zone Loft Rot"
)
ANNS_TURN = f"{CAST}; round Ann=2 Bob=5 Rot=9 Mold=10"


def start(gm, script):
    return gm.open(sporebound.play(script).fight)


def seen(gm):
    return repr(player_view(gm.session.fight))


def rename_and_choose(gm, entry):
    gm.click(gm.panel.zones.boxes["Yard"].button)
    QApplication.activePopupWidget().findChild(QLineEdit).setText("Cave")
    choose(gm, entry)


def test_a_hazard_that_is_chosen_below_a_new_name_is_that_zones(gm):
    rename_and_choose(start(gm, CAST), "Hazard 3")
    assert {zone.name: zone.hazard for zone in zones(gm.session.scene)} == {"Crypt": 0, "Cave": 3, "Loft": 0}


def test_a_zone_is_renamed_and_made_secret_in_one_menu(gm):
    rename_and_choose(start(gm, CAST), "Keep")
    gm.check("Ann zone=Cave")
    assert "Cave" not in seen(gm) and gm.refusal is None


def test_a_secret_zone_is_marked_and_is_not_suggested_to_a_player(gm):
    start(gm, ANNS_TURN).key("I")
    assert gm.button("Go to Crypt (secret)", gm.panel)
    gm.key("Enter")
    gm.check("Ann zone=Loft")


@pytest.mark.parametrize("fallen", ["", '; add "Goon 1" zone=Yard hp=0'])
def test_interacts_keys_stay_when_someone_falls(gm, fallen):
    start(gm, CAST + fallen + ANNS_TURN.removeprefix(CAST)).key("I")
    keys = {each.label: each.key for each in gm.panel.prompt.options}
    assert ("Carry Goon 1" in keys) == bool(fallen)
    assert [keys[label] for label in ("Go to Crypt (secret)", "Go to Loft", "Test…")] == ["1", "2", "0"]


def misspell_the_crypt(gm):
    start(gm, ANNS_TURN).panel.go(OpenInteract(False))
    box = gm.panel.pages.form.zone
    gm.click(box)
    gm.type("Cyrpt")
    gm.key("Enter")
    return box


@pytest.mark.parametrize(("again", "zone"), [("", "Crypt"), ("Cyrpt", "Cyrpt")])
def test_a_misspelt_secret_zone_is_asked_about_before_anyone_moves(gm, again, zone):
    misspell_the_crypt(gm)
    gm.check("Ann zone=Yard")
    gm.type(again)
    gm.key("Enter")
    gm.check(f"Ann zone={zone}")
    assert zone not in seen(gm)


def test_a_slip_that_is_mended_into_a_secret_zone_leaves_the_screen(gm):
    start(gm, f"{ANNS_TURN}; interact Ann move=Cyrpt")
    assert "Cyrpt" in seen(gm)
    gm.line("rename-zone Cyrpt Crypt")
    assert "Cyrpt" not in seen(gm) and "Crypt" not in seen(gm)


@pytest.mark.parametrize(("typed", "is_shown"), [("Celar 1", False), ("Cellar 2", True)])
def test_a_near_miss_of_a_secret_zone_is_secret_in_the_grid(gm, typed, is_shown):
    start(gm, f'{CAST}; zone "Cellar 1" secret').key("F4")
    gm.workspace.grid.pane.cells.enter_cells({(who(gm.session.engine, "Ann"), "zone"): typed})
    assert (typed in seen(gm)) == is_shown


def test_a_germ_is_aimed_at_someone_in_the_same_zone_first(gm):
    start(gm, f'{CAST}; set Ann germs="Spines (Hearts, attack)"; round Ann=2H Bob=5 Rot=9 Mold=10').key("G")
    assert gm.panel.targets == (who(gm.session.engine, "Mold"),)


@pytest.mark.parametrize(
    "line", ['zone "Vault (secret)" Ann', 'rename-zone Yard "Vault (secret)"', 'hazard 2 zone="Vault [hidden]"']
)
def test_a_zone_that_is_named_with_the_mark_is_secret(gm, line):
    start(gm, CAST).line(line)
    gm.line("zone Vault Ann")
    assert [zone.name for zone in zones(gm.session.scene) if "Vault" in zone.name] == ["Vault"]
    assert "Vault" not in seen(gm)


def test_the_mark_in_a_zones_menu_makes_it_secret(gm):
    start(gm, CAST).click(gm.panel.zones.boxes["Yard"].button)
    QApplication.activePopupWidget().findChild(QLineEdit).setText("Cave (secret)")
    choose(gm, "Hazard 3")
    assert {zone.name: zone.hazard for zone in zones(gm.session.scene)} == {"Crypt": 0, "Cave": 3, "Loft": 0}
    assert "Cave" not in seen(gm)


def test_the_mark_in_interacts_form_makes_the_new_zone_secret(gm):
    start(gm, ANNS_TURN).key("I", "0")
    form = gm.panel.pages.form
    form.test.setChecked(False)
    form.zone.setText("Vault (secret)")
    gm.key("Enter")
    gm.check("Ann zone=Vault")
    assert "Vault" not in seen(gm)


def test_a_zone_that_really_has_the_mark_in_its_name_stays_one_zone(gm):
    start(gm, f'{CAST}; zone "Vault (secret)"').line('zone "Vault (secret)" Ann')
    gm.check('Ann zone="Vault (secret)"')
    assert gm.panel.zones.boxes["Vault (secret)"].button.text() == "Vault (secret) · 1"


def test_a_germs_targets_say_who_is_in_another_zone(gm):
    start(gm, f"{CAST}; learn Ann Spit suit=H effect=attack; round Ann=2H Bob=5 Rot=9 Mold=10").key("G")
    assert [each.label for each in gm.panel.prompt.options] == ["Rot (in Loft)", "Mold"]


@pytest.mark.parametrize("name", ["Lurker", "Husk"])
def test_a_typed_letter_spells_a_name_and_not_the_remark_after_it(gm, name):
    script = f"{CAST}; set Rot hidden; add {name} team=Blight zone=Yard; learn Ann Spit suit=H effect=attack"
    start(gm, f"{script}; round Ann=2H Bob=5 Rot=9 Mold=10 {name}=9").key("G", name[0])
    assert gm.panel.prompt.chosen == [who(gm.session.engine, name)]


def test_the_card_beside_put_where_is_that_of_whoever_is_put(gm):
    start(gm, ANNS_TURN).click_row("Mold")
    gm.key("Z")
    assert gm.panel.heading.label.text() == "Put Mold where?" and gm.button("Crypt (secret)", gm.panel)
    assert gm.panel.heading.card.who == who(gm.session.engine, "Mold")
    gm.line("remove Mold")
    assert gm.panel.prompt is None


def test_a_zone_that_is_respelt_gets_the_keyboard(gm):
    start(gm, ANNS_TURN).key("I", "0")
    form = gm.panel.pages.form
    form.zone.setText("Cript")
    gm.click(form.against)
    gm.key("Enter")
    assert form.zone.hasFocus() and form.zone.selectedText() == "Crypt"


def test_a_zone_that_is_renamed_and_kept_secret_at_once_is_one_step(gm):
    start(gm, CAST).click(gm.panel.zones.boxes["Yard"].button)
    menu = QApplication.activePopupWidget()
    menu.findChild(QLineEdit).setText("Cave")
    keep = next(each for each in menu.actions() if each.text().startswith("Keep"))
    menu.setActiveAction(keep)
    gm.click(menu, menu.actionGeometry(keep).center())
    gm.check("Ann zone=Cave")
    gm.key("Ctrl+Z")
    gm.check("Ann zone=Yard")


@pytest.mark.parametrize(("typed", "is_seen"), [("Tunnel", False), ("Yard", True)])
def test_a_move_from_a_secret_zone_to_a_new_one_is_secret(gm, typed, is_seen):
    start(gm, f"{CAST}; zone Crypt Rot; round Rot=2 Ann=4 Bob=5 Mold=10").key("I", "0")
    form = gm.panel.pages.form
    form.test.setChecked(False)
    gm.click(form.zone)
    gm.type(typed)
    gm.key("Enter")
    gm.check(f"Rot zone={typed}")
    assert (typed in seen(gm)) == is_seen


def test_the_buttons_that_lead_to_secret_zones_keep_their_names(gm):
    start(gm, f"{CAST}; zone Ossuary secret; zone Sewer secret; round Ann=2 Bob=5 Rot=9 Mold=10").key("I")
    button = gm.button("Go to Ossuary (secret)", gm.panel)
    assert button.width() >= button.fontMetrics().horizontalAdvance(button.text()) + 30


def test_ctrl_and_a_click_add_to_the_suggested_target_of_a_germ(gm):
    start(gm, f"{CAST}; learn Ann Spit suit=H effect=attack; round Ann=2H Bob=5 Rot=9 Mold=10").key("G")
    QTest.mouseClick(
        gm.button("Rot (in Loft)", gm.panel), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
    )
    assert set(map(gm.session.scene.name, gm.panel.prompt.chosen)) == {"Rot", "Mold"}


@pytest.mark.parametrize("make", [lambda name: PutInZone(name, (1,)), lambda name: Set((1,), {"zone": name})])
@pytest.mark.parametrize(
    ("name", "is_seen"), [("The crypt", False), ("Ambush", False), ("Cyrpt", False), ("Cryptic hall", True)]
)
def test_a_new_zone_that_hints_at_a_secret_one_is_held_back(gm, make, name, is_seen):
    start(gm, f'{CAST}; zone "Ambush pit" secret').session.do(make(name))
    gm.check(f'Ann zone="{name}"')
    assert (name in seen(gm)) == is_seen


def test_the_switch_in_a_zones_menu_is_no_renaming(gm):
    start(gm, CAST).click(gm.panel.zones.boxes["Yard"].button)
    gm.key("Alt+S", "Enter")
    assert gm.session.fight.history.to_undo.title == "Make Yard secret" and "Yard" not in seen(gm)


def describe(gm, text):
    start(gm, ANNS_TURN).key("I", "0")
    form = gm.panel.pages.form
    form.test.setChecked(False)
    form.text.setText(text)
    gm.key("Enter")
    return form


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("go to Lotf", "Loft"),
        ("Runs into the loft and hides", "Loft"),
        ("tries to get to the cript", "Crypt"),
        ("climbs to the old loft", "Loft"),
    ],
)
def test_a_description_that_leads_to_a_zone_offers_the_move(gm, text, zone):
    assert describe(gm, text).zone.text() == zone
    gm.check("Ann zone=Yard")
    gm.key("Enter")
    gm.check(f"Ann zone={zone}")
    assert "Crypt" not in seen(gm)


def test_the_offered_move_can_be_rubbed_out(gm):
    describe(gm, "shouts to the loft")
    gm.key("Backspace", "Enter")
    gm.check("Ann zone=Yard")
    assert gm.panel.pages.form is None


@pytest.mark.parametrize("text", ["tries to force the door", "goes to the Yard"])
def test_any_other_description_is_declared_at_once(gm, text):
    describe(gm, text)
    assert gm.panel.pages.form is None


def test_the_end_of_a_zones_name_is_enough_for_the_offer(gm):
    start(gm, f"{CAST}; zone Graveyard Rot; zone Loft Ann; rename-zone Yard Hall; round Ann=2 Bob=5 Rot=9 Mold=10")
    gm.key("I", "0")
    gm.panel.pages.form.text.setText("jumps down into the yard")
    gm.key("Enter")
    assert gm.panel.pages.form.zone.text() == "Graveyard"


@pytest.mark.parametrize("typed", ["the crypt", "crypt stairs", "down into the crypt", "Cript"])
@pytest.mark.parametrize("insists", [False, True])
def test_a_move_that_hints_at_a_secret_zone_is_not_shown(gm, typed, insists):
    start(gm, ANNS_TURN).key("I", "0")
    form = gm.panel.pages.form
    form.test.setChecked(False)
    gm.click(form.zone)
    gm.type(typed)
    gm.key("Enter")
    assert (form.zone.text(), form.zone.secret.isChecked()) == ("Crypt", True)
    gm.type(typed * insists)
    gm.key("Enter")
    assert gm.session.scene.sheet(who(gm.session.engine, "Ann")).zone == (typed if insists else "Crypt")
    assert "crypt" not in seen(gm).lower() and "Cript" not in seen(gm)


def test_a_line_that_moves_to_the_zone_with_an_article_makes_no_new_one(gm):
    start(gm, ANNS_TURN).line('interact Ann move="the crypt"')
    gm.check("Ann zone=Crypt")


@pytest.mark.parametrize(
    "line",
    ["zone {} Ann", "set Ann zone={}", "rename-zone Loft {}", "add Zed zone={} team=Colony", "hazard 2 zone={}"],
)
@pytest.mark.parametrize(("zone", "is_secret"), [("Cyrpt", True), ('"Crypt stairs"', True), ("Cellar", False)])
def test_a_line_keeps_a_new_zone_that_hints_at_a_secret_one(gm, line, zone, is_secret):
    start(gm, ANNS_TURN).line(line.format(zone))
    assert is_secret_zone(gm.session.scene, zone.strip('"')) == is_secret
    assert "rpt" not in seen(gm) and "Crypt" not in seen(gm)


def test_the_public_flag_shows_a_zone_that_hints_at_a_secret_one(gm):
    start(gm, ANNS_TURN).line('zone "Crypt stairs" Ann public')
    assert "Crypt stairs" in seen(gm)


def test_a_line_that_moves_to_a_slip_of_a_secret_zone_is_refused(gm):
    start(gm, ANNS_TURN).line("interact Ann move=Cyrpt")
    gm.check("Ann zone=Yard")
    assert "Cyrpt" not in seen(gm)
    assert 'the secret "Crypt"' in gm.session.attempt("interact Ann move=Cyrpt").message


def test_a_retyped_slip_of_a_secret_zone_is_shown_once_it_is_unticked(gm):
    box = misspell_the_crypt(gm)
    gm.type("Cyrpt")
    gm.click(box.secret)
    gm.panel.pages.form.submit()
    assert "Cyrpt" in seen(gm)


@pytest.mark.parametrize(
    ("line", "is_secret"),
    [
        ("zone Ossuary Ann", True),
        ("zone Ossuary Bob,Ann", True),
        ("zone Ossuary Ann public", False),
        ("zone Ossuary Bob", False),
    ],
)
def test_a_line_keeps_a_new_zone_that_someone_enters_from_a_secret_one(gm, line, is_secret):
    start(gm, f"{CAST}; zone Crypt Ann").line(line)
    assert ("Ossuary" not in seen(gm), is_secret_zone(gm.session.scene, "Ossuary")) == (is_secret, is_secret)


def test_a_line_asks_for_a_new_zone_before_a_move_there_from_a_secret_one(gm):
    start(gm, f"{CAST}; zone Crypt Ann; round Ann=2 Bob=5 Rot=9 Mold=10")
    assert "zone Ossuary secret" in gm.session.attempt("interact Ann move=Ossuary").message
    gm.line("zone Ossuary secret")
    gm.line("interact Ann move=Ossuary")
    gm.check("Ann zone=Ossuary")
    assert "Ossuary" not in seen(gm)


@pytest.mark.parametrize("line", ["zone Loft Ann", "interact Ann move=Loft"])
def test_a_public_zone_stays_public_when_someone_enters_from_a_secret_one(gm, line):
    start(gm, f"{CAST}; zone Crypt Ann; round Ann=2 Bob=5 Rot=9 Mold=10").line(line)
    gm.check("Ann zone=Loft")
    assert not is_secret_zone(gm.session.scene, "Loft")
