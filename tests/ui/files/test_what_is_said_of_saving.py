"""No undo is reversed in silence, and what the window says of its file is true."""

import pytest
from PySide6.QtWidgets import QFileDialog, QToolButton

from tests.saving import full_disk, saved
from tracker.saves.encounter_file import open_encounter


def told(gm):
    return " ".join(gm.window.context.notices.messages())


@pytest.mark.parametrize(
    ("saved_lines", "unsaved", "outside", "ours"),
    [
        ((), "undo", "add Cy", "Bob hp=9"),
        (("undo",), "redo", "undo", "Bob hp=7"),
        (("team Heroes players", "melee Ann Bob"), "undo", "answer 3", "Bob hp=7"),
    ],
)
def test_an_undo_or_redo_that_was_never_saved_is_a_conflict_and_can_be_had_back(
    gm, tmp_path, saved_lines, unsaved, outside, ours
):
    gm.launch(path := saved(tmp_path))
    for line in saved_lines:
        assert gm.session.do(line)
    with full_disk(tmp_path):
        assert gm.session.do(unsaved)
    open_encounter(path).do(outside)
    gm.window.files.watcher.check()
    assert "Undo brings yours back" in told(gm)
    gm.key("Ctrl+Z")
    gm.check(ours)


def test_the_same_undo_on_both_sides_is_no_conflict(gm, tmp_path):
    gm.launch(path := saved(tmp_path))
    with full_disk(tmp_path):
        gm.session.do("undo")
    theirs = open_encounter(path)
    for line in ("undo", "add Cy team=Late"):
        theirs.do(line)
    gm.window.files.watcher.check()
    assert (told(gm), gm.session.fight) == ("", theirs.fight)


@pytest.mark.parametrize("key", ["redo", "undo"])
def test_undo_and_redo_do_not_act_on_a_step_that_the_window_has_not_shown(gm, tmp_path, key):
    gm.launch(path := saved(tmp_path))
    gm.session.do("undo")
    (theirs := open_encounter(path)).do("undo")
    gm.act(key)
    assert (gm.session.fight, "changed outside" in gm.refusal) == (theirs.fight, True)


@pytest.mark.parametrize("line", ["redo", "add Cy"])
def test_an_undo_from_outside_is_told_for_as_long_as_redo_brings_it_back(gm, tmp_path, qtbot, line):
    gm.launch(path := saved(tmp_path))
    open_encounter(path).do("undo")
    qtbot.waitUntil(lambda: "Undone outside this window: Damage Bob" in told(gm))
    assert gm.session.do(line)
    assert "Undone" not in told(gm)


def test_saved_nowhere_goes_once_a_save_succeeds(gm, tmp_path, fracas_home):
    gm.launch(saved(tmp_path))
    with full_disk(tmp_path, fracas_home):
        gm.session.do("add Cy team=Late")
        assert not gm.window.files.close()
        assert "saved nowhere" in told(gm)
    gm.click(gm.button("Try again"))
    assert (told(gm), gm.window.files.status) == ("", "Saved")


@pytest.mark.parametrize("renamed", ["games/tuesday", "games"])
def test_saved_goes_when_a_folder_above_the_file_is_renamed(gm, tmp_path, qtbot, renamed):
    (folder := tmp_path / "games" / "tuesday").mkdir(parents=True)
    gm.launch(saved(folder))
    (tmp_path / renamed).rename(tmp_path / "elsewhere")
    qtbot.waitUntil(lambda: gm.window.files.status == "Not saved")
    (tmp_path / "elsewhere").rename(tmp_path / renamed)
    gm.click(gm.button("Try again"))
    assert gm.window.files.status == "Saved"


def test_the_file_dialogs_buttons_are_words(qtbot, each_theme):
    qtbot.addWidget(dialog := QFileDialog())
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.show()
    buttons = [each for each in dialog.findChildren(QToolButton) if each.isVisible()]
    assert {(each.text() != "", each.toolButtonStyle().name) for each in buttons} == {(True, "ToolButtonTextOnly")}
    assert all(each.fontMetrics().horizontalAdvance(each.text()) + 10 <= each.width() for each in buttons)
