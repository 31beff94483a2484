import shutil

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.tracker.transfer.spreadsheets.importing import SAMPLES, cast, read, workbook
from tests.tracker.transfer.trackers.test_trackers import SAMPLES as TRACKERS
from tests.ui.file_dialog import answer_the_dialog
from tracker.library.file import library_file
from tracker.players.view import public_scene
from ui.style import theme
from ui.transfer.preview import ImportPreview


def preview(gm):
    gm.settle()
    return next((each for each in gm.window.findChildren(ImportPreview) if each.isVisible()), None)


def pasted(gm, text):
    QApplication.clipboard().setText(text)
    gm.act("paste-roster")
    assert QTest.qWaitForWindowActive(preview(gm))
    return preview(gm)


def pick(chooser, text):
    chooser.setCurrentIndex(next(at for at in range(chooser.count()) if chooser.itemText(at).startswith(text)))
    chooser.activated.emit(chooser.currentIndex())


def test_a_dropped_file_is_previewed_and_added_as_one_step(gm, qtmodeltester):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(SAMPLES / "index-column.csv")])
    gm.start("qags").drop(mime, gm.window)
    shown = preview(gm)
    qtmodeltester.check(shown.cells)
    meanings = [each.currentText() for each in shown.table.choosers]
    assert meanings == ["Leave out", "Name", "HP", "Body", "Armor", "Team", "Into the notes"]
    assert "favourite snack" in shown.remarks.text()
    assert len(gm.session.scene) == 0
    gm.click(gm.button("Add 3 combatants", shown))
    assert (preview(gm), len(gm.session.scene), gm.session.fight.history.done) == (None, 3, 1)


def test_pasted_rows_without_a_header_are_given_their_meanings(gm):
    shown = pasted(gm.start("qags"), "Ann\t12\nBob\t9\n")
    assert "no header" in shown.remarks.text()
    pick(shown.table.choosers[1], "Body")
    gm.key("Return")
    assert cast(gm.session.engine, "name body notes") == [("Ann", 12, None), ("Bob", 9, None)]


def test_a_fault_blocks_the_import_until_its_column_means_something_else(gm):
    shown = pasted(gm.start("qags"), (SAMPLES / "bad-number.csv").read_text(encoding="utf-8"))
    assert shown.faults.message().startswith('Row 3, column "hp"')
    gm.key("Return")
    assert len(gm.session.scene) == 0
    pick(shown.table.choosers[1], "Into the notes")
    assert not shown.faults.isVisible()
    gm.click(shown.add)
    assert cast(gm.session.engine, "notes") == ["hp: 12", "hp: lots"]


def test_the_header_can_be_chosen(gm):
    shown = pasted(gm.start("highcard"), "Creature\nCook")
    pick(shown.header, "None")
    gm.click(shown.add)
    assert cast(gm.session.engine) == ["Creature", "Cook"]


@pytest.mark.parametrize(
    ("data", "chooser", "choice", "name"),
    [
        ("Lukáš Dvořák".encode("cp1250"), "encoding", "Central", "Lukáš Dvořák"),
        (workbook(["Ann"], then=lambda book: book.create_sheet("Foes").append(["Rat"])), "sheet", "Foes", "Rat"),
    ],
    ids=["encoding", "sheet"],
)
def test_the_encoding_and_the_sheet_can_be_chosen(gm, tmp_path, data, chooser, choice, name):
    (tmp_path / "cast").write_bytes(data)
    gm.start("qags").window.transfer.import_file(tmp_path / "cast")
    pick(getattr(preview(gm), chooser), choice)
    gm.click(preview(gm).add)
    assert cast(gm.session.engine) == [name]


def test_escape_adds_nobody(gm):
    pasted(gm.start("qags"), "Ann")
    gm.key("Esc")
    assert (preview(gm), len(gm.session.scene)) == (None, 0)


def test_what_cannot_be_previewed_is_told_in_a_notice(gm, tmp_path):
    gm.launch().window.transfer.import_file(SAMPLES / "clean.csv")
    gm.settle()
    assert gm.window.context.notices.messages() == ["Open or start an encounter first, then import clean.csv."]
    (tmp_path / "cast.xlsx").write_bytes(b"PK\x03\x04 oops")
    gm.start("qags").window.transfer.import_file(tmp_path / "cast.xlsx")
    gm.settle()
    assert "cast.xlsx: The workbook is damaged" in " ".join(gm.window.context.notices.messages())


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_export_from_the_menu(gm, tmp_path, ending):
    gm.start("qags", "add Ann body=12")
    answer_the_dialog(str(tmp_path / "cast"))
    gm.act(f"export-{ending}")
    assert read((tmp_path / f"cast.{ending}").read_bytes(), "name body") == [("Ann", 12)]


