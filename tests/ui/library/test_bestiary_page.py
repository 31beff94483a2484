from msgspec.structs import replace

from tests.playing import play
from tests.ui.library.test_page import dialog, library, listed, saved, told
from tracker.engine.engine import Engine
from tracker.library.bestiary import bestiary
from tracker.library.search import best_by_name
from tracker.syntax.newcomer import read_newcomer
from ui.roster.adding import AddStrip
from ui.roster.grid.pane import GridPane
from ui.roster.grid.plan import Plan
from ui.roster.grid.rows import BlankRow
from ui.widgets.suggestions import BoxSuggestions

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


def test_one_enter_too_many_adds_nobody_until_another_is_chosen(gm):
    gm.start("d20", TEAMS).act("library")
    before = len(gm.session.scene)
    gm.type("2 goblin")
    gm.key("Enter", "Enter")
    assert len(gm.session.scene) == before + 2
    gm.key("Down", "Enter")
    assert len(gm.session.scene) == before + 3


def test_the_add_box_says_whom_it_will_add(gm):
    gm.start("d20", f"{TEAMS}\nadd Imp team=Foes").key("Ctrl+I")
    strip = gm.window.findChild(AddStrip)
    strip.team.setText("Foes")
    gm.type("4 gob")
    popup = strip.findChild(BoxSuggestions).popup
    assert popup.note.startswith("Adds this one to Foes") and popup.isVisible()
    assert (popup.items[popup.current].word, popup.items[popup.current].help[:6]) == ("Goblin", "CR 1/4")
    for typed in ("", '2 "gob"', "Kob", "Orc hp=3", "Ogre", "Mage team=Heroes"):
        gm.type(typed)
        gm.key("Return")
    added = {each.name: each.sheet.ac for each in gm.session.scene}
    assert [added[name] for name in ("Goblin 4", "gob 2", "Kob", "Orc", "Ogre", "Mage")] == [15, 10, 10, 10, 11, 10]
    assert not popup.isVisible()


def test_the_grid_searches_the_bestiary_as_a_name_is_typed(gm):
    gm.start("d20", TEAMS).key("F4")
    for typed in ("adult red", "2 undead cr 21"):
        gm.type(typed)
        gm.key("Down", "Return")
    gm.type("adult red")
    gm.key("Return")
    assert [each.name for each in foes(gm)] == ["Adult Red Dragon", "Lich 1", "Lich 2", "adult red"]
    assert [each.sheet.hp for each in foes(gm)] == [256, 135, 135, 10]


def test_every_name_that_is_suggested_can_be_typed():
    scene = play("d20", TEAMS).fight.scene()
    for each in bestiary("d20"):
        assert read_newcomer(f"2 {each.name}", scene.rules, scene).name == each.name


def test_a_short_name_means_the_plainest_creature_or_none():
    boss = replace(best_by_name(bestiary("d20"), "goblin")[0], name="Goblin boss")
    assert [each.name for each in best_by_name([boss, *bestiary("d20")], "gob")] == ["Goblin"]
    assert len(best_by_name(bestiary("d20"), "dragon")) > 40


def test_a_latecomer_joins_the_foes_though_a_hero_is_selected(gm):
    gm.start("d20", f"{TEAMS}\nadd Imp team=Foes\nset Ann initiative=3\ninitiative").click_row("Ann")
    gm.key("Ctrl+I")
    gm.type("ogre")
    gm.key("Return")
    gm.check("Ogre team=Foes hp=59")


def test_the_grid_takes_4_gob():
    fight = play("d20", TEAMS).fight
    engine = Engine(fight)
    engine.do(Plan(fight, [(BlankRow("Foes"), {"name": "4 gob", "initiative": "12"})]).command("Add"))
    play(engine, '? "Goblin 4" ac=15 hp=7 initiative=12 team=Foes')


def test_a_minus_on_a_creature_s_row_hurts_it_and_leaves_its_initiative(gm):
    gm.start("d20", "add Orc initiative=12 hp=15").click_row("Orc")
    gm.type("-5")
    gm.key("Return")
    gm.check("Orc hp=10 initiative=12")


def test_the_about_box_gives_the_credit(gm):
    gm.start("qags").act("about")
    text = dialog(gm).tabs.currentWidget().toPlainText()
    assert all(words in text for words in ("Wizards of the Coast LLC", "licenses/by/4.0/legalcode", "5e-bits"))


def test_a_creature_with_several_forms_joins_in_the_one_with_all_its_attacks(gm):
    gm.start("d20", TEAMS).key("F4")
    for typed in ("wererat", "2 Vampire", "deep gnome", "giant rat", "Werewolf, Wolf Form"):
        gm.type(typed)
        gm.key("Return")
    assert [(each.name, each.sheet.hp) for each in foes(gm)] == [
        ("Wererat", 33),
        ("Vampire 1", 144),
        ("Vampire 2", 144),
        ("Deep Gnome", 16),
        ("Giant Rat", 7),
        ("Werewolf, Wolf Form", 58),
    ]
    assert all(attack in str(foes(gm)[0].sheet.actions) for attack in ("Bite", "Shortsword"))


def test_the_library_adds_in_hiding_until_another_encounter_opens(gm):
    gm.start("d20", TEAMS).act("library")
    box = gm.workspace.side.page.hidden
    gm.click(box, box.rect().center() / 2)
    gm.type("doppel")
    gm.key("Enter", "Esc")
    gm.act("library")
    gm.type("ogre")
    gm.key("Enter")
    assert [(each.name, each.hidden) for each in foes(gm)] == [("Doppelganger", True), ("Ogre", True)]
    assert gm.workspace.side.page.hidden.isChecked()
    gm.start("d20", TEAMS).act("library")
    gm.type("ogre")
    gm.key("Enter")
    assert [each.hidden for each in foes(gm)] == [False]


def test_the_librarys_tick_shows_the_grids_for_as_long_as_that_holds(gm):
    gm.start("d20", TEAMS).key("F4")
    gm.act("library")
    own, grids = gm.workspace.side.page.hidden, gm.window.findChild(GridPane).hidden
    gm.click(grids, grids.rect().center() / 2)
    assert own.isChecked() and not own.isEnabled()
    gm.act("grid")
    assert own.isEnabled() and not own.isChecked()


def test_the_grid_lists_the_creature_that_a_slip_may_mean(gm):
    gm.start("d20", TEAMS).key("F4")
    gm.type("2 gobiln")
    gm.key("Down", "Return")
    assert [each.name for each in foes(gm)] == ["Goblin 1", "Goblin 2"]


def test_the_command_bar_adds_from_the_bestiary_unless_hp_are_given(gm):
    gm.start("d20", TEAMS).line("add Specter hidden team=Foes")
    gm.line("add Ogre hp=3 team=Foes")
    gm.check("Specter hp=22 ac=12 hidden=yes")
    gm.check("Ogre ac=10")
