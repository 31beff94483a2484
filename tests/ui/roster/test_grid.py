from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests import playing
from tracker.library.file import own_presets, starters
from tracker.ruleset.registry import rule_sets
from ui.forms.number_prompt import NumberPrompt
from ui.library.drag import to_mime
from ui.roster.grid.clipboard import is_for_import
from ui.roster.grid.delegate import offer_box, tick_box
from ui.roster.grid.plan import Plan
from ui.roster.grid.rows import BlankRow
from ui.roster.grid.sticky_names import StickyNames

HEROES = [
    ("Ada Flint", "13", "12", "11", "Pirate 14", "Cutlass +3"),
    ("Brick", "16", "8", "10", "Bouncer 13", "Crowbar +2"),
    ("Cleo", "11", "14", "13", "Spy 13", "small pointy"),
    ("Echo", "12", "11", "15", "Ninja 15", "broadsword"),
    ("Doc Voss", "10", "16", "12", "Surgeon 14", "Scalpel +1"),
]
FOES = [
    ("6 Goon", "8", "7", "9", "Thug 10", "Knife +1"),
    ("Baron", "18", "12", "14", "Duelist 19", "Chainsaw +6"),
    ("Torch", "12", "10", "10", "Arsonist 13", "big fire"),
]
CAST = "team Players players=yes\nadd Ann team=Players\nadd Rat count=3 team=Foes body=8"


def type_row(gm, *cells, end="Enter"):
    """Each name or number is one gesture, and so is the key after it."""
    for place, text in enumerate(cells, 1):
        before = gm.gestures
        gm.type(text)
        gm.gestures = before + bool(text)
        gm.key("Tab" if place < len(cells) else end)


def new(gm, title="QAGS"):
    gm.launch().click(gm.button(f"New {title} encounter"))
    return gm.workspace.grid.pane


def opened(gm, script=CAST, rules="qags"):
    gm.start(rules, script).key("F4")
    return gm.workspace.grid.pane


def index_of(gm, name, field):
    row = next(each.id for each in gm.session.scene if each.name == name) if isinstance(name, str) else name
    return gm.workspace.grid.pane.cells.index_of((row, field))


def click(gm, name, field, part=lambda box: box):
    table, index = gm.workspace.grid.pane.table, index_of(gm, name, field)
    table.scrollTo(index)
    table.setFocus()
    point = part(table.visualRect(index)).center()
    gm.click(table.viewport(), point.toPoint() if hasattr(point, "toPoint") else point)


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.key("Ctrl+V")


def test_five_heroes_against_eight_take_at_most_100_gestures(gm):
    new(gm)
    for hero in HEROES:
        type_row(gm, *hero)
    gm.key("Down")
    for foe in FOES:
        type_row(gm, *foe, end="F8" if foe is FOES[-1] else "Enter")
    gm.key("F4")
    assert gm.gestures <= 100
    assert gm.panel.isVisible()
    goons = ["Goon", *(f"Goon {n}" for n in range(1, 7))]
    assert gm.rows() == [["Players", *(hero[0] for hero in HEROES)], ["Foes", goons, "Baron", "Torch"]]
    gm.check('"Ada Flint" body=13 brain=12 nerve=11 hp=13 melee=Pirate melee_weapon=Cutlass:3 important=yes')
    gm.check("Brick melee=Body")
    gm.check('"Goon 6" body=8 brain=7 nerve=9 max_hp=8 melee=Thug melee_weapon=Knife:1 important=no')
    gm.check("Torch melee=Arsonist melee_weapon=big+fire")


def test_a_new_heros_death_save_is_asked_for(gm):
    pane = new(gm)
    assert all(word in pane.about.text() for word in ("paste", "import", "library"))
    type_row(gm, "Ann")
    gm.line("add Bo team=players")
    gm.line("add Cy team=Players important=no")
    gm.check("Bo important=yes")
    gm.check("Cy important=no")
    gm.line("damage Ann 11")
    gm.check("pending yes")
    assert gm.workspace.question.isVisible()


@pytest.mark.parametrize("rules", rule_sets(), ids=lambda rules: rules.id)
def test_every_games_grid_accepts_what_it_prints_and_its_examples(gm, rules):
    pane = new(gm, rules.title)
    type_row(gm, "Ann")
    for field in pane.cells.columns:
        if field.about.example:
            assert pane.cells.setData(index_of(gm, "Ann", field.name), field.about.example), field.name
    gm.key("Up", "Shift+End", "Ctrl+C", "Down", "Home", "Right")
    paste(gm, QGuiApplication.clipboard().text().replace("Ann", "Bo"))
    names = [field.name for field in pane.cells.columns if field.name != "name"]
    ann, bo = ([index_of(gm, who, name).data() for name in names] for who in ("Ann", "Bo"))
    assert (bo, pane.cells.unsaved) == (ann, {})


