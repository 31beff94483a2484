from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QFileOpenEvent

from ui.system import macos_open
from ui.system.macos_open import FinderOpens


def test_a_file_from_the_finder_is_passed_on(qtbot, qapp):
    finder = FinderOpens()
    with qtbot.waitSignal(finder.opened) as opened:
        assert finder.eventFilter(qapp, QFileOpenEvent("dock.fracas"))
    assert opened.args == [Path("dock.fracas")]


@pytest.mark.parametrize(("platform", "told"), [("darwin", True), ("linux", False)])
def test_on_a_mac_qt_is_told_the_arguments_that_cocoa_will_send_as_files(platform, told, monkeypatch):
    words = ["/venv/bin/fracas", "dock.fracas"]
    monkeypatch.setattr(macos_open, "sys", SimpleNamespace(platform=platform, orig_argv=["python", *words], argv=words))
    arguments = macos_open.arguments_for_qt()
    assert arguments[0] == "fracas"
    assert [word in arguments for word in words] == [told, told]
