from tests.ui.library.test_page import dialog, library, listed, saved, told
from tracker.library.bestiary import bestiary

TEAMS = "team Heroes players\nteam Foes\nadd Ann team=Heroes"


def foes(gm):
    return [each for each in gm.session.scene if each.team == "Foes"]


def test_4_gob_adds_four_goblins_to_the_foes(gm):
    library(gm.start("d20", TEAMS))
    gm.type("4 gob")
    gm.key("Return")
    assert [(each.name, each.sheet.hp) for each in foes(gm)] == [(f"Goblin {n}", 7) for n in range(1, 5)]


def test_hit_points_are_rolled_on_request(gm):
    page = library(gm.start("d20", TEAMS))
    page.roll_hp.click()
    page.search.setFocus()
    gm.type("20 ogre")
    gm.key("Return")
    assert len({each.sheet.hp for each in foes(gm)}) > 2


def test_a_copy_is_changed_and_the_bestiary_is_not(gm):
    page = library(gm.start("d20", TEAMS))
    gm.type("giant spider")
    page.item_list.delete_asked.emit()
    assert "cannot be changed" in told(gm)
    gm.click(page.edit)
    dialog(gm).form.editors["ac"].set_value(20)
    dialog(gm).submit()
    (original,) = (each.members[0].fields for each in bestiary("d20") if each.name == "Giant Spider")
    copy = saved("Giant Spider").members[0].fields
    assert (copy["ac"], original["ac"], list(copy["actions"])) == (20, 14, original["actions"])
    page.search.setText("giant spider")
    assert listed(page)[:2] == ["Giant Spider", "Giant Spider"]
    model = page.item_list.model()
    gm.drop(model.mimeData([model.index(1)]), gm.roster.viewport(), gm.row_point("Ann"))
    assert [each.sheet.ac for each in gm.session.scene] == [10, 14]
