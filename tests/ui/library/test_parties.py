"""A saved party and the encounters that it is in keep each other up to date."""

from tests.ui.library.test_page import HEROES, dialog, library, saved, told

PARTY = f"{HEROES}\nteam Heroes players"


def add_party(gm):
    library(gm)
    gm.type("heroes")
    gm.key("Return")


def hp_in_library(name):
    return next(member.fields["hp"] for member in saved("Heroes").members if member.name == name)


def test_adding_a_party_again_brings_its_newer_state_and_clones_nobody(gm):
    gm.start("qags", PARTY).act("save-party")
    gm.start("qags", "add Ogre team=Foes")
    add_party(gm)
    prepared = gm.session.fight
    gm.start("qags", f"{PARTY}\ndamage Ann 5\nset Bo name=Bones\nadd Ida team=Heroes").act("save-party")
    assert [member.name for member in saved("Heroes").members] == ["Ann", "Bones", "Cy", "Dee", "Eli", "Ida"]
    add_party(gm.open(prepared))
    assert gm.rows()[1] == ["Heroes", "Ann", "Bones", "Cy", "Dee", "Eli", "Ida"]
    gm.check("Ann hp=7")
    steps = gm.session.fight.history.done
    assert steps == prepared.history.done + 1
    gm.click(gm.button("Update"))
    assert gm.session.fight.history.done == steps


def test_a_stale_encounter_does_not_overwrite_the_wounded_party_unasked(gm):
    gm.start("qags", f"{PARTY}\ndamage Ann 5").act("save-party")
    gm.start("qags", PARTY).act("save-party")
    assert hp_in_library("Ann") == 7
    assert "newer state of Ann." in told(gm)
    gm.click(gm.button("Overwrite the library"))
    assert hp_in_library("Ann") == 12


def test_a_stale_library_does_not_heal_the_wounded_party_unasked(gm):
    gm.start("qags", PARTY).act("save-party")
    gm.session.do("damage Ann 5")
    gm.session.do("remove Eli")
    add_party(gm)
    gm.check("Ann hp=7")
    gm.check("Eli hp=12")
    gm.click(gm.button("Use the library's"))
    gm.check("Ann hp=12")
    assert len(gm.session.scene) == 5


def test_a_rest_is_saved_back_and_the_fight_before_it_is_then_stale(gm):
    gm.start("qags", f"{PARTY}\ndamage Ann 5").act("save-party")
    before_the_rest = gm.session.fight
    gm.session.do("rest")
    gm.act("save-party")
    assert hp_in_library("Ann") == 12
    gm.open(before_the_rest).act("save-party")
    assert hp_in_library("Ann") == 12


def test_a_hero_renamed_in_the_library_is_still_that_hero(gm):
    gm.start("qags", PARTY).act("save-party")
    page = library(gm)
    gm.type("heroes")
    gm.click(page.edit)
    dialog(gm).form.editors["name"].entry.setText("Anna")
    gm.click(dialog(gm).save)
    gm.click(page.first)
    assert gm.rows() == [["Heroes", "Anna", "Bo", "Cy", "Dee", "Eli"]]
