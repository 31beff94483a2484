"""Saves that are called out, and Legendary Resistance."""

import pytest

from tests.ui.panels.d20.test_d20_panel import WYRM, fight, log, odds, press, sheet
from tracker.games.d20.tactics import D20Tactics
from tracker.text.refusal import Refusal

LICH = 'add Lich team=Foes hp=99 initiative=1 counters="Legendary Resistance 1"'


def test_a_player_without_scores_can_make_any_save(gm):
    fight(gm, after="area Boss Ann,Bo,Cy using=Breath")
    assert "DC 30" in gm.workspace.exchange.question.so_far.text()
    gm.type("y")
    assert odds(gm).data["damage"]["Ann"] == {"3": 1}
    gm.click(gm.button("Failed"))
    gm.type("20")
    gm.key("Enter")
    assert [sheet(gm, name).hp for name in ("Ann", "Bo", "Cy")] == [27, 24, 24]
    assert "Ann makes a Dexterity save against Breath (called out, against DC 30)" in log(gm)
    gm.line("amend rolls=3")
    assert not gm.session.fight.pending and "20 → 3" in log(gm) and sheet(gm, "Ann").hp == 27


def test_only_a_save_is_answered_without_its_die(gm):
    fight(gm, before="learn Ann Sword bonus=1 damage=1", after="attack Ann Boss")
    gm.line("answer yes")
    assert gm.session.fight.pending.question.key.endswith("d20")


@pytest.mark.parametrize("state", ["", "condition Lich Stunned"])
def test_legendary_resistance_is_offered_after_a_failed_save(gm, state):
    fight(gm, LICH, state)
    button = gm.panel.play.afterthought
    assert not button.isVisible()
    gm.line("area Boss Lich,Scout save=dex dc=40 damage=2d6 half effect=Prone rolls=4,6")
    assert (sheet(gm, "Lich").hp, sheet(gm, "Scout").hp) == (89, 10)
    press(gm, "Legendary Resistance")
    assert (sheet(gm, "Lich").hp, sheet(gm, "Scout").hp, sheet(gm, "Lich").counters[0].left) == (94, 10, 0)
    assert "Lich uses Legendary Resistance" in log(gm) and "Lich is Prone" not in log(gm) and not button.isVisible()
    gm.line("amend rolls=2,2")
    assert (sheet(gm, "Lich").hp, sheet(gm, "Lich").counters[0].left) == (97, 0)
    gm.line("save Lich wis dc=40")
    assert not button.isVisible()
    with pytest.raises(Refusal, match="offers Lich nothing"):
        gm.session.engine.do("amend use=Lich")


def test_the_dead_are_not_offered_as_a_target(gm):
    fight(gm)
    gm.click_row("Scout")
    gm.type("50")
    gm.key("Enter")
    assert "onto Scout" not in gm.panel.play.hint.text()


def test_a_legendary_action_that_was_passed_is_not_offered_during_a_death_save(gm):
    fight(gm, WYRM, "damage Ann 30\nnext")
    gm.key("Enter", "Enter")
    assert "death save" in gm.session.fight.pending.question.prompt
    assert "legendary" not in gm.panel.play.hint.text()


def test_a_spell_on_one_is_not_called_an_area_and_a_pet_takes_no_xp(gm):
    fight(gm, "add Wolf team=Heroes cr=1/4 initiative=1\nset Boss xp=500", "area Boss Scout damage=1")
    assert log(gm).startswith("Boss targets Scout")
    assert D20Tactics.reward(gm.session.scene) == "500 XP, or 100 each"


def test_the_roster_marks_whoever_rolls_a_death_save_as_having_the_turn(gm):
    def marked():
        roster = gm.roster.roster
        rows = {each.name: roster.row(roster.node_for(each.id)) for each in gm.session.scene}
        ringed = [gm.session.scene.name(who) for who in gm.panel.involved()]
        return [name for name, row in rows.items() if any(chip.text == "Now" for chip in row.chips)], ringed

    gm.start("d20", "team Heroes players\nadd Orc initiative=20\nadd Ann team=Heroes hp=5 initiative=9\ninitiative")
    for line in ("damage Ann 5", "next"):
        assert marked() == (["Orc"], ["Orc"])
        gm.line(line)
    assert gm.session.fight.pending and marked() == (["Ann"], ["Ann"])
    gm.key("Ctrl+Z")
    assert marked() == (["Orc"], ["Orc"])