def test_fill_down_and_paste_are_one_step_each(gm):
    pane = opened(gm, CAST + '\nset "Rat 1" brain=3 words=Biter:9')
    click(gm, "Rat 1", "brain")
    gm.key("Shift+Down", "Shift+Down", "Shift+Right", "Shift+Right", "Ctrl+D")
    assert [each.sheet.words for each in gm.session.scene] == [{}, *[{"Biter": 9}] * 3]
    gm.key("Ctrl+Z")
    gm.check('"Rat 3" brain=11')
    before = gm.session.fight.encounter
    click(gm, "Rat 3", "name")
    paste(gm, 'King Rat\t15\r\n2 Bat\t4.0\t\t\t"Flyer 12"\r\nOwl\tlots\t9\r\n')
    assert gm.rows()[1] == ["Foes", ["Rat", "Rat 1", "Rat 2", "King Rat"], ["Bat", "Bat 1", "Bat 2"], "Owl"]
    gm.check('"Bat 2" hp=4')
    gm.check("Owl brain=9")
    assert index_of(gm, "Owl", "body").data() == "lots"
    assert "Body of Owl" in pane.message.text()
    gm.key("Ctrl+Z")
    assert (gm.session.fight.encounter.combatants, pane.cells.unsaved) == (before.combatants, {})


def test_a_paste_that_cannot_fit_changes_nothing_and_one_with_a_header_is_an_import(gm):
    pane, before = opened(gm), gm.session.fight
    paste(gm, "Bat\nAnn")
    assert "already a combatant called Ann" in pane.message.text()
    paste(gm, "Bat\nOwl\nbat")
    assert 'Two of the new rows are called "bat"' in pane.message.text()
    paste(gm, "Bat" + "\t1" * 40)
    assert "room for only" in pane.message.text()
    assert gm.session.fight is before
    paste(gm, "Nerve\tName\n9\tBat")
    assert "Import" in QApplication.activeModalWidget().windowTitle()
    QApplication.activeModalWidget().reject()


def test_refused_text_stays_until_it_is_mended_or_taken_back(gm):
    pane = opened(gm)
    type_row(gm, "Bat", "lots", "9")
    gm.session.do("damage Ann 1")
    gm.key("F4")
    assert pane.isVisible()
    assert (pane.table.currentIndex().data(), "whole number" in pane.message.text()) == ("lots", True)
    gm.key("Esc", "F4")
    assert not pane.isVisible()
    gm.check("Bat body=11 brain=9")


def test_cells_typed_before_the_name_or_after_a_refused_one_are_kept(gm):
    opened(gm)
    type_row(gm, "Ann", "14")
    type_row(gm, "Bat")
    gm.check("Bat body=14 team=Foes")
    click(gm, BlankRow("Players"), "nerve")
    type_row(gm, "5")
    type_row(gm, "1 Boss")
    gm.check("Boss nerve=5 team=Players group=none")


def test_an_unknown_weapon_is_asked_about_once(gm):
    opened(gm)
    click(gm, "Ann", "melee_weapon")
    type_row(gm, "Katana")
    assert gm.window.findChild(NumberPrompt).number.accessibleName() == "What does Katana add to damage?"
    type_row(gm, "4")
    gm.check("Ann melee_weapon=Katana:4")
    assert own_presets("qags", "weapon")["Katana"] == "Katana:4"
    click(gm, "Rat 1", "melee_weapon")
    type_row(gm, "katana + fire")
    gm.check('"Rat 1" melee_weapon=Katana:4+fire')


@pytest.mark.parametrize(("answer", "weapon"), [("", "broadsword"), ("2", "braodsword:2")])
def test_a_misspelt_weapon_is_offered_its_spelling_and_is_not_kept(gm, answer, weapon):
    opened(gm)
    click(gm, "Ann", "melee_weapon")
    type_row(gm, "braodsword")
    gm.type(answer)
    gm.key("Enter")
    gm.check(f"Ann melee_weapon={weapon}")
    assert "braodsword" not in own_presets("qags", "weapon")


