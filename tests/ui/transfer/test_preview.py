import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.tracker.transfer.spreadsheets.importing import SAMPLES, cast, read, workbook
from tests.ui.file_dialog import answer_the_dialog
from ui.transfer.preview import ImportPreview


def preview(gm):
    gm.settle()
    return next((each for each in gm.window.findChildren(ImportPreview) if each.isVisible()), None)


def pasted(gm, text):
    QApplication.clipboard().setText(text)
    gm.roster.setFocus()
    gm.key("Ctrl+V")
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
    assert gm.window.context.notices.messages() == ["Open or start an encounter first, then import clean.csv."]
    (tmp_path / "cast.xlsx").write_bytes(b"PK\x03\x04 oops")
    gm.start("qags").window.transfer.import_file(tmp_path / "cast.xlsx")
    assert "cast.xlsx: The workbook is damaged" in " ".join(gm.window.context.notices.messages())


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_export_from_the_menu(gm, tmp_path, ending):
    gm.start("qags", "add Ann body=12")
    answer_the_dialog(str(tmp_path / "cast"))
    gm.act(f"export-{ending}")
    assert read((tmp_path / f"cast.{ending}").read_bytes(), "name body") == [("Ann", 12)]
