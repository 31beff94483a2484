"""What the GM may do while an import or an export is still at work."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.tracker.transfer.spreadsheets.importing import cast, read
from tests.ui.file_dialog import answer_the_dialog
from tests.ui.transfer.test_preview import pasted, preview
from tracker.commands.enlist import Enlist
from tracker.transfer.spreadsheets import writing
from tracker.transfer.spreadsheets.row_reader import RowReader
from ui.transfer import progress
from ui.transfer.preview import ImportPreview

NAMES = [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
ROWS = "Name,HP\n" + "".join(f"{name},9\n" for name in NAMES)


@pytest.fixture
def hold(monkeypatch, qtbot):
    """Makes a function wait when a worker calls it. Gives a wait for that moment, and the gate that lets it go on."""
    reached, gate = threading.Event(), threading.Event()
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)

    def hold(owner, name):
        def held(*arguments, run=getattr(owner, name)):  # noqa: B008
            if threading.current_thread() is not threading.main_thread():
                reached.set()
                gate.wait(60)
            return run(*arguments)

        monkeypatch.setattr(owner, name, held)
        return lambda: qtbot.waitUntil(reached.is_set, timeout=60_000), gate

    yield hold
    gate.set()


@pytest.fixture
def reading(gm, hold, tmp_path):
    (tmp_path / "guests.csv").write_text(ROWS)
    await_it, gate = hold(RowReader, "recruit")
    gm.start("qags").window.transfer.import_file(tmp_path / "guests.csv")
    await_it()
    return gate


def test_play_goes_on_beside_a_long_import_which_shows_its_progress_and_plans_for_the_present(gm, qtbot, reading):
    qtbot.waitUntil(lambda: gm.window.context.notices.messages() == ["Reading creature 1 of 20…"])
    gm.session.do('add "Guest A"')
    reading.set()
    assert "Repeated names are numbered: Guest A 2." in preview(gm).remarks.text()
    assert gm.window.context.notices.messages() == []


def test_the_preview_does_not_open_under_the_fingers_of_a_gm_who_plays_on(gm, reading):
    notices = gm.window.context.notices
    QTest.keyClick(gm.window.windowHandle(), "A")
    reading.set()
    gm.settle()
    assert notices.messages() == ["guests.csv is ready to import."]
    assert not gm.window.findChild(ImportPreview).isVisible()
    gm.session.do('add "Guest B"')
    gm.click(gm.button("Preview", notices))
    assert "Guest B 2" in preview(gm).remarks.text()
    assert notices.messages() == []


@pytest.mark.parametrize("how", ["cancel", "another encounter", "close"])
def test_an_import_that_is_given_up_leaves_nothing_behind(gm, qtbot, reading, how):
    notices = gm.window.context.notices
    qtbot.waitUntil(lambda: bool(notices.messages()))
    if how == "cancel":
        gm.click(gm.button("Cancel", notices))
    elif how == "close":
        gm.launch()
    else:
        gm.start("d20")
    reading.set()
    gm.settle()
    assert gm.window.findChildren(ImportPreview) == []
    assert (gm.window.context.notices.messages(), len(gm.session.scene)) == ([], 0)


def test_an_enter_that_comes_before_the_new_plan_adds_those_of_the_new_plan(gm, hold):
    shown = pasted(gm.start("qags"), ROWS)
    await_it, gate = hold(RowReader, "recruit")
    shown.cells.setData(shown.cells.index(0, 0), Qt.CheckState.Unchecked.value, Qt.ItemDataRole.CheckStateRole)
    await_it()
    QTest.keyClick(shown, Qt.Key.Key_Return)
    gate.set()
    assert (preview(gm), cast(gm.session.engine)) == (None, NAMES[1:])


def test_an_enter_that_comes_before_a_plan_with_a_fault_adds_nobody(gm):
    shown = pasted(gm.start("qags"), ROWS)
    shown.cells.setData(shown.cells.index(0, 1), "-5x")
    QTest.keyClick(shown, Qt.Key.Key_Return)
    assert (preview(gm), len(gm.session.scene)) == (shown, 0)
    assert "-5x" in shown.faults.message()


@pytest.mark.parametrize(
    ("meanwhile", "names"), [("Return", NAMES), ("Escape", []), ("a step", ["Zed", *NAMES]), ("another encounter", [])]
)
def test_while_they_are_being_added(gm, hold, meanwhile, names):
    shown = pasted(gm.start("qags"), ROWS)
    await_it, gate = hold(Enlist, "run")
    shown.add.click()
    await_it()
    if meanwhile == "a step":
        gm.session.do("add Zed")
    elif meanwhile == "another encounter":
        gm.start("qags")
    else:
        QTest.keyClick(shown, Qt.Key[f"Key_{meanwhile}"])
    gate.set()
    assert (preview(gm), sorted(cast(gm.session.engine))) == (None, sorted(names))


@pytest.mark.parametrize("meanwhile", ["a step", "close"])
def test_an_export_is_of_the_moment_and_is_finished_whatever_follows(gm, qtbot, hold, tmp_path, meanwhile):
    await_it, gate = hold(writing, "scene_to_export")
    gm.start("qags", "add Ann body=12")
    answer_the_dialog(str(tmp_path / "cast"))
    gm.window.context.actions.trigger("export-csv")
    await_it()
    if meanwhile == "close":
        gm.quit()
    else:
        gm.session.do("add Bob")
    gate.set()
    qtbot.waitUntil((tmp_path / "cast.csv").exists)
    assert read((tmp_path / "cast.csv").read_bytes(), "name body") == [("Ann", 12)]
