"""The last result is not cut short, and the log prints what the window accepts."""

from tests.ui.panels.qags.test_qags_panel import FIVE_AND_EIGHT
from ui.exchange.last_result import LastResult


def test_a_long_result_gets_smaller_rather_than_lose_its_end(gm):
    gm.start("qags", FIVE_AND_EIGHT + 'set "Thug 1" melee_weapon=big+fire\nmelee "Thug 1" Cyrus rolls=9,20')
    result = gm.window.findChild(LastResult)
    assert result.headline.text().endswith("sets them alight") and result.lines[1].text().endswith("a Bad Break")
    assert not any(label.is_elided() for label in (result.headline, *result.lines))


def test_all_who_did_not_act_are_named(gm):
    gm.start("qags", FIVE_AND_EIGHT + "end-round")
    line = gm.window.findChild(LastResult).lines[0]
    assert line.text().endswith("did not act") and line.wordWrap()
    assert line.height() >= line.heightForWidth(line.width()) > line.fontMetrics().height()


def test_an_edit_is_logged_in_plain_words(gm):
    gm.start("qags", 'add Ann\nset Ann words="Pirate 14" melee_weapon="Cutlass +3"')
    detail = gm.session.fight.history.to_undo.log[0].detail
    assert "→ Pirate 14" in detail and "→ Cutlass +3" in detail
