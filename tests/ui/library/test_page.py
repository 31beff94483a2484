from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu

from tests.playing import play
from tests.tracker.transfer.spreadsheets.importing import cast
from tests.ui.file_dialog import answer_the_dialog
from tests.ui.real_app import RealApp
from tracker.commands.enlist import combatant_of
from tracker.library.file import library_file, library_path, own_presets, starters
from tracker.saves.encounter_file import create_encounter
from ui.library import item_dialogs

HEROES = "\n".join(f"add {name} team=Heroes body=12" for name in ("Ann", "Bo", "Cy", "Dee", "Eli"))


def library(gm):
    gm.key("Ctrl+L")
    return gm.workspace.side.page


def listed(page):
    return [item.name for item in page.item_list.shown.items]


def saved(name):
    return next((item for item in library_file().read().items if item.name == name), None)


def choose(gm, button, text):
    gm.click(button)
    (menu,) = (each for each in gm.window.findChildren(QMenu) if each.isVisible())
    (action,) = (each for each in menu.actions() if text in each.text())
    gm.click(menu, menu.actionGeometry(action).center())


def dialog(gm):
    return next((each for each in gm.window.findChildren(QDialog) if each.isVisible()), None)


def told(gm):
    return " ".join(gm.window.context.notices.messages())


def test_a_saved_party_and_eight_mooks_reach_the_roster_in_nine_gestures(gm):
    gm.start("qags", f"{HEROES}\nteam Heroes players")
    choose(gm, library(gm).save, '"Heroes" as a party')
    gm.launch().start("qags")
    gm.key("Ctrl+L")
    gm.type("h")
    gm.key("Return")
    gm.type("8 th")
    gm.key("Return")
    assert gm.gestures <= 9
    thugs = [f"Thug {n}" for n in range(1, 9)]
    assert gm.rows() == [["Heroes", "Ann", "Bo", "Cy", "Dee", "Eli"], ["Foes", ["Thug", *thugs]]]
    assert gm.session.scene.frame.teams[0].players
    gm.key("Ctrl+Z")
    assert len(gm.session.scene) == 5


def test_a_drop_joins_the_team_under_it_as_one_step(gm):
    page = library(gm.start("qags", HEROES))
    gm.type("2 dog")
    model = page.item_list.model()
    gm.drop(model.mimeData([model.index(0)]), gm.roster.viewport(), gm.row_point("Bo"))
    assert gm.rows()[0][-1] == ["Guard dog", "Guard dog 1", "Guard dog 2"]
    assert gm.session.fight.history.to_undo.title == "Add 2 Guard dog"


def test_fighting_changes_no_entry_until_the_party_is_saved_back(gm):
    page = library(gm.start("qags"))
    assert page.second.reason == "Night Shift is not in this encounter."
    gm.key("Return")
    gm.session.do("damage Teo 4")
    assert library_file().read() == starters()
    gm.click(page.second)
    library(gm.start("qags"))
    gm.key("Return")
    gm.check("Teo hp=6 max_hp=10")


def test_del_deletes_the_entry_and_not_the_selected_combatant_and_can_be_undone(gm):
    gm.start("qags", HEROES).click_row("Ann")
    page = library(gm)
    page.item_list.setFocus()
    gm.key("Del")
    assert "Night Shift" not in listed(page)
    assert len(gm.session.scene) == 5
    gm.click(gm.button("Undo", gm.window.context.notices))
    assert listed(page)[0] == "Night Shift"


def test_the_selection_is_saved_as_a_combatant_or_a_group(gm):
    gm.start("sporebound", "add Rat count=3 hp=2").click_row("Rat 2")
    gm.act("save-selection")
    choose(gm, library(gm).save, '"Rat" as a group')
    rats = [(item.kind, len(item.members)) for item in library_file().read().entries if item.name == "Rat"]
    assert rats == [("combatant", 1), ("group", 3)]


def test_saving_a_party_again_keeps_whoever_is_absent(gm):
    gm.start("qags", f"{HEROES}\nteam Heroes players").act("save-party")
    gm.session.do("remove Ann")
    gm.act("save-party")
    assert [member.name for member in saved("Heroes").members] == ["Bo", "Cy", "Dee", "Eli", "Ann"]
    assert told(gm).endswith("back, as this fight has left it, and kept the absent Ann unchanged.")


