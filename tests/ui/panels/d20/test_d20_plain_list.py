"""A fight with only names and totals, and conditions outside the panel."""

import pytest
from PySide6.QtWidgets import QApplication

from tracker.model.player_layout import Health
from tracker.players.view import player_view
from ui.roster.cells import edit_cell
from ui.side.conditions import Conditions
from ui.widgets.suggestions import BoxSuggestions

NAMES = "team Heroes players\nadd Ann team=Heroes initiative=17\nadd Orc initiative=12\ninitiative"


def cells(gm, name):
    return [gm.index(name, column).data() for column in (2, 3)]


def healths(gm):
    return {each.name: each.health for band in player_view(gm.session.fight).stage.bands for each in band.portraits}


def test_numbers_that_nobody_gave_are_not_shown(gm):
    gm.start("d20", NAMES)
    assert "10" not in str(cells(gm, "Ann")) and healths(gm) == {"Ann": None, "Orc": Health("Unhurt")}
    gm.click_row("Orc")
    gm.type("4")
    assert "count as 10" in gm.panel.play.hint.text()
    gm.key("Enter")
    gm.line("set Ann hp=10 ac=10")
    assert (cells(gm, "Ann"), cells(gm, "Orc")[0]) == (["10/10", "10"], "6/10") and all(healths(gm).values())


@pytest.mark.parametrize("place", ["form", "sheet"])
def test_conditions_are_suggested_with_what_they_do(gm, place):
    gm.start("d20", NAMES).click_row("Orc")
    if place == "form":
        gm.key("Ctrl+T")
    else:
        gm.act("tab-Sheet")
        gm.window.findChild(Conditions).text.setFocus()
    gm.type("poi")
    (offered,) = QApplication.focusWidget().findChild(BoxSuggestions).popup.items
    assert "disadvantage" in offered.help
    gm.key("Down", "Enter")
    gm.check("Orc effects=Poisoned")


def test_the_first_hp_that_are_typed_are_the_maximum_too(gm):
    gm.start("d20", NAMES)
    rules, orc = gm.session.rules, gm.session.scene.ids()[1]
    for typed, shown in (("7", "7/7"), ("4", "4/7")):
        gm.session.do(edit_cell(rules, gm.session.scene, orc, rules.columns[1], typed))
        assert cells(gm, "Orc")[0] == shown