def test_ticks_offers_clearing_and_removing(gm):
    opened(gm, CAST + "\nset Ann words=Pirate:14 armor=2")
    click(gm, "Ann", "melee", lambda box: offer_box(box, "Pirate"))
    click(gm, "Ann", "hidden", tick_box)
    click(gm, "Ann", "armor")
    gm.key("Del")
    gm.check("Ann melee=Pirate hidden=yes armor=0")
    click(gm, "Ann", "name")
    gm.key("Del", "Ctrl+Backspace", "Esc")
    assert gm.rows()[0] == ["Players", "Ann"]
    gm.key("Ctrl+-")
    assert gm.rows()[0] == ["Players"]


def test_typing_follows_its_row_through_other_steps(gm, qtmodeltester):
    pane = opened(gm)
    qtmodeltester.check(pane.cells)
    click(gm, "Rat 2", "armor")
    gm.type("3")
    for line in ("add Bo team=Players", 'remove "Rat 1"', "team Foes place=1"):
        gm.session.do(line)
    gm.key("Enter")
    gm.check('"Rat 2" armor=3')
    gm.type("4")
    gm.session.do('remove "Rat 3"')
    assert not pane.table.box.isVisible()
    assert [each.sheet.armor for each in gm.session.scene] == [3, 0, 0]


def test_one_number_is_full_health_only_before_the_fight(gm):
    opened(gm)
    click(gm, "Ann", "hp")
    type_row(gm, "9")
    gm.check("Ann hp=9 max_hp=9")
    gm.session.do('melee Ann "Rat 1" rolls=20,20')
    click(gm, "Ann", "hp")
    type_row(gm, "4")
    gm.check("Ann hp=4 max_hp=9")


def test_a_real_keyboards_shift_does_not_end_the_typing(gm):
    opened(gm)
    gm.type("Émile ")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Shift)
    type_row(gm, "Voss")
    gm.check('"Émile Voss" team=Foes')


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
def test_no_run_of_keys_trips_the_grid(gm, rules):
    """An exception in any slot fails the test."""
    pane, random = opened(gm, "add Ann team=A\nadd Rat count=2 team=B", rules), Random(2)
    keys = "Tab Tab Enter Shift+Tab Up Down Left Right Shift+Up Shift+Right Home Ctrl+A Ctrl+D Ctrl+X Ctrl+Z Del Ctrl+-"
    keys = [*keys.split(), "F2", "F8", "Space", "Esc", "Backspace"]
    for _ in range(120):
        if not pane.isVisible():
            gm.session.attempt("undo")
            gm.key("F4")
        if (luck := random.random()) < 0.3:
            gm.type(random.choice(["0", "7", "2 B", "A", "x"]))
        elif luck < 0.36:
            paste(gm, random.choice(["Cy\t3\nDi\t0", "5", "\tB"]))
        else:
            gm.key(random.choice(keys))
        assert [row for row in pane.cells.rows if not isinstance(row, BlankRow)] == list(gm.session.scene.ids())
    assert pane.cells.was_edited


def test_the_grid_of_an_empty_encounter_is_whole_when_the_app_starts_on_it(gm):
    path = gm.start("qags").window.files.path
    pane = gm.launch(path).workspace.grid.pane
    assert pane.about.text().startswith("Type a name")
    assert not (pane.offer.isVisible() or pane.discard.isVisible())


def test_a_refused_cell_is_told_of_when_a_question_closes_the_grid(gm):
    pane = opened(gm)
    type_row(gm, "Bat", "lots")
    gm.session.do("melee Ann Bat")
    gm.settle()
    assert not pane.isVisible() and "Not saved: Body of Bat" in gm.window.context.notices.messages()[0]
    gm.click(gm.button("Back to the grid"))
    assert pane.isVisible() and "Not saved" in pane.message.text()


def test_newcomers_can_be_hidden_from_their_first_moment(gm):
    pane = opened(gm)
    gm.click(pane.hidden)
    type_row(gm, "Vampire")
    assert [each.hidden for each in gm.session.fight.history.to_undo.after.combatants] == [True]


def test_a_hidden_row_is_marked_beside_its_name(gm):
    pane = opened(gm)
    ann = gm.session.scene.ids()[0]
    name = pane.table.visualRect(pane.cells.index_of((ann, "name")))
    pictures = []
    for line in ("set Ann hidden", "set Ann hidden=no", "set Ann notes=Late"):
        gm.session.do(line)
        pictures.append(pane.table.viewport().grab(name).toImage())
    assert pictures[0] != pictures[1] == pictures[2]


