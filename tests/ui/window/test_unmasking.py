"""The ways in which a GM tries to show a true name."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.playing import play
from tracker.players.view import player_view
from tracker.reports.report import players_report
from tracker.text.refusal import Refusal

MASKED = "add Voss alias=Gull\nadd Ann"


@pytest.mark.parametrize("line", ["unmask Voss", "unmask gull", "unmask Voss,Ann"])
def test_a_line_unmasks(gm, line):
    gm.start("qags", MASKED).line(line)
    assert [each.alias for each in gm.session.scene] == [None, None]


@pytest.mark.parametrize(("line", "told"), [("reveal Voss", "unmask Voss"), ("unmask Ann", "true name already")])
def test_a_line_that_would_change_nothing_says_why(gm, line, told):
    before = gm.start("qags", MASKED).session.fight
    assert told in gm.session.attempt(line).message
    assert gm.session.fight is before


@pytest.mark.parametrize("name", ["Voss", "Ann"])
def test_the_rows_menu_unmasks_those_with_an_alias(gm, name):
    gm.start("qags", MASKED).click_row(name)
    gm.roster.customContextMenuRequested.emit(gm.row_point(name))
    menu = QApplication.activePopupWidget()
    entries = [each for each in menu.actions() if each.text().startswith("Unmask")]
    for entry in entries:
        entry.trigger()
    menu.close()
    assert (len(entries), gm.session.scene[1].alias) == ((1, None) if name == "Voss" else (0, "Gull"))


def test_a_double_click_on_armor_is_not_for_the_open_alias_form(gm):
    gm.start("qags", MASKED).click_row("Voss")
    gm.act("alias")
    gm.double_click_row("Voss", 1 + [each.field for each in gm.session.rules.columns].index("armor"))
    gm.type("2")
    gm.key("Enter")
    gm.check("Voss alias=Gull armor=2")


@pytest.mark.parametrize(
    ("rules", "line", "told"),
    [
        ("qags", "unmask Voss", "alias NAME none"),
        ("qags", "escape Voss", "flee NAME"),
        ("highcard", "flee Voss", "remove NAME"),
        ("sporebound", "flee Voss", "escape NAME"),
    ],
)
def test_a_word_that_is_no_verb_points_to_the_games_own(rules, line, told):
    with pytest.raises(Refusal, match=told):
        play(rules, MASKED).do(line)


@pytest.mark.parametrize(
    ("earlier", "line", "is_told"),
    [
        ("melee Ann Voss rolls=5,20", "unmask Voss", True),
        ("melee Ann Voss rolls=5,20", "alias Voss none", False),
        ("melee Ann Voss rolls=5,20\nset Voss hidden", "unmask Voss", False),
        ("", "unmask Voss", False),
    ],
)
def test_players_are_told_who_it_is_only_when_they_have_met_the_alias(gm, earlier, line, is_told):
    gm.start("qags", f"{MASKED}\n{earlier}").line(line)
    gm.line("set Voss hidden=no")
    story = [text for chapter in players_report(gm.session.fight).story for text, _ in chapter.lines]
    assert ["Gull is Voss" in lines for lines in (story, player_view(gm.session.fight).result)] == [is_told] * 2


def test_the_same_alias_once_more_takes_the_unmasking_from_the_recap(gm):
    gm.start("qags", f"{MASKED}\nmelee Ann Voss rolls=5,20").line("unmask Voss")
    assert gm.session.fight.history.to_undo.title == "Unmask Voss"
    gm.line("set Voss alias=Gull")
    assert [text for text, _ in players_report(gm.session.fight).story[0].lines] == ["Ann beats Gull"]


def test_announcing_is_refused_beside_a_new_alias():
    with pytest.raises(Refusal, match="goes with the alias none"):
        play("qags", f"{MASKED}\nalias Voss Beggar announce")