def test_a_second_tables_heroes_do_not_replace_the_first_tables(gm):
    gm.start("qags", HEROES).act("save-party")
    gm.start("qags", "add Zed team=Heroes hp=9").act("save-party")
    gm.session.do("damage Zed 4")
    gm.act("save-party")
    assert len(saved("Heroes").members) == 5
    assert [(member.name, member.fields["hp"]) for member in saved("Heroes (2)").members] == [("Zed", 5)]
    assert saved("Heroes (3)") is None


def test_a_new_combatant_is_checked_and_takes_the_rule_sets_defaults(gm):
    page = library(gm.start("qags"))
    choose(gm, page.new, "Combatant")
    form = dialog(gm)
    form.name.setText("<b>Ogre</b>")
    form.form.editors["body"].entry.setText("lots")
    gm.click(form.save)
    assert form.error.text() == 'Body must be a whole number, not "lots".'
    form.form.editors["body"].entry.setText("16")
    form.form.editors["conditions"].entry.setText("Hungry")
    gm.click(form.save)
    assert dialog(gm) is None
    gm.click(page.first)
    assert cast(gm.session.engine, "name hp conditions") == [("<b>Ogre</b>", 16, [{"text": "Hungry", "rounds": None}])]


def test_editing_a_party_changes_its_members_and_its_team(gm):
    page = library(gm.start("qags"))
    gm.click(page.edit)
    form = dialog(gm)
    form.form.editors["armor"].entry.setText("3")
    form.members.setCurrentRow(1)
    gm.click(form.remove)
    gm.click(form.add)
    gm.click(form.save)
    assert form.error.text() == "A name is missing."
    form.form.editors["name"].entry.setText("Ida")
    form.settings["health"].set_value("bar")
    gm.click(form.save)
    gm.click(page.first)
    assert cast(gm.session.engine, "name armor") == [("Marisol", 3), ("Wren", 0), ("Ida", 0)]
    assert gm.session.scene.frame.teams[0].health == "bar"


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound"])
def test_an_entry_that_is_opened_and_saved_stays_the_same(gm, rules):
    page = library(gm.start(rules))
    gm.key("Return")
    gm.click(page.second)
    before = page.item_list.current()
    gm.click(page.edit)
    for row in (1, 2):
        dialog(gm).members.setCurrentRow(row)
    gm.click(dialog(gm).save)
    after, made = saved(before.name), partial(combatant_of, gm.session.rules)
    assert (dialog(gm), after.team) == (None, before.team)
    assert list(map(made, after.members)) == list(map(made, before.members))


def test_a_rename_never_takes_another_entrys_place(gm):
    page = library(gm.start("qags"))
    gm.type("dog")
    gm.click(page.edit)
    dialog(gm).name.setText("thug")
    gm.click(dialog(gm).save)
    assert "already has" in dialog(gm).error.text()
    dialog(gm).name.setText("Hound")
    gm.click(dialog(gm).save)
    assert "Hound" in listed(page)
    assert "Guard dog" not in listed(page)


def test_a_preset_is_made_and_given_to_the_selection(gm):
    page = library(gm.start("qags", HEROES))
    choose(gm, page.new, "Weapon")
    form = dialog(gm)
    form.name.setText("laser sword")
    form.text.setText("5+fire")
    gm.click(form.save)
    assert own_presets("qags", "weapon")["laser sword"] == "laser sword:5+fire"
    assert page.first.reason == "Select in the roster who gets laser sword."
    gm.click_row("Bo")
    gm.click(page.second)
    gm.check('Bo "ranged_weapon=laser sword:5+fire" melee_weapon=0')


def test_export_and_import(gm, tmp_path, monkeypatch):
    page = library(gm.start("qags"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "mine.fracas-library"), ""))
    answer_the_dialog(str(tmp_path / "mine"))
    gm.act("export-library")
    gm.click(page.delete)
    choose(gm, page.more, "Import")
    assert told(gm) == "mine.fracas-library adds 1 item to the library."
    assert library_file().read().by_key() == starters().by_key()


