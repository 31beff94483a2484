import datetime
import io
import zipfile

import pytest

from tests.tracker.transfer.spreadsheets.importing import cast, imported, read, refused, workbook

SHEET = "xl/worksheets/sheet1.xml"
ANN = ("Name", "HP"), ("Ann", 7)


def with_part(data, name, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return packed.getvalue()


def test_cells_of_every_type():
    data = workbook(["Friday"], [], [None, "Name", "HP", "Important"], [None, 7, 12.0, True], [None, "Bo", "6/10", 0])
    assert read(data, "name hp max_hp important") == [("7", 12, 12, True), ("Bo", 6, 10, False)]


def test_the_sheet_with_a_roster_is_chosen_and_named():
    def cover_first(book):
        book.create_sheet("Read me", 0).append(["Bring snacks"])

    engine, remarks = imported(workbook(*ANN, then=cover_first))
    assert cast(engine) == ["Ann"]
    assert remarks == 'Only the sheet "Sheet" is read, not "Read me".'


def test_a_team_merged_downwards_holds_for_each_row():
    data = workbook(
        ["Team", "Name"], ["Reds", "A"], [None, "B"], [None, "C"], then=lambda b: b.active.merge_cells("A2:A3")
    )
    assert read(data, "name team") == [("A", "Reds"), ("B", "Reds"), ("C", None)]


def test_a_formula_gives_its_result_and_is_refused_without_one():
    data = workbook(["Name", "HP"], ["Ann", "=5+7"])
    assert 'Row 2, column "HP": "=5+7" is a formula without a result' in refused(data)
    solved = with_part(data, SHEET, lambda xml: xml.replace(b"<v />", b"<v/>").replace(b"<v/>", b"<v>12</v>"))
    assert read(solved, "hp") == [12]


def test_six_of_ten_that_excel_made_a_date_is_refused():
    assert '"2026-06-10" is a date' in refused(workbook(["Name", "HP"], ["Ann", datetime.datetime(2026, 6, 10)]))


@pytest.mark.parametrize("claimed", [b"A1:XFD1048576", b"A1:A1"])
def test_the_size_that_a_sheet_claims_does_not_matter(claimed):
    assert read(with_part(workbook(*ANN), SHEET, lambda xml: xml.replace(b"A1:B2", claimed)), "hp") == [7]


@pytest.mark.parametrize("corner", ["XFD1048576", "A1048576", "XFD3"])
def test_a_sheet_that_really_is_huge_is_refused(corner):
    assert "too " in refused(workbook(*ANN, then=lambda book: book.active.__setitem__(corner, "x")))


@pytest.mark.parametrize(
    ("part", "change"),
    [
        (SHEET, lambda xml: xml + b" " * 21_000_000),
        (SHEET, lambda xml: xml.replace(b"</sheetData>", b"<row/>" * 900_000 + b"</sheetData>")),
        ("xl/styles.xml", lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * 200_000 + b"</cellXfs>")),
        (SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml),
    ],
)
def test_a_workbook_that_unpacks_to_something_huge_is_refused(part, change):
    assert "too large once it is unpacked" in refused(with_part(workbook(*ANN), part, change))


def test_a_damaged_workbook_is_refused():
    data = workbook(*ANN)
    assert "damaged" in refused(data[: len(data) // 2])
    assert "damaged" in refused(with_part(data, SHEET, lambda xml: xml[:-40]))