def test_tab_does_not_leave_the_question_for_a_bonus(gm):
    opened(gm)
    click(gm, "Ann", "melee_weapon")
    type_row(gm, "Katana")
    prompt = gm.window.findChild(NumberPrompt)
    gm.key("Tab", "Tab", "Tab")
    assert prompt.number.hasFocus()


def test_a_click_on_a_name_that_is_kept_in_sight_goes_to_that_name(gm):
    gm.start("qags", CAST).act("grid")
    table = gm.window.findChild(StickyNames).parentWidget()
    names = table.findChild(StickyNames)
    gm.window.resize(900, 600)
    gm.settle()
    table.horizontalScrollBar().setValue(table.horizontalScrollBar().maximum())
    place = table.cells.rows.index(list(gm.session.scene)[2].id)
    gm.click(names, QPoint(20, table.viewport().y() + table.rowViewportPosition(place) + 8))
    gm.type("Boss")
    gm.key("Enter")
    assert [each.name for each in gm.session.scene] == ["Ann", "Rat 1", "Boss", "Rat 3"]


def test_enter_stays_on_a_refused_cell_for_its_correction(gm):
    opened(gm)
    click(gm, "Ann", "body")
    type_row(gm, "twelve")
    type_row(gm, "12")
    gm.check("Ann body=12")
    assert len(gm.session.scene) == 4


def test_an_alias_is_typed_in_the_grid(gm):
    opened(gm)
    click(gm, "Rat 2", "alias")
    type_row(gm, "Kitten")
    gm.check('"Rat 2" alias=Kitten')


def test_leaving_the_encounter_does_not_drop_a_refused_cell_unasked(gm):
    pane = opened(gm)
    type_row(gm, "Imp", "lots")
    assert not gm.window.files.close() and pane.why_unsaved() in gm.window.context.notices.messages()
    gm.click(gm.button("Leave it anyway"))
    assert gm.session is None


def test_players_see_a_new_foe_only_once_the_grid_is_left(gm):
    opened(gm)
    for action in ("player-screen", "phones"):
        gm.act(action)

    def shown():
        return repr(gm.window.projector.show.view) + repr(gm.window.phones.hosting.desk.views().view)

    click(gm, BlankRow("Foes"), "name")
    type_row(gm, "Traitor")
    assert "Traitor" in gm.session.scene.name(gm.session.scene.ids()[-1]) and "Traitor" not in shown()
    click(gm, "Traitor", "alias")
    gm.type("Mayor")
    assert "Traitor" not in shown()
    gm.key("F4")
    assert shown().count("'Mayor'") >= 2 and "Traitor" not in shown()


def test_beginning_a_d20_fight_leaves_the_grid(gm):
    opened(gm, "add Ann initiative=5\nadd Orc initiative=9", "d20")
    gm.click(gm.button("Begin the fight", gm.workspace.toolbar))
    assert gm.session.scene.table.round == 1 and not gm.workspace.grid.is_open


@pytest.mark.parametrize("way", ["library", "line", "in the place of one who was undone"])
def test_players_see_no_foe_who_joins_in_any_way_while_the_grid_is_open(gm, way):
    pane = opened(gm)
    gm.act("player-screen")
    entry = next(each for each in starters().entries if (each.rules, each.kind) == ("qags", "combatant"))
    if way == "library":
        gm.drop(to_mime(entry, 1), pane)
    else:
        if way != "line":
            gm.session.do("undo")
        gm.line(f'add "{entry.name}" team=Foes')
    gm.line("add Bo team=Players")
    show = gm.window.projector.show
    assert "'Bo'" in repr(show.view) and entry.name not in repr(show.view)
    gm.click(pane.done)
    assert entry.name in repr(show.view)


def test_select_all_on_a_refused_cell_selects_its_text_and_not_the_column(gm):
    opened(gm)
    click(gm, "Ann", "body")
    type_row(gm, "lots")
    click(gm, "Ann", "body")
    gm.key("Ctrl+A")
    type_row(gm, "14")
    gm.check("Ann body=14")
    gm.check('"Rat 1" body=8')


@pytest.mark.parametrize("key", ["Escape", "Ins", "Ctrl+F", "Ctrl+1", "Ctrl+2"])
def test_only_done_shows_new_foes_to_players_who_are_watching(gm, key):
    gm.start("qags", "team P players\nadd Ann team=P\nteam Foes").key("F5", "F4")
    gm.line("add Lich team=Foes")
    pane = gm.workspace.grid.pane
    pane.setFocus()
    gm.key(key)
    assert gm.session.withheld and "would see the new foes" in pane.message.text()
    gm.key("F4")
    assert not gm.session.withheld


