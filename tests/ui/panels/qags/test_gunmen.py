"""Foes who have only a gun, and modifiers that were forgotten."""

import pytest

from tests.ui.panels.menus import choose

HERO = "team Heroes players\nadd Ann team=Heroes hp=30\n"


@pytest.mark.parametrize(
    ("weapons", "kind"), [("ranged-weapon=+3", "shoot"), ("ranged-weapon=+3 melee-weapon=+1", "melee"), ("", "melee")]
)
def test_a_foe_with_only_a_gun_is_offered_a_shot(gm, weapons, kind):
    gm.start("qags", f"{HERO}add Gunman team=Foes {weapons}").key("N")
    gm.click_row("Ann")
    assert (gm.panel.proposal().verb, gm.session.scene.name(gm.panel.proposal().actor)) == (kind, "Gunman")


def test_one_press_takes_a_gun_and_the_word_to_shoot_it_with(gm):
    gm.start("qags", 'add Gunman words="Gunslinger 12" melee-weapon="Pistol +3"').act("grid")
    gm.key("F8")
    sheet = gm.session.scene.sheet(1)
    assert (sheet.ranged, sheet.ranged_weapon) == ("Gunslinger", sheet.melee_weapon)


def test_a_forgotten_modifier_is_chosen_under_its_owner_s_name(gm):
    gm.start("qags", f"{HERO}add Gunman team=Foes\nshoot Gunman Ann rolls=10,13")
    gm.check("Ann hp=20")
    gm.click(gm.button("Amend"))
    choose(gm, "Ann’s modifier", "+2")
    gm.check("Ann hp=30")
    assert "Ann's modifier: 0 → +2" in gm.session.fight.history.to_undo.log[0].detail
