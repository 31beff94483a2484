from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolButton, QToolTip

from tests.playing import play
from tests.ui.tips import tip_as_shown
from tests.wandering import random_line
from ui.context.session import Session
from ui.roster.model import RosterModel

CAST = "add Ann team=A\nadd Bob team=A\nadd Rat count=2 team=B\nadd Cy team=B"
RATS = ["Rat", "Rat 1", "Rat 2"]
TOP, MIDDLE, BOTTOM = 0.1, 0.5, 0.9


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_the_model_passes_qts_tester_through_any_run_of_commands(qtmodeltester, qapp, rules):
    session, random = Session(play(rules, CAST)), Random(3)
    model = RosterModel(session)
    qtmodeltester.check(model)
    for turn in range(40):
        session.attempt(random.choice([random_line(session.fight, random), "remove 1", "undo", "move Cy team=A"]))
        model.set_filter("rat" if turn % 10 == 8 else "")
    assert [node.key for node in model.nodes() if node.kind == "combatant"] == list(session.scene.ids())


@pytest.mark.parametrize(
    ("dragged", "target", "height", "result"),
    [
        (["Cy"], "Ann", MIDDLE, [["A", ["Group 1", "Ann", "Cy"], "Bob"], ["B", RATS]]),
        (["Ann", "Bob"], "Rat", MIDDLE, [["A"], ["B", [*RATS, "Ann", "Bob"], "Cy"]]),
        (["Ann"], "Rat 1", MIDDLE, [["A", "Bob"], ["B", [*RATS, "Ann"], "Cy"]]),
        (["Rat"], "A", MIDDLE, [["A", "Ann", "Bob", RATS], ["B", "Cy"]]),
        (["Rat 1"], "B", MIDDLE, [["A", "Ann", "Bob"], ["B", ["Rat", "Rat 2"], "Cy", "Rat 1"]]),
        (["Bob"], "Ann", TOP, [["A", "Bob", "Ann"], ["B", RATS, "Cy"]]),
        (["Ann"], "Bob", BOTTOM, [["A", "Bob", "Ann"], ["B", RATS, "Cy"]]),
        (["Cy"], "Rat 1", BOTTOM, [["A", "Ann", "Bob"], ["B", ["Rat", "Rat 1", "Cy", "Rat 2"]]]),
        (["Cy"], "Rat", TOP, [["A", "Ann", "Bob"], ["B", "Cy", RATS]]),
        (["Rat"], "Bob", TOP, [["A", "Ann", RATS, "Bob"], ["B", "Cy"]]),
        (["B"], "A", TOP, [["B", RATS, "Cy"], ["A", "Ann", "Bob"]]),
    ],
)
def test_each_drop_is_one_undo_step(gm, dragged, target, height, result):
    before = gm.start("qags", CAST).rows()
    # Onto an opponent, only Shift changes sides.
    gm.drag_to_row(dragged, target, height, Qt.KeyboardModifier.ShiftModifier)
    assert gm.rows() == result
    gm.key("Ctrl+Z")
    assert gm.rows() == before


def test_a_drop_on_empty_space_leaves_the_group_and_one_on_itself_does_nothing(gm):
    before = gm.start("qags", CAST).session.fight
    gm.drag_to_row(["Rat"], "Rat 1")
    gm.drag_to_row(["Ann"], "Ann")
    assert gm.session.fight is before
    gm.drag(["Rat 1"], gm.roster.viewport(), QPoint(100, gm.roster.viewport().height() - 5))
    assert gm.rows()[1] == ["B", ["Rat", "Rat 2"], "Cy", "Rat 1"]


