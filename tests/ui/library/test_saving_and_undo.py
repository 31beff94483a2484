"""What the library keeps of a wounded foe, and whose Ctrl+Z is."""

import pytest

from tracker.library.file import library_file


def saved():
    return {item.name: item.members[0].fields for item in library_file().read().items if not item.example}


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
@pytest.mark.parametrize("damage", [4, 99])
def test_a_foe_is_saved_unhurt_unless_the_gm_says_otherwise(gm, rules, damage):
    gm.start(rules, f"add Hulk team=Foes hp=15\ndamage Hulk {damage}")
    before = gm.session.fight
    gm.session.select(before.scene().ids())
    gm.act("save-selection")
    assert (saved()["Hulk"]["hp"], saved()["Hulk"]["status"]) == (15, "up") and gm.session.fight is before
    gm.click(gm.button("Keep the wounds"))
    assert saved()["Hulk"]["hp"] == max(0, 15 - damage)


def test_a_player_is_saved_with_their_wounds(gm):
    gm.start("qags", "team Us players\nadd Ann team=Us hp=15\ndamage Ann 4").click_row("Ann")
    gm.act("save-selection")
    assert saved()["Ann"]["hp"] == 11


def test_undo_takes_back_whichever_changed_last(gm):
    gm.start("qags", "add Hulk\nadd Imp")
    for name in ("Hulk", "Imp"):
        gm.click_row(name)
        gm.act("save-selection")
    before = gm.session.fight
    assert gm.button("Undo: Library change")
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert not saved() and gm.session.fight is before
    gm.act("save-selection")
    gm.session.do("damage Hulk 1")
    gm.key("Ctrl+Z")
    assert "Imp" in saved() and gm.session.fight.encounter == before.encounter


def test_the_search_forgives_a_slip(gm):
    gm.start("d20").act("library")
    gm.type("2 gobiln")
    gm.key("Return")
    assert [each.name for each in gm.session.scene] == ["Goblin 1", "Goblin 2"]
