"""The last result is not cut short, and the log prints what the window accepts."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.panels.qags.test_qags_panel import FIVE_AND_EIGHT
from tests.ui.sweep import label_faults
from ui.exchange.last_result import LastResult
from ui.widgets import Label


def test_a_long_result_gets_smaller_rather_than_lose_its_end(gm):
    gm.start("qags", FIVE_AND_EIGHT + 'set "Thug 1" melee_weapon=big+fire\nmelee "Thug 1" Cyrus rolls=9,20')
    result = gm.window.findChild(LastResult)
    assert result.words.headline.text().endswith("sets them alight") and result.words.lines[1].text().endswith(
        "a Bad Break"
    )
    assert not any(label.is_elided() for label in (result.words.headline, *result.words.lines))


def test_all_who_did_not_act_are_named(gm):
    gm.start("qags", FIVE_AND_EIGHT + "end-round")
    line = gm.window.findChild(LastResult).words.lines[0]
    assert line.text().endswith("did not act") and line.wordWrap()
    assert line.height() >= line.heightForWidth(line.width()) > line.fontMetrics().height()


def test_an_edit_is_logged_in_plain_words(gm):
    gm.start("qags", 'add Ann\nset Ann words="Pirate 14" melee_weapon="Cutlass +3"')
    detail = gm.session.fight.history.to_undo.log[0].detail
    assert "→ Pirate 14" in detail and "→ Cutlass +3" in detail


@pytest.mark.parametrize(
    ("rules", "short", "long"),
    [
        ("qags", "damage Ann 1", "area Ann Rat rolls=3,19,19,19,19,19,19"),
        ("sporebound", "damage Ann 1", "damage Rat,Ann 2"),
    ],
)
def test_a_result_that_is_cut_short_can_be_shown_whole(gm, rules, short, long):
    gm.start(rules, f"add Ann\nadd Rat count=6\n{short}").window.resize(1280, 720)
    gm.settle()
    words = gm.window.findChild(LastResult).words
    assert not words.show_all.isVisible()
    gm.session.do(long)
    gm.settle()
    gm.click(words.show_all)
    popup = QApplication.activePopupWidget()
    log = gm.session.fight.history.to_undo.log
    assert [each.text() for each in popup.findChildren(Label)] == [t for e in log for t in (e.text, e.detail) if t]
    assert label_faults(popup.findChildren(Label)) == []
    popup.close()


def test_in_a_tied_step_no_one_blow_is_the_headline(gm):
    cast = "add Ann hp=20 team=A\nadd Bo hp=30 team=B\ncard Ann 3\ncard Bo 3\nreveal\nattack Ann Bo\nattack Bo Ann"
    words = gm.start("sporebound", cast).window.findChild(LastResult).words
    line = words.lines[0].text()
    assert words.headline.text() == "Bo takes 3 and Ann takes 3" and "Ann attacks Bo" in line and "→" not in line


def test_a_break_that_the_arithmetic_would_cut_off_gets_a_place_of_its_own(gm):
    gm.start("qags", 'add "Professor Quill" melee=12\nadd Mook hp=2\nmelee Professor Mook rolls=12,20')
    line = gm.window.findChild(LastResult).words.lines[1].text()
    assert line == "Mook dies  ·  Professor Quill: a Lucky Break  ·  Mook: a Bad Break"