def test_every_drag_has_a_keyboard_way(gm):
    gm.start("qags", CAST).click_row("Bob")
    gm.key("Ctrl+1", "Alt+Up")
    assert gm.rows()[0] == ["A", "Bob", "Ann"]
    gm.key("Shift+Down", "Ctrl+G")
    assert gm.rows()[0] == ["A", ["Group 1", "Bob", "Ann"]]
    gm.key("Ctrl+Shift+G", "Ctrl+J")
    gm.type("B")
    gm.key("Return")
    assert gm.rows() == [["A"], ["B", RATS, "Cy", "Bob", "Ann"]]
    assert gm.workspace.side.page is None


@pytest.mark.parametrize(
    ("column", "typed", "claim"),
    [
        (1, "7", "hp=7"),
        (1, "-5", "hp=3"),
        (1, "+3", "hp=11"),
        (1, "-50", "hp=0 status=dead"),
        (1, "20/30", "hp=20 max_hp=30"),
        (2, "+2", "armor=3"),
        (3, "-9", "ofn=0"),
    ],
)
def test_numbers_are_edited_in_place(gm, column, typed, claim):
    gm.start("qags", "add Ann hp=8 max_hp=12 armor=1 ofn=4").double_click_row("Ann", column)
    gm.type(typed)
    gm.key("Return")
    gm.check(f"Ann {claim}")


def test_a_bad_number_is_refused_and_stays_typed(gm):
    gm.start("qags", "add Ann").double_click_row("Ann", 1)
    gm.type("lots")
    gm.key("Return")
    assert "whole number" in gm.refusal
    assert QApplication.focusWidget().text() == "lots"


def test_combatants_groups_and_teams_are_renamed_in_place(gm):
    gm.start("qags", CAST)
    for old, new in (("Ann", "<b>Al</b>"), ("Rat", "Vermin"), ("B", "R&D")):
        gm.double_click_row(old)
        gm.type(new)
        gm.key("Return")
    assert gm.rows() == [["A", "<b>Al</b>", "Bob"], ["R&D", ["Vermin", "Rat 1", "Rat 2"], "Cy"]]
    assert "<b>Al</b>" in tip_as_shown(gm.index("<b>Al</b>").data(Qt.ItemDataRole.ToolTipRole))


def test_selection_scroll_folds_and_half_typed_input_survive_a_step(gm):
    gm.start("qags", CAST + "\n" + "\n".join(f"add N{n} team=B" for n in range(40)))
    gm.roster.collapse(gm.index("Rat"))
    gm.double_click_row("N30", 1)
    gm.type("-4")
    scroll, selection = gm.roster.verticalScrollBar().value(), gm.session.selection
    for line in ("damage N30 1", "add Late team=B", "remove N39"):
        gm.session.do(line)
        gm.settle()
    assert (gm.roster.verticalScrollBar().value(), gm.session.selection) == (scroll, selection)
    assert scroll > 0
    assert not gm.roster.isExpanded(gm.index("Rat"))
    gm.key("Return")
    gm.check("N30 hp=6")


def test_a_folded_group_sums_up_its_members(gm):
    gm.start("qags", CAST + "\ndamage 1 4\nset 2 ofn=3")
    assert [gm.index("Rat", column).data() for column in (1, 3)] == ["18/22", "3"]


def test_the_filter_narrows_the_roster(gm):
    gm.start("qags", CAST).key("Ctrl+F")
    gm.type("rat 2")
    assert gm.rows() == [["B", ["Rat", "Rat 2"]]]
    gm.key("Escape")
    assert len(gm.rows()) == 2


def test_adding_is_a_name_and_enter(gm):
    gm.start("qags").key("Ctrl+I")
    for typed in ("1 Dr. No", "3 Thug body=9 team=Gang"):
        gm.type(typed)
        gm.key("Return")
    assert gm.rows() == [["No team", "Dr. No"], ["Gang", ["Thug", "Thug 1", "Thug 2", "Thug 3"]]]
    gm.check('"Thug 3" hp=9')
    gm.type("dr. no")
    gm.key("Return")
    strip = gm.workspace.roster_pane.adding
    assert (strip.name.text(), strip.error.text()) == ("dr. no", "There is already a combatant called Dr. No.")