def test_shift_tab_leaves_the_cells_for_the_box_that_hides_new_rows(gm):
    gm.start("qags", "add Ann").key("F4", "Shift+Tab", "Shift+Tab", "Space")
    assert gm.session.hides_newcomers
    gm.key("Tab")
    assert gm.window.focusWidget() is gm.workspace.grid.pane.table


def test_the_box_that_hides_new_rows_offers_to_hide_the_foes_just_typed(gm):
    gm.start("qags", "team P players\nadd Ann team=P\nadd Orc team=Foes").key("F4")
    gm.line("add Assassin team=Foes")
    gm.workspace.grid.pane.hidden.setChecked(True)
    assert not any(each.hidden for each in gm.session.scene)
    gm.key("Ctrl+B", "F4")
    assert [each.name for each in gm.session.scene if each.hidden] == ["Assassin"]


def test_the_offer_to_hide_names_only_those_whom_done_would_still_show(gm):
    gm.start("qags", "team P players\nadd Ann team=P\nteam Foes").key("F4")
    for name in ("Spy", "Imp"):
        gm.session.do(f"add {name} team=Foes")
    gm.workspace.grid.pane.hidden.setChecked(True)
    gm.session.do("set Spy hidden")
    assert gm.window.context.notices.messages() == ["The box is for rows to come. Done still shows Imp."]
    gm.session.do("remove Imp")
    assert not gm.window.context.notices.messages()


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_one_number_before_the_fight_keeps_the_maximum_of_someone_who_comes_hurt(rules):
    engine = playing.play(rules, "add Ann max_hp=14 hp=3\nadd Bob max_hp=14 hp=14")
    engine.do(Plan(engine.fight, [(1, {"hp": "7"}), (2, {"hp": "7"})]).command("HP"))
    assert [(each.sheet.hp, each.sheet.max_hp) for each in engine.fight.scene()] == [(7, 14), (7, 7)]


def test_a_form_of_the_fight_menu_does_not_open_behind_the_grid(gm):
    gm.start("sporebound", "add Ann").key("F4")
    gm.window.context.actions.trigger("sporebound-zone")
    gm.type("Yard")
    gm.key("Enter")
    assert [zone.name for zone in gm.session.scene.table.zones] == ["Yard"]


def test_the_fight_menu_deals_although_the_grid_was_open(gm):
    gm.start("highcard", "add Ann").key("F4")
    gm.window.context.actions.trigger("deal")
    assert all(each.sheet.card for each in gm.session.scene)


def test_a_whole_row_is_pasted_from_the_first_column_wherever_the_cursor_is(gm):
    pane = opened(gm)
    own = {"name": "Voss", "team": "Foes", "body": "15", "alias": "Gull"}
    paste(gm, "\t".join(own.get(field.name, "") for field in pane.cells.columns))
    gm.check("Voss body=15 alias=Gull team=Foes")


def test_copied_rows_that_look_like_a_header_are_pasted_as_rows(gm):
    gm.start("qags", "team Players players\nadd Anna team=Players body=13\nadd Goon team=Foes hp=7").key("F4")
    table = gm.workspace.grid.pane.table
    table.selectAll()
    gm.key("Ctrl+C")
    assert is_for_import(QGuiApplication.clipboard().text(), gm.session.rules)
    gm.quit()
    gm.start("qags").settle()
    gm.key("Ctrl+V")
    gm.check("Anna body=13 team=Players")
    gm.check("Goon hp=7 team=Foes")


def test_the_grid_does_not_cover_an_open_question(gm):
    gm.start("qags", "team Crew players\nadd Ann team=Crew hp=8 important\nadd Ogre body=15").line(
        "melee Ogre Ann rolls=9,20"
    )
    gm.key("F4")
    assert not gm.workspace.grid.is_open
    assert gm.refusal.startswith("Answer or undo first")


def test_a_refusal_can_be_overruled_in_the_grid(gm):
    # With the armor he would have survived the fire, so taking the offer needs a ruling.
    script = "add Ann body=15\nadd Ogre hp=30\nmelee Ann Ogre rolls=9,20\nset Ogre ofn=21\nend-round"
    gm.start("qags", script).key("F4")
    gm.workspace.grid.pane.cells.enter_cells({(2, "armor"): "2"})
    gm.key("Ctrl+B")
    gm.check("Ogre hp=0")
    gm.key("Ctrl+R")
    gm.check("Ogre hp=2")
