from pathlib import Path

from PySide6.QtGui import QFileOpenEvent

from ui.system.macos_open import FinderOpens


def test_a_file_from_the_finder_is_passed_on(qtbot, qapp):
    finder = FinderOpens()
    with qtbot.waitSignal(finder.opened) as opened:
        assert finder.eventFilter(qapp, QFileOpenEvent("dock.fracas"))
    assert opened.args == [Path("dock.fracas")]