def test_a_damaged_library_is_offered_its_backup(gm):
    page = library(gm.start("qags"))
    gm.click(page.delete)
    gm.click(page.delete)
    library_path().write_text("{ oops")
    page = library(gm)
    assert "library.json" in told(gm)
    assert listed(page) == []
    gm.click(gm.button("Restore the backup"))
    assert "Thug" in listed(page)
    assert "Night Shift" not in listed(page)


def test_the_list_is_a_sound_model_and_the_arrow_keys_reach_it_from_the_search(gm, qtmodeltester):
    page = library(gm.start("qags"))
    qtmodeltester.check(page.item_list.model())
    gm.key("Down")
    assert page.item_list.current().name == "Patrol"
    gm.type("qq")
    assert page.nothing.text() == 'Nothing in the library fits "qq".'
    gm.key("Return")
    assert (len(gm.session.scene), QApplication.focusWidget()) == (0, page.search)


def test_a_real_drag_adds_the_entry_and_leaves_it_in_the_library(xserver, tmp_path):
    create_encounter(path := tmp_path / "dock.fracas", play("qags", HEROES).fight)
    xserver.start_window_manager()
    app, item_list = RealApp(xserver, path), "window.workspace.side.page.item_list"
    xserver.key("ctrl+l")
    app.wait_for("window.workspace.side.page is not None")
    xserver.type("3 thug")
    app.wait_for(f"{item_list}.model().index(0).data() == '3 × Thug'")
    app.drag(
        f"{item_list}.mapToGlobal({item_list}.visualRect({item_list}.currentIndex()).center()).toTuple()", "row('Bo')"
    )
    app.wait_for("len(state()['combatants']) == 8")
    assert app.ask(f"[field('Thug 3', 'team'), {item_list}.model().rowCount()]") == ["Heroes", 1]
    app.quit()


def test_keys_that_come_before_the_list_find_and_add_all_the_same(gm):
    gm.start("d20", "add Ann").window.library.show_library()
    page = gm.workspace.side.page
    QTest.keyClicks(page.search, "2 goblin")
    QTest.keyClick(page.search, Qt.Key.Key_Return)
    gm.settle()
    assert {"Goblin 1", "Goblin 2"} < {each.name for each in gm.session.scene}


@pytest.mark.parametrize("new", [False, True])
def test_one_esc_too_many_drops_no_edit(gm, monkeypatch, new):
    page = library(gm.start("qags"))

    def press_esc(typed, times):
        choose(gm, page.new, "Combatant") if new else gm.click(page.edit)
        QTest.keyClicks(dialog(gm).form.editors["armor"].entry, typed)
        for _ in range(times):
            QTest.keyClick(dialog(gm), Qt.Key.Key_Escape)
        gm.settle()

    monkeypatch.setattr(item_dialogs, "_READING_MS", 60_000)
    press_esc("", 1)
    assert dialog(gm) is None
    press_esc("3", 2)
    dialog(gm)._reading.stop()
    QTest.keyClick(dialog(gm), Qt.Key.Key_Escape)
    gm.settle()
    assert dialog(gm) is None
    press_esc("3", 2)
    assert "not saved" in dialog(gm).error.text()
    gm.click(dialog(gm).cancel)
    assert dialog(gm) is None


def test_the_notice_of_a_change_goes_by_itself_and_the_menu_still_undoes_it(gm, qtbot, monkeypatch):
    monkeypatch.setattr("ui.context.notices._GOOD_NEWS_MS", 100)
    gm.start("qags", "add Ogre").click_row("Ogre")
    gm.act("save-selection")
    assert saved("Ogre")
    qtbot.waitUntil(lambda: not gm.window.context.notices.messages())
    gm.act("undo-library")
    assert not any(each.name == "Ogre" and not each.example for each in library_file().read().entries)


def test_with_no_players_team_it_is_not_the_foes_who_are_saved_as_the_party(gm):
    gm.start("highcard", "add Duke team=Foes\nadd Ada team=Crew").act("save-party")
    assert '"Crew"' in told(gm)