@pytest.mark.parametrize(("typed", "name"), [("007 Bond", "007 Bond"), ('"7 of 9"', "7 of 9"), ("42", "42")])
def test_a_name_may_start_with_a_number(gm, typed, name):
    gm.start("qags").type(typed)
    gm.key("Return")
    assert gm.rows() == [["No team", name]]


def test_damage_and_conditions_go_to_all_who_are_selected(gm):
    gm.start("qags", CAST).click_row("Rat")
    gm.key("Ctrl+D", "4", "Return", "Ctrl+T")
    gm.type("Prone")
    gm.key("Return")
    rats = [each for each in gm.session.scene if each.group]
    assert [(each.sheet.hp, each.conditions[0].text) for each in rats] == [(7, "Prone")] * 2


def test_the_filter_s_cross_shows_only_with_text_and_brings_everyone_back(gm):
    gm.start("qags", CAST).key("Ctrl+F")
    box = gm.window.workspace.roster_pane.filter
    assert not box.actions()
    gm.type("rat 2")
    gm.click(box.findChild(QToolButton))
    assert (box.text(), len(gm.rows()), box.actions()[0].isVisible()) == ("", 2, False)
    assert gm.roster.hasFocus(), "the next key is a play key"


def test_the_add_box_can_add_someone_hidden(gm):
    gm.start("qags", "add Ann").act("add")
    strip = gm.workspace.roster_pane.adding
    gm.click(strip.hidden)
    gm.act("add")
    gm.type("Spy")
    gm.key("Return")
    gm.check("Spy hidden=yes")
    gm.key("Esc")
    assert not strip.hidden.isChecked()


@pytest.mark.parametrize(("team", "slip"), [("Colny", True), ("Blight", False), ("Colony 2", False)])
def test_a_misspelt_team_is_noticed_and_mended(gm, team, slip):
    gm.start("sporebound", "add Moss team=Colony")
    gm.session.do(f'add Fern team="{team}"')
    gm.settle()
    assert bool(gm.window.context.notices.banner("team-slip")) == slip
    if slip:
        gm.click(gm.button("Move them there"))
        assert [each.name for each in gm.session.scene.frame.teams] == ["Colony"]
        assert gm.window.context.notices.banner("team-slip") is None
        gm.check("Fern team=Colony")
        gm.key("Ctrl+Z")
        assert [each.team for each in gm.session.scene] == ["Colony", "Colny"]


def test_settings_for_a_misspelt_team_do_not_found_one_without_a_word(gm):
    gm.start("sporebound", "add Moss team=Colony").line("team Colny players")
    assert '"Colny" is a new team. Did you mean "Colony"?' in gm.window.context.notices.messages()
    gm.click(gm.button("Drop the new one"))
    assert [each.name for each in gm.session.scene.frame.teams] == ["Colony"]


@pytest.mark.parametrize(("line", "team"), [("disband Colny into=Colony", "Colony"), ("undo", "Colny")])
def test_the_add_box_follows_its_team(gm, line, team):
    gm.start("sporebound", "add Moss team=Colony").act("add")
    strip = gm.workspace.roster_pane.adding
    strip.team.setText("Colny")
    gm.type("Fern")
    gm.key("Return")
    assert gm.session.do(line) and strip.team.text() == team


@pytest.mark.parametrize(("played", "team"), [("", "Us"), ("melee Ann Rat rolls=20,20", "Them")])
def test_a_selected_hero_chooses_the_add_boxes_team_only_before_the_fight(gm, played, team):
    gm.start("qags", f"team Us players\nadd Ann team=Us\nadd Rat team=Them\n{played}").click_row("Ann")
    gm.act("add")
    assert gm.workspace.roster_pane.adding.team.text() == team


def test_the_add_box_starts_on_the_foes_team(gm):
    gm.start("qags", "team Us players\nadd Ann team=Us\nadd Rat team=Them").act("add")
    assert gm.workspace.roster_pane.adding.team.text() == "Them"


