"""Someone who joins the other side in QAGS may still be paired with it."""

import pytest

FIGHT = "add Ann team=Heroes\nadd Bo team=Heroes\nadd Rat team=Foes\nadd Orc team=Foes\npair Ann Rat\npair Bo Orc\n"


@pytest.mark.parametrize("line", ["move Rat team=Heroes", "set Rat team=Heroes"])
def test_the_window_offers_to_unpair_new_teammates(gm, line):
    gm.start("qags", FIGHT).line(line)
    assert gm.window.context.notices.messages() == ["Ann and Rat are on one team now, and still fight each other."]
    gm.key("Ctrl+B")
    assert [each.name for each in gm.session.scene if each.sheet.pairings] == ["Bo"]


@pytest.mark.parametrize("line", ["move Rat team=Strays", "team Heroes name=Crew"])
def test_it_leaves_other_changes_alone(gm, line):
    gm.start("qags", f"{FIGHT}pair Bo Ann").line(line)
    assert not any("one team" in each for each in gm.window.context.notices.messages())
