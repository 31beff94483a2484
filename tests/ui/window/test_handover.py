"""A double click on a file, while a window is open."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from tests.playing import play
from tests.ui.real_app import PATIENCE, RealApp
from tracker import create_encounter
from ui.cli.arguments import parse_arguments
from ui.window import handover


@pytest.fixture
def ambush(tmp_path):
    create_encounter(file := tmp_path / "Zoë's ambush.fracas", play("qags", "add Dragon").fight)
    return file


@pytest.fixture
def double_click(gm, qtbot):
    gm.start("qags", "add Ann")
    gm.window.take_handovers()

    def run(file):
        with ThreadPoolExecutor() as other_process:
            taken = other_process.submit(handover.hand_over, file)
            qtbot.waitUntil(taken.done)
        return taken.result()

    return run


def names(gm):
    return [each.name for each in gm.session.fight.encounter.combatants]


@pytest.mark.parametrize(
    ("words", "file", "same"),
    [
        (["a.fracas", "--same-window"], Path("a.fracas"), True),
        (["--same-window", "a.fracas"], Path("a.fracas"), True),
        (["--same-window"], None, True),
        (["a.fracas"], Path("a.fracas"), False),
    ],
)
def test_only_the_flag_asks_for_it(words, file, same):
    arguments = parse_arguments(words)
    assert (arguments.file, arguments.same_window) == (file, same)


def test_the_open_window_takes_the_file_behind_the_curtain(gm, double_click, ambush, monkeypatch):
    gm.act("player-screen")
    monkeypatch.chdir(ambush.parent)
    assert double_click(Path(ambush.name))
    assert (names(gm), gm.window.files.path, gm.window.projector.show.curtain) == (["Dragon"], ambush, True)


def test_without_a_file_it_only_comes_forward(gm, double_click):
    gm.window.showMinimized()
    assert double_click(None)
    assert (names(gm), gm.window.isMinimized()) == (["Ann"], False)


def test_a_file_that_cannot_be_read_is_refused_in_the_open_window(gm, double_click, ambush):
    ambush.write_text("not a fight")
    assert double_click(ambush)
    assert names(gm) == ["Ann"] and any(ambush.name in each for each in gm.window.context.notices.messages())


def test_the_encounter_is_not_swapped_behind_a_dialog(gm, double_click, ambush):
    (dialog := QDialog(gm.window)).open()
    assert double_click(ambush) and names(gm) == ["Ann"]
    dialog.close()
    gm.click(gm.button("Open it"))
    assert names(gm) == ["Dragon"]


def test_a_window_that_hangs_is_given_up_on_and_does_not_act_later(gm, double_click, ambush, monkeypatch, qtbot):
    with monkeypatch.context() as hurried:
        hurried.setattr(handover, "_PATIENCE", 0.05)
        assert not handover.hand_over(ambush)
    assert double_click(None) and names(gm) == ["Ann"]


def test_a_closed_window_takes_nothing(gm, double_click, ambush):
    gm.window.close()
    assert not double_click(ambush)


def test_a_second_process_ends_and_the_first_has_the_file_and_the_keyboard(xserver, ambush):
    xserver.start_window_manager()
    app = RealApp(xserver, "--same-window")
    app.wait_for("bool(window.handovers)")
    app.ask("window.showMinimized()")
    app.wait_for("not window.isActiveWindow()")
    command = [sys.executable, "-m", "ui", ambush, "--same-window"]
    subprocess.run(command, env=xserver.env, check=True, timeout=PATIENCE)
    app.wait_for("window.isActiveWindow() and not window.isMinimized() and field('Dragon', 'name')")
    app.quit()