def dropped(gm, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    gm.drop(mime, gm.window)
    assert QTest.qWaitForWindowActive(preview(gm))
    return preview(gm)


def test_a_refused_cell_is_mended_and_its_enter_adds_nobody(gm):
    shown = pasted(gm.start("qags"), "Name,HP\nAnn,12\nBob,lots")
    gm.click(gm.button("Mend it", shown))
    gm.type("9")
    gm.key("Return")
    assert (len(gm.session.scene), shown.faults.isVisible()) == (0, False)
    gm.key("Return")
    assert cast(gm.session.engine, "name hp") == [("Ann", 12), ("Bob", 9)]


def test_faulty_rows_are_left_out_and_a_hidden_one_is_ticked_back(gm):
    shown = pasted(gm.start("qags"), "Name,HP\nAnn,12\nBob,lots\nCy,few")
    gm.click(gm.button("Leave out 2 rows", shown))
    gm.key("Return")
    assert cast(gm.session.engine) == ["Ann"]
    shown = dropped(gm, SAMPLES / "merged.ods")
    shown.table.setFocus()
    shown.table.setCurrentIndex(shown.cells.index(3, 0))
    gm.key("Space")
    gm.click(shown.add)
    assert "Spare" in cast(gm.session.engine)


def test_rows_without_a_team_join_the_foes_unless_the_gm_chooses(gm):
    gm.start("qags", "team Crew players\nteam Gang")
    gm.click(pasted(gm, "Rat").add)
    pick(pasted(gm, "Ann").team, "Crew")
    gm.click(preview(gm).add)
    assert cast(gm.session.engine, "name team") == [("Ann", "Crew"), ("Rat", "Gang")]


def test_a_tracker_file_of_any_name_lists_its_things_to_tick(gm, tmp_path, qtmodeltester):
    shown = dropped(gm.start("d20"), shutil.copy(TRACKERS / "improved-initiative.json", tmp_path / "backup.csv"))
    qtmodeltester.check(shown.newcomers)
    gm.key("Return")
    assert len(gm.session.scene) == 0
    (item,) = shown.things.findItems("Current fight", Qt.MatchFlag.MatchStartsWith)
    gm.click(shown.things.viewport(), shown.things.visualItemRect(item).center())
    gm.click(gm.button("Add 3 combatants", shown))
    assert cast(gm.session.engine, "name hp") == [("Pim", 0), ("Mire Toad 1", 11), ("Mire Toad 2", 19)]
    assert gm.session.fight.history.done == 1


def test_a_pasted_stat_block_fills_the_library_and_then_joins_the_foes_that_are_there(gm):
    gm.start("d20", "team Crew players\nteam Gang")
    shown = pasted(gm, (TRACKERS / "stat-block.txt").read_text(encoding="utf-8"))
    gm.click(gm.button("Save to the library", shown))
    assert len(gm.session.scene) == 0
    gm.window.library.controller.add(library_file().read().by_key()["d20", "combatant", "mire toad"], 2)
    assert cast(gm.session.engine, "name team ac") == [("Mire Toad 1", "Gang", 13), ("Mire Toad 2", "Gang", 13)]


def test_different_monsters_are_saved_one_by_one(gm):
    gm.start("qags", "add Newt count=2 team=Gang\nadd Heron team=Gang")
    before = library_file().read().by_key().keys()
    gm.session.select(gm.session.scene.ids())
    gm.act("save-selection")
    assert library_file().read().by_key().keys() - before == {("qags", "combatant", n) for n in ("newt", "heron")}


def test_a_file_dropped_on_the_welcome_page_offers_a_new_encounter(gm):
    gm.launch().window.transfer.import_file(TRACKERS / "5e-database.json")
    gm.settle()
    gm.click(gm.button("New d20", gm.window.context.notices))
    gm.click(preview(gm).add)
    assert cast(gm.session.engine) == ["Mire Toad", "Ash Wisp"]


@pytest.mark.parametrize("name", ["stat-block.txt", "note.md", "5e-database.json"])
@pytest.mark.parametrize("script", ["", "add Ann"], ids=["on the grid", "on the roster"])
def test_ctrl_v_previews_a_document_wherever_the_keyboard_is(gm, name, script):
    gm.start("d20", script)
    QApplication.clipboard().setText((TRACKERS / name).read_text(encoding="utf-8"))
    gm.key("Ctrl+V")
    assert "Mire Toad" in [each.name for each in preview(gm).plan.recruits]


def test_the_preview_shows_all_that_was_read_of_the_current_creature(gm):
    toad = (TRACKERS / "stat-block.txt").read_text(encoding="utf-8")
    shown = pasted(gm.start("d20"), f"{toad}\n\nNewt\nTiny beast\nArmor Class 11\nHit Points 2")
    for words in ("Strength\N{NO-BREAK SPACE}15", "Saves: Con +4", "Bite (+4, 1d8+2 piercing + 1d6 acid)"):
        assert words in shown.details.text()
    shown.table.selectRow(shown.newcomers.rowCount() - 1)
    assert "Tiny" in shown.details.text()
    assert "Bite" not in shown.details.text()


def test_a_misspelt_team_is_warned_of_in_color_until_it_is_mended(gm):
    shown = pasted(gm.start("qags", "add Rat team=Foes"), "Name\tTeam\nSal\tFose\n")
    assert 'Did you mean "Foes"?' in shown.remarks.text() and shown.remarks.color() == theme.tone("warn")
    shown.cells.setData(shown.cells.index(0, 1), "Foes")
    gm.settle()
    assert "Did you mean" not in shown.remarks.text() and shown.remarks.color() == theme.tone("muted")


def test_a_screen_reader_is_told_of_every_fault_and_of_what_remains(gm, heard):
    shown = pasted(gm.start("qags"), "Name,HP\nAnn,few\nBob,lots")
    gm.settle()
    assert any("few" in words and "lots" in words for words in heard)
    gm.click(gm.button("Mend it", shown))
    assert QApplication.focusWidget().accessibleName() == "HP, row 2"
    heard.clear()
    gm.type("9")
    gm.key("Return")
    assert [("few" in words, "lots" in words) for words in heard if "Row" in words] == [(False, True)]


def test_a_misspelt_column_is_warned_of(gm):
    shown = pasted(gm.start("qags", "add Rat"), "Name\tBrian\tHobby\nSal\t9\tchess\n")
    assert shown.remarks.text().count("may be a slip") == 1 and "for Brain" in shown.remarks.text()


def test_an_import_with_teams_of_its_own_asks_which_is_the_players(gm):
    gm.launch().click(gm.button("New QAGS encounter"))
    shown = pasted(gm, "Name\tSide\nZoë\tHeroes\nSal\tVillains\n")
    gm.click(gm.button("Add ", shown))
    gm.click(gm.button("Heroes", gm.window.context.notices))
    scene = gm.session.scene
    assert [(team.name, team.players) for team in scene.frame.teams] == [("Heroes", True), ("Villains", False)]
    assert public_scene(gm.session.fight).team_colors() == scene.team_colors()
    assert not gm.window.context.notices.banner("no-players")


def test_a_misspelt_hidden_column_says_what_players_would_see(gm):
    shown = pasted(gm.start("qags", "add Rat"), "Name\tHiden\nSal\tyes\n")
    assert "without which players see everyone" in shown.remarks.text()


@pytest.mark.parametrize(("more", "team"), [("", "Party"), ("\nteam Foes", "Foes"), ("\nadd Bo team=Party", None)])
def test_a_table_goes_to_the_party_only_while_that_is_empty_and_alone(gm, more, team):
    gm.start("qags", f"team Party players{more}")
    pasted(gm, "Name,HP\nAnn,9\n")
    assert preview(gm).team.currentData() == team


def test_a_stray_comma_in_the_last_column_can_be_mended(gm):
    shown = pasted(gm.start("highcard"), "Guest,Card,Notes\nAnn,9,Host\nBo,10,Spy, reports to Berlin\nCy,2,Cook")
    gm.click(gm.button("Mend it", shown))
    gm.key("Return")
    gm.click(shown.add)
    assert [each.notes for each in gm.session.scene] == ["Host", "Spy, reports to Berlin", "Cook"]
