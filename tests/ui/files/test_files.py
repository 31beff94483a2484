"""Opening, saving and rescuing encounters, in the real window."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.playing import play
from tests.saving import edited, full_disk, names, saved
from tracker.disk.backups import Backups
from tracker.disk.error_log import logged_errors
from tracker.saves.encounter_file import open_encounter, read_fight
from tracker.saves.recovery import recovery_copies
from ui.files import file_watcher
from ui.files.version_list import VersionList
from ui.style import theme
from ui.window import errors
from ui.window.error_log import ErrorLog


@pytest.fixture(autouse=True)
def _quick_timers(monkeypatch):
    monkeypatch.setattr(file_watcher, "_SETTLE_MS", 5)
    monkeypatch.setattr(file_watcher, "_RETRY_MS", 20)


@pytest.fixture
def choose(monkeypatch):
    """Sets what the next file dialog answers."""

    def answer(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    return answer


@pytest.fixture
def path(tmp_path):
    return saved(tmp_path, "add Ann\nadd Bob", "highcard")


def told(gm):
    return " ".join(gm.window.context.notices.messages())


def recent(gm):
    return [each.name for each in gm.window.files.recent()]


def test_new_keeps_the_untitled_encounter_even_if_the_settings_are_lost(gm, fracas_home):
    gm.start("highcard", "add Ann").key("Ctrl+N")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert (names(gm.session.fight), recent(gm)) == ([], ["Untitled High card", "Test"])
    gm.quit()
    (fracas_home / "settings.json").write_text("{")
    assert sorted(recent(gm.launch())) == ["Test", "Untitled High card"]
    gm.act(f"recent-{recent(gm).index('Test') + 1}")
    assert names(gm.session.fight) == ["Ann"]


def test_a_start_resumes_the_last_encounter_unless_it_was_closed(gm, path, choose):
    gm.start("highcard", "add Cy")
    assert names(gm.launch().session.fight) == ["Cy"]
    choose(path)
    gm.key("Ctrl+O")
    assert gm.launch().window.files.path == path
    gm.key("Ctrl+W")
    assert (gm.launch().session, recent(gm)) == (None, ["fight", "Test"])


def test_saving_gives_an_untitled_encounter_its_file_and_backups(gm, qtbot, tmp_path, choose):
    session, untitled = gm.start("highcard", "add Ann").session, gm.window.files.path
    choose(tmp_path / "Act 1.5")
    gm.key("Ctrl+S")
    session.do("add Bob")
    assert (gm.session, recent(gm), untitled.exists()) == (session, ["Act 1.5"], False)
    path = tmp_path / "Act 1.5.fracas"
    assert names(path) == ["Ann", "Bob"]
    qtbot.waitUntil(lambda: len(Backups(path).all()) == 3)


def test_an_added_ending_never_replaces_a_file_unasked(gm, path, choose):
    gm.start("highcard", "add Cy")
    choose(path.with_suffix(""))
    gm.key("Ctrl+S")
    assert names(path) == ["Ann", "Bob"]
    gm.click(gm.button("Replace it"))
    assert names(path) == ["Cy"]
    assert [names(each.path) for each in Backups(path).all() if each.occasion == "replaced"] == [["Ann", "Bob"]]


def test_running_a_copy_and_exporting_leave_the_original_as_it_was(gm, path, choose):
    old = path.read_bytes()
    gm.launch(path)
    choose(path)
    gm.act("export-bare")
    assert "is the open encounter" in told(gm)
    gm.act("run-a-copy")
    gm.session.do("remove Bob")
    choose(out := path.with_name("out.fracas"))
    gm.act("export-bare")
    assert (path.read_bytes(), names(out), b"Bob" in out.read_bytes()) == (old, ["Ann"], False)


def test_a_deleted_untitled_encounter_can_be_brought_back(gm):
    gm.start("highcard", "add Ann").act("delete")
    assert (gm.session, recent(gm)) == (None, [])
    gm.click(gm.button("Bring it back"))
    assert names(gm.window.files.path) == ["Ann"]


def test_an_unreadable_file_gets_a_plain_message_and_nothing_changes(gm, tmp_path):
    session = gm.start("highcard").session
    (other := tmp_path / "other.json").write_text('{"name": "x"}')
    assert not gm.window.files.open(other)
    assert told(gm).startswith("other.json cannot be opened. It is JSON, but not a Fracas encounter")
    assert (gm.session, recent(gm)) == (session, ["Test"])


def test_a_damaged_file_offers_its_backup_and_stays_untouched(gm, path):
    gm.launch(path).session.do("add Cy")
    gm.quit()
    path.write_bytes(damaged := path.read_bytes()[:200])
    gm.launch()
    gm.click(gm.button("Open the backup of today"))
    gm.session.do("undo")
    assert (names(gm.session.fight), path.read_bytes(), told(gm)) == (["Ann", "Bob"], damaged, "")


def test_a_damaged_history_opens_with_a_notice(gm, path):
    with edited(path) as document:
        document["history"] = "gone"
    assert names(gm.launch(path).session.fight) == ["Ann", "Bob"]
    assert "history is damaged" in told(gm)


def test_outside_changes_appear_by_themselves_and_can_be_undone(gm, path, qtbot):
    gm.launch(path).session.do("add Cy")
    for name in ("Di", "Ed"):
        open_encounter(path).do(f"add {name}")
        qtbot.waitUntil(lambda name=name: name in names(gm.session.fight))
    with edited(path) as document:
        document["encounter"]["combatants"].append({"name": "Flo"})
    qtbot.waitUntil(lambda: "Flo" in names(gm.session.fight))
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert (names(path), told(gm)) == (["Ann", "Bob", "Cy", "Di"], "")
    qtbot.waitUntil(lambda: not any(each.isActive() for each in gm.window.files.watcher.findChildren(QTimer)))


def test_a_mistake_made_while_the_window_is_open_is_reported_until_it_is_mended(gm, path, qtbot):
    good = path.read_bytes()
    gm.launch(path)
    path.write_bytes(bad := good.replace(b'"Ann"', b"Ann", 1))
    qtbot.waitUntil(lambda: "Line " in told(gm))
    assert gm.session.do("add Cy")
    assert path.read_bytes() == bad
    path.write_bytes(good)
    qtbot.waitUntil(lambda: not told(gm))
    assert names(path) == ["Ann", "Bob", "Cy"]


def test_a_deleted_file_is_saved_again(gm, path, qtbot):
    gm.launch(path)
    path.unlink()
    qtbot.waitUntil(path.exists)
    assert (names(path), "moved or deleted" in told(gm)) == (["Ann", "Bob"], True)


def test_the_fight_goes_on_under_a_banner_until_saving_works_again(gm, path, qtbot):
    gm.launch(path)
    with full_disk(path.parent):
        assert gm.session.do("add Cy")
        assert ("the disk is full" in told(gm), gm.window.files.status) == (True, "Not saved")
        assert [names(each.path) for each in recovery_copies()] == [["Ann", "Bob", "Cy"]]
    qtbot.waitUntil(lambda: not told(gm))
    assert (names(path)[-1], gm.window.files.status, recovery_copies()) == ("Cy", "Saved", [])


def test_unsaved_steps_and_an_outside_change_are_both_kept(gm, path):
    gm.launch(path)
    with full_disk(path.parent):
        gm.session.do("add Mine")
    open_encounter(path).do("add Theirs")
    gm.key("Ctrl+S")
    assert ("lacks some of your steps" in told(gm), names(path)[-1]) == (True, "Theirs")
    play(open_encounter(path), "undo\n? Mine card=none")


@pytest.mark.parametrize("meanwhile", ["nothing", "played on", "gone"])
def test_a_recovery_copy_is_offered_at_every_start_until_it_is_taken(gm, path, meanwhile):
    gm.launch(path)
    with full_disk(path.parent):
        gm.session.do("add Cy")
        gm.quit()
    if meanwhile == "gone":
        shutil.rmtree(path.parent)
    elif meanwhile == "played on":
        open_encounter(path).do("add Di")
    gm.launch().launch().click(gm.button("Recover it"))
    assert (names(gm.window.files.path), told(gm), recovery_copies()) == (["Ann", "Bob", "Cy"], "", [])
    gm.key("Ctrl+Z")
    assert names(gm.session.fight) == ["Ann", "Bob", *["Di"] * (meanwhile == "played on")]


def test_a_recovery_copy_that_is_not_needed_goes_to_the_backups(gm, path):
    gm.launch(path)
    with full_disk(path.parent):
        gm.session.do("add Cy")
        gm.quit()
    gm.launch().click(gm.button("Not needed"))
    assert (told(gm.launch()), names(path), names(Backups(path).all()[0].path)[-1]) == ("", ["Ann", "Bob"], "Cy")


def test_an_encounter_that_no_disk_holds_is_not_left_by_accident(gm, fracas_home, tmp_path, choose):
    with full_disk(fracas_home):
        session = gm.start("highcard", "add Ann").session
        assert "No recovery copy" in told(gm)
        assert not (gm.window.files.new("highcard") or gm.window.files.close() or gm.window.close())
        assert gm.session is session
        choose(path := tmp_path / "safe.fracas")
        gm.click(gm.button("Save as…"))
        assert (names(path), told(gm), gm.window.files.close()) == (["Ann"], "", True)


def test_an_earlier_version_is_listed_and_restored_as_a_step(gm, tmp_path, qtbot):
    path = saved(tmp_path)
    gm.launch(path)
    for line in ("end-round", "damage Bob 99"):
        gm.session.do(line)
    gm.act("restore")
    versions = gm.workspace.side.page.list
    qtbot.waitUntil(lambda: versions.count() == 3)
    assert [versions.item(row).text().split("\n")[1].split(" Last step: ")[0] for row in range(3)] == [
        "Round 2. Standing: Ann. Out: Bob.",
        "Round 2. Standing: Ann and Bob.",
        "Round 1. Standing: Ann and Bob.",
    ]
    assert versions.item(2).text().endswith(f"Last step: {gm.session.fight.history.steps[2].title}.")
    gm.key("Down", *["Return"] * 6, "Up", "Return", "Down", "Down", "Return")
    play(open_encounter(path), "? table round=1\n? Bob hp=7")
    gm.key("Ctrl+Z")
    gm.check("Bob hp=0")
    assert read_fight(path) == gm.session.fight


def test_a_versions_row_grows_to_hold_its_words(qtbot):
    qtbot.addWidget(versions := VersionList())
    versions.addItems(["Today\nAnn", f"Today\n{'W' * 200}"])
    versions.resize(300, 600)
    versions.show()
    short, long = (versions.visualItemRect(versions.item(row)).height() for row in range(2))
    font = QFontMetrics(theme.font(13))
    assert long - short >= font.horizontalAdvance("W" * 200) // 300 * font.ascent()


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    "start", [lambda fail: QTimer.singleShot(0, fail), lambda fail: threading.Timer(0, fail).start()]
)
def test_an_unexpected_exception_is_told_and_logged_and_the_window_goes_on(gm, qtbot, monkeypatch, start):
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    errors.install(gm.start("highcard").window.context)
    start(lambda: 1 / 0)
    qtbot.waitUntil(lambda: "Something went wrong" in told(gm))
    assert "ZeroDivisionError" in logged_errors()
    assert gm.session.do("add Ann")
    gm.act("error-log")
    log = next(each for each in QApplication.topLevelWidgets() if isinstance(each, ErrorLog))
    assert log.view.toPlainText().count("ZeroDivisionError") == 1


def test_the_version_with_undone_steps_brings_their_log_back_over_a_stray_step(gm, qtbot):
    gm.start("qags", "add Ann hp=30" + "\ndamage Ann 1" * 6).line("undo 6")
    gm.line("add Gnat")
    gm.act("restore")
    page = gm.workspace.side.page
    qtbot.waitUntil(lambda: any("undid" in page.list.item(row).text() for row in range(page.list.count())))
    page.list.setCurrentRow(next(row for row in range(page.list.count()) if "undid" in page.list.item(row).text()))
    gm.click(gm.button("Restore", page))
    assert [step.title for step in gm.session.fight.history.past[1:]] == ["Damage Ann"] * 6
    assert "They replace 1 step" in page.note.text()