def test_the_roster_menu_gives_a_mob_its_alias(gm):
    gm.start("qags", "add Rat count=2 team=Foes").click_row("Rat")
    gm.act("alias")
    gm.type("Old monk")
    gm.key("Enter")
    gm.check('"Rat 2" alias="Old monk 2"')


def test_it_shows_the_wound_about_which_the_question_is(gm):
    gm.start("qags", "team A players dice=typed\nadd Rex team=A hp=3 important\nadd Thug")
    gm.line("melee Thug Rex rolls=9,20")
    assert gm.session.fight.pending and "0/3" in gm.index("Rex", 1).data()
    gm.line("undo 1")
    assert "3/3" in gm.index("Rex", 1).data()


def test_enter_on_a_forms_tick_runs_the_form(gm):
    gm.start("qags", "add Ann").click_row("Ann")
    gm.key("Ctrl+T")
    gm.type("Cursed")
    gm.key("Tab", "Tab", "Space", "Enter")
    (ann,) = gm.session.scene
    assert [(each.text, each.secret) for each in ann.conditions] == [("Cursed", True)]


def test_enter_on_a_forms_list_of_choices_runs_the_form(gm):
    gm.start("qags", "add Ann").window.context.actions.trigger("new-team")
    gm.settle()
    gm.type("Crew")
    gm.key("Tab", "Down", "Enter")
    assert [(team.name, team.players) for team in gm.session.scene.frame.teams][-1] == ("Crew", True)


def test_only_a_teams_own_row_can_make_it_the_players(gm):
    gm.start("qags", "add Orc team=Foes").click_row("Orc")
    action = gm.window.context.actions.get("players-team")
    assert not action.enabled()
    gm.click_row("Foes")
    assert action.enabled()


@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_rename_is_for_the_row_that_was_right_clicked_among_several(gm, name):
    gm.start("qags", "add Ann\nadd Bob").click_row("Ann")
    gm.click_row("Bob", modifier=Qt.KeyboardModifier.ControlModifier)
    gm.click(gm.roster.viewport(), gm.row_point(name), Qt.MouseButton.RightButton)
    gm.act("rename")
    gm.type("Cy")
    gm.key("Enter")
    assert {each.name for each in gm.session.scene} == {"Ann", "Bob", "Cy"} - {name}


def test_a_teams_menu_warns_of_showing_its_health_and_leads_to_its_settings(gm):
    gm.start("qags", "\n".join(f"add Orc{n} team=Band{n}" for n in range(6))).click_row("Band5")
    gm.roster.customContextMenuRequested.emit(gm.row_point("Band5"))
    entries = {each.text(): each for each in QApplication.activePopupWidget().actions()}
    assert "Players' team (shows its health in numbers)" in entries
    entries["Team settings…"].trigger()
    QApplication.activePopupWidget().close()
    gm.settle()
    box = gm.workspace.side.page.teams["Band5"]
    assert box.visibleRegion().boundingRect() == box.rect()


@pytest.mark.parametrize(
    ("row", "typed", "aliases"),
    [
        ("Rat", "", ["Monk 1", "Monk 2"]),
        ("Rat 2", "", ["Monk 1", "Monk 2"]),
        ("Rat 2", "Nun", ["Monk 1", "Nun"]),
        ("Rat", "none", [None, None]),
    ],
)
def test_the_alias_form_starts_from_the_alias_so_that_enter_unmasks_nobody(gm, row, typed, aliases):
    gm.start("qags", "add Rat count=2 team=Foes alias=Monk").click_row(row)
    gm.act("alias")
    gm.type(typed)
    gm.key("Enter")
    assert [each.alias for each in gm.session.scene] == aliases


def test_one_click_on_armor_says_how_it_is_changed(gm):
    gm.start("qags", "add Ann").click_row("Ann", 2)
    assert "Armor: double-click" in QToolTip.text()
    QToolTip.hideText()
