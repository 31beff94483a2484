"""A target's name, typed with a total or in place of a click."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.playing import play, who
from tests.ui.panels.menus import choose
from tracker.games.d20.called import read_call
from tracker.games.d20.called_target import named_for_an_area, named_target
from tracker.text.refusal import Refusal

CAST = """team Us players dice=app
add Gwen team=Us hp=30 initiative=5
add Orla team=Us hp=30 initiative=4
add Tom team=Us hp=30 initiative=3
add Goblin count=3 team=Foes hp=20 ac=12 initiative=9 actions="Scimitar: +40, 3 slashing"
add Hal team=Us initiative=1
add Ogre team=Foes hp=50 ac=11 initiative=2 alias=Brute
add "Fire Giant" team=Foes hp=90 initiative=1
add "Ice Mephit" team=Foes hp=9 initiative=1
initiative"""


@pytest.mark.parametrize(
    ("typed", "name", "rest"),
    [
        ("18 9 ogre", "Ogre", "18 9"),
        ("9 fire to Ogre", "Ogre", "9 fire"),
        ("goblin 3 4", "Goblin 3", "4"),
        ("gob 2 18 9 slashing", "Goblin 2", "18 9 slashing"),
        ("18, 9 goblin 2", "Goblin 2", "18 9"),
        ("brute +7", "Ogre", "+7"),
        ("ogre crit 14", "Ogre", "crit 14"),
        ("fire giant 9 fire", "Fire Giant", "9 fire"),
        ("goblin 9", "Goblin 1", "9"),
        ("tom", "Tom", ""),
        ("9 hal", "Hal", "9"),
        ("ada 19 5", "Sister Ada", "19 5"),
        ("off hand ogre 18 9", "Ogre", "off hand 18 9"),
        ("goblin 2 2", "Goblin 2", "2"),
        ("g3 18 9", "Goblin 3", "18 9"),
        ("18 9 g3", "Goblin 3", "18 9"),
        ("guiding bolt ogre 18 14 radiant", "Ogre", "guiding bolt 18 14 radiant"),
        ("longsword fire giant 18 9 slashing", "Fire Giant", "longsword 18 9 slashing"),
        ("giant guiding bolt 18 14", "Fire Giant", "guiding bolt 18 14"),
        ("sister healing word 8", "Sister Ada", "healing word 8"),
        ("healing word orla 8", "Orla", "healing word 8"),
        ("18 to hit the ogre for 9", "Ogre", "18 to hit for 9"),
        ("axe on the goblin 2 18 9", "Goblin 2", "axe 18 9"),
        ("axe gob 2 18 9", "Goblin 2", "axe 18 9"),
        ("fire 18 9", "Fire Giant", "18 9"),
        *(
            (each, "Goblin 1", each)
            for each in (
                *("9 fire", "9 fi", "fire 9", "ice storm 2d8 cold dex 15", "18 to hit", "", "fire bolt 18 9 fire"),
                *("ice knife 18 9", "9 slashing adamantine", "d6", "a sword 18 9"),
            )
        ),
    ],
)
def test_a_name_is_told_from_the_words_of_a_call(typed, name, rest):
    engine = play("d20", f'{CAST}\nadd "Sister Ada" team=Us')
    assert named_target(engine.fight.scene(), typed, (who(engine, "Goblin 1"),)) == ((who(engine, name),), rest)


def test_a_name_that_several_have_is_refused():
    engine = play("d20", CAST)
    with pytest.raises(Refusal, match="could be Goblin 1, Goblin 2 or Goblin 3"):
        named_target(engine.fight.scene(), "9 goblin", (who(engine, "Ogre"),))


def test_a_total_goes_to_the_one_who_is_named(gm):
    gm.start("d20", f"{CAST}\nturn Gwen").click_row("Goblin 1")
    gm.type("18 9 ogre")
    gm.key("Return")
    gm.check("Ogre hp=41")
    gm.check('"Goblin 1" hp=20')
    assert gm.panel.play.box.text() == ""


def test_a_name_alone_selects(gm):
    before = gm.start("d20", f"{CAST}\nturn Gwen").session.fight
    gm.type("goblin 2")
    gm.key("Return")
    assert gm.session.fight is before and gm.session.selection == (who(gm.session.engine, "Goblin 2"),)


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    for module in ("ui.window.stray_commands", "ui.panels.d20.name_keys"):
        monkeypatch.setattr(f"{module}.monotonic", lambda: now[0])
    return now


MORE = CAST.replace(
    "add Tom",
    "".join(f"add {name} team=Us initiative=1\n" for name in ("Dan", "Nora", "Cleo", '"Sir Kay"')) + "add Tom",
)


@pytest.mark.parametrize(("between", "pause"), [("", 2), ("", 0), (" ", 0)])
@pytest.mark.parametrize("typed", ["gwen", "orla", "tom", "dan", "nor", "cleo", "kay", "sir", "sir kay"])
def test_an_action_takes_its_target_by_name(gm, clock, typed, between, pause):
    gm.start("d20", MORE).click_row("Ogre")
    before = gm.session.fight
    gm.type(f"a{between}")
    clock[0] += pause
    for letter in typed:
        gm.type(letter)
        assert gm.session.fight is before
    gm.key("Return")
    step = gm.session.fight.history.to_undo
    assert step.recipe.verb == "attack" and typed in step.title.lower()
    assert not any("cover" in line.detail or "advantage" in line.detail for line in step.log)


@pytest.mark.parametrize("typed", ["kay", "sir kay", "nora", "nor", "dan", "cleo", "orla"])
def test_a_name_that_starts_with_a_play_key_can_lead_a_total(gm, clock, typed):
    done = gm.start("d20", MORE).session.fight.history.done
    gm.type(f"{typed} 4")
    gm.key("Return")
    history = gm.session.fight.history
    assert (
        history.done == done + 1 and history.to_undo.recipe.verb == "damage" and typed in history.to_undo.title.lower()
    )


@pytest.mark.parametrize(
    ("typed", "meant"), [("18 9 ogrre", "Ogre"), ("gobiln 3 18 5", "Goblin"), ("7 mephti", "Mephit")]
)
def test_a_misspelt_name_is_no_type_of_damage(typed, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        named_target(play("d20", CAST).fight.scene(), typed, ())


@pytest.mark.parametrize(
    ("names", "caught"),
    [
        ("goblin 1, gob 3", ["Goblin 1", "Goblin 3"]),
        ("on goblins and ogre", ["Goblin 1", "Goblin 2", "Goblin 3", "Ogre"]),
    ],
)
def test_an_area_takes_a_list_of_names(gm, names, caught):
    gm.start("d20", f"{CAST}\nturn Gwen").type(f"s6 cold dex 14 {names}")
    gm.key("Return")
    assert [each.name for each in gm.session.scene if each.sheet.hp < each.sheet.max_hp] == caught


def test_the_plain_list_takes_a_name_too(gm):
    gm.start("d20", "add Ann team=Us initiative=9\nadd Goblin count=2 team=Foes hp=20 initiative=1\ninitiative")
    gm.type("goblin 2 7")
    gm.key("Return")
    gm.check('"Goblin 2" hp=13')


def played(gm, typed, turn="Gwen"):
    gm.start("d20", f"{CAST}\nturn {turn}" if turn else CAST).click_row("Orla")
    before = {each.name: each.sheet.hp for each in gm.session.scene}
    gm.type(typed)
    gm.key("Return")
    return {
        each.name: each.sheet.hp - before[each.name] for each in gm.session.scene if each.sheet.hp != before[each.name]
    }


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("guiding bolt ogre 18 14 radiant", {"Ogre": -14}),
        ("gwen hits ogre 18 9", {"Ogre": -9}),
        ("gwen hits the ogre for 9", {"Ogre": -9}),
        ("ogre takes 9", {"Ogre": -9}),
        ("ogre nat 20 for 14", {"Ogre": -14}),
        ("does 17 hit goblin 2 5", {"Goblin 2": -5}),
        ("4 fire to goblin 1, goblin 3 and ogre", {"Goblin 1": -4, "Goblin 3": -4, "Ogre": -4}),
        ("gwen, tom 3", {"Gwen": -3, "Tom": -3}),
        ("all goblins 8 fire", {"Goblin 1": -8, "Goblin 2": -8, "Goblin 3": -8}),
        ("2 acid to us", dict.fromkeys(("Gwen", "Orla", "Tom", "Hal"), -2)),
        ("4 to me", {"Gwen": -4}),
        ("mace ogre 15 4", {"Ogre": -4}),
        ("magic missile ogre 7 force", {"Ogre": -7}),
        ("tom hits ogre 18 9", {}),
        ("goblin 1 9, ogre 4", {}),
    ],
)
def test_what_is_said_at_the_table_can_be_typed(gm, typed, changes):
    assert played(gm, typed) == changes


@pytest.mark.parametrize("typed", ["scimitar tom", "tom scimitar", "scimitar tom 18 7", "scimitars tom 18"])
def test_an_action_can_be_named_too(gm, typed):
    played(gm, typed, turn="")
    assert "Scimitar" in str(gm.session.fight.history.to_undo.recipe.arguments)
    assert "Tom" in gm.session.fight.history.to_undo.title


def test_a_name_at_the_play_keys_costs_no_redo(gm, clock):
    gm.start("d20", f"{MORE}\ndamage Ogre 5\nundo").type("nora")
    gm.key("Escape")
    gm.launch().key("Ctrl+Shift+Z")
    gm.check("Ogre hp=45")


def test_evasion_is_pointed_out(gm):
    doubts = []
    gm.start("d20", f"{CAST}\nset Ogre traits=Evasion").session.doubted.connect(doubts.append)
    for save in ("con", "dex"):
        gm.type(f"s6 cold {save} 14 ogre, tom")
        gm.key("Return")
    assert doubts == ["Evasion is for you to apply: Ogre should take nothing on a success, and else half."]


def test_the_next_blow_goes_to_the_corrected_target(gm):
    played(gm, "goblin 2 17 5")
    gm.key("C", "M")
    choose(gm, "Instead of Goblin 2", "Goblin 3")
    gm.type("18 4")
    gm.key("Return")
    gm.check('"Goblin 2" hp=20')
    gm.check('"Goblin 3" hp=11')


@pytest.mark.parametrize(
    ("bystander", "typed"),
    [
        ("Frost Giant", "ray of frost 18 9"),
        ("Gray Ooze", "scorching ray 18 9"),
        ("Flying Sword", "short sword 18 9"),
        ("Axe Beak", "hand axe 18 9"),
        ("Rug of Smothering", "off hand 18 9"),
    ],
)
def test_a_weapon_or_spell_is_not_for_the_creature_that_it_sounds_like(bystander, typed):
    engine = play("d20", f'add Zed\nadd "{bystander}"')
    assert named_target(engine.fight.scene(), typed, (who(engine, "Zed"),)) == ((who(engine, "Zed"),), typed)


def test_a_plural_need_not_end_in_s_alone():
    engine = play("d20", "add Wolf count=2\nadd Wolfgang")
    wolves = (who(engine, "Wolf 1"), who(engine, "Wolf 2"))
    assert named_target(engine.fight.scene(), "wolves 8", ()) == (wolves, "8")
    assert named_for_an_area(engine.fight.scene(), "8 on all the wolves", ()) == (wolves, "8")


def test_the_actors_own_action_names_nobody():
    engine = play("d20", 'add "Mara Frost"\nadd Ivy\nadd Imp actions="Frost Breath (DC 10 dex, 2d4 cold)"')
    found = named_target(engine.fight.scene(), "frost breath ivy", (), who(engine, "Imp"))
    assert found == ((who(engine, "Ivy"),), "frost breath")


def test_a_weapons_n_does_not_pass_the_turn(gm, clock):
    before = gm.start("d20", f"{CAST}\nturn Gwen").session.fight
    gm.type("lon")
    assert gm.session.fight is before and gm.panel.play.box.text() == "lon"


def test_the_more_menu_still_takes_its_own_words(gm):
    gm.start("d20", f"{CAST}\nturn Gwen").type("m")
    menu = QApplication.activePopupWidget()
    QTest.keyClicks(menu, "dodg")
    assert menu.isVisible() and menu.activeAction().text().startswith("Dodge")


def test_damage_to_a_friend_under_an_unknown_word_is_doubted(gm):
    doubts = []
    gm.start("d20", f"{CAST}\nturn Gwen").session.doubted.connect(doubts.append)
    gm.click_row("Orla")
    gm.type("zombies 8 fire")
    gm.key("Return")
    assert doubts == ['"zombies" names nobody, so that went to Orla.']


@pytest.mark.parametrize(
    ("typed", "plain"), [("fire bolt 15 3", "15 3 fire"), ("acid splash 4", "4 acid"), ("second wind +9", "+9")]
)
def test_a_spells_name_is_read_for_what_it_says(typed, plain):
    assert read_call(typed) == read_call(plain)


@pytest.mark.parametrize(("typed", "condition"), [("kprone", "Prone"), ("kstun", "Stunned"), ("kunc", "Unconscious")])
def test_a_condition_with_an_n_is_no_word_for_the_box(gm, clock, typed, condition):
    gm.start("d20", f"{CAST}\nturn Gwen").click_row("Ogre")
    gm.type(typed)
    gm.key("Return")
    assert [each.text for each in gm.session.scene[who(gm.session.engine, "Ogre")].conditions] == [condition]


def test_an_area_takes_its_names_first_too(gm):
    gm.start("d20", f"{CAST}\nturn Gwen").key("S")
    gm.type("goblins 8 fire dex 99")
    gm.key("Return")
    assert [each.sheet.hp for each in gm.session.scene if each.group] == [12] * 3


def test_a_named_area_takes_a_called_total(gm):
    gm.start("d20", f'{CAST}\nset Gwen actions="Fan (DC 99 dex, 3d6 fire, half)"\nturn Gwen').type("fan 19 goblins")
    gm.key("Return")
    assert [each.sheet.hp for each in gm.session.scene if each.group] == [1] * 3


@pytest.mark.parametrize("spell", ["shatter", "fireball", "thunderwave"])
def test_a_spell_can_be_typed_straight_after_its_key(gm, spell):
    gm.start("d20", f"{CAST}\nturn Gwen").type(f"s{spell} 10 thunder con 30")
    gm.click_row("Goblin 1")
    gm.click_row("Ogre")
    gm.key("Enter")
    gm.check('"Goblin 1" hp=10')
    assert f"uses {spell.title()}" in gm.session.fight.history.to_undo.log[0].text


def test_a_total_for_a_reaction_goes_to_whoever_has_the_turn_although_they_flee(gm):
    gm.start("d20", f'{CAST}\nflee "Goblin 1"').click_row("Gwen")
    gm.key("R")
    gm.type("18 3")
    gm.key("Enter")
    gm.check('"Goblin 1" hp=17')


def test_a_runaway_is_caught_in_a_blast_only_by_a_click_on_them_and_a_ruling(gm):
    gm.start("d20", f'{CAST}\nturn Gwen\nflee "Goblin 2","Goblin 3"').type("sfireball 10 fire dex 30")
    gm.click_row("Goblin")
    gm.click_row("Goblin 3")
    gm.key("Enter", "Ctrl+R")
    assert [each.sheet.hp for each in gm.session.scene if each.group == "Goblin"] == [10, 20, 10]
