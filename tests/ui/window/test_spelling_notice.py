import pytest

from tests.playing import play
from tracker import rule_set
from tracker.commands.enlist import combatant_of
from tracker.commands.roster import Add, Set
from tracker.library.bestiary import bestiary
from tracker.library.blank_sheets import filling_for
from tracker.library.typed_creatures import with_creature


def asked(gm):
    banner = gm.window.context.notices.banner("misspelt")
    return banner and banner.message()


@pytest.mark.parametrize(
    ("field", "typed", "right"),
    [
        ("actions", "Bite (+5, 1d8+3 peircing)", "Bite (+5, 1d8+3 piercing)"),
        (
            "actions",
            "Sting (+4, 7, then DC 11 con, 2d8 posion, half)",
            "Sting (+4, 7, then DC 11 con, 2d8 poison, half)",
        ),
        ("actions", "Colds (+1, 2d6 colds - 1d4 psionic)", "Colds (+1, 2d6 cold - 1d4 psionic)"),
        ("resist", "fier", "fire"),
        ("immune", "posion", "poison"),
        ("resist", "lightening", "lightning"),
    ],
)
def test_a_misspelt_type_is_put_right_for_the_whole_mob(gm, field, typed, right):
    gm.start("d20", "add Ann").line(f'add Wasp count=30 {field}="{typed}"')
    assert "Did you mean" in asked(gm)
    gm.click(gm.button("Put it right"))
    assert [getattr(each.sheet, field) for each in gm.session.scene] == [(), *[(right,)] * 30]
    assert not asked(gm)


def test_a_word_that_the_gm_keeps_is_asked_about_once(gm):
    gm.start("d20", "add Ann").line("set Ann resist=forge")
    assert "forge" in asked(gm)
    gm.window.context.notices.clear("misspelt")
    gm.line("set Ann ac=12")
    assert not asked(gm)


def test_the_notice_goes_with_an_undo_and_with_the_encounter(gm):
    gm.start("d20", "add Ann").line("set Ann immune=posion")
    gm.key("Ctrl+Z")
    assert not asked(gm)
    gm.line("set Ann immune=posion")
    assert asked(gm) and not asked(gm.start("d20", "add Bo"))


def test_nothing_in_the_bestiary_is_taken_for_a_slip():
    rules = rule_set("d20")
    sheets = [combatant_of(rules, each.members[0]).sheet for each in bestiary("d20")]
    assert len(sheets) > 300 and not any(map(rules.misspelt_words, sheets))


def offered(gm):
    notices = gm.window.context.notices
    banner = notices.banner("slip") or notices.banner("blank-sheet")
    return banner and banner.message()


@pytest.mark.parametrize(("typed", "right"), [("Posioned", "Poisoned"), ("stuned", "Stunned"), ("prnoe", "Prone")])
def test_a_misspelt_condition_is_put_right_and_keeps_its_duration(gm, typed, right):
    gm.start("d20", "add Ann hp=9\ninitiative").line(f"effect Ann {typed} turns=3")
    steps = gm.session.fight.history.done
    gm.click(gm.button(f"Make it {right}"))
    (ann,) = gm.session.scene
    assert [each.text for each in ann.conditions] == [right]
    assert [(each.text, each.turns) for each in ann.sheet.timed] == [(right, 3)]
    assert gm.session.fight.history.done == steps and not offered(gm)


def test_a_misspelt_creature_from_the_add_box_gets_its_sheet_and_stays_hidden(gm):
    gm.start("d20", "team Foes").key("Ins")
    gm.type("2 Gobiln hidden=yes")
    gm.key("Enter")
    gm.click(gm.button("Make it Goblin"))
    assert [(each.name, each.sheet.hp, each.sheet.max_hp, each.hidden, each.team) for each in gm.session.scene] == [
        (f"Goblin {number}", 7, 7, True, "Foes") for number in (1, 2)
    ]


@pytest.mark.parametrize(
    "line",
    [
        "condition Ann Blessed",
        "condition Ann prone",
        "add Goblin",
        "add Zanzibar",
        'add "Goblin"',
        "add Gobiln hp=5",
        "add Gobiln team=Party",
    ],
)
def test_no_spelling_is_offered_for_what_looks_meant(gm, line):
    gm.start("d20", "team Party players\nadd Ann team=Party").line(line)
    assert gm.session.fight.history.done == 3 and not offered(gm)


def test_the_offer_goes_with_the_next_step_which_it_would_undo(gm):
    gm.start("d20", "add Ann").line("condition Ann Charred")
    assert "Charmed" in offered(gm)
    for line in ("add Bo", "condition Bo Charred"):
        gm.line(line)
        assert not offered(gm)


def test_a_blank_sheet_that_is_renamed_to_a_creature_can_be_filled_in(gm):
    gm.start("d20", "add Oger team=Foes hidden").line("set Oger name=Ogre")
    gm.key("Ctrl+B")
    (ogre,) = gm.session.scene
    assert (ogre.name, ogre.sheet.hp, ogre.sheet.ac, ogre.hidden, ogre.team) == ("Ogre", 59, 11, True, "Foes")
    gm.line("set Ogre name=Troll")
    assert not offered(gm)


def test_two_swapped_letters_of_a_short_creature_are_noticed(gm):
    gm.start("d20", "team Foes").line("add Oger team=Foes")
    assert "Ogre" in offered(gm)


def test_the_offers_of_creatures_wait_their_turn_and_keep_what_was_typed_since(gm):
    gm.start("d20", "add Goblin team=Foes hp=7")
    for line in ("add Gobiln count=2 team=Foes", "add Trol team=Foes", "add Oger team=Foes", "set Oger ac=20"):
        gm.line(line)
    gm.key("Ctrl+B")
    assert "Troll" in offered(gm)
    gm.click(gm.window.context.notices.banner("blank-sheet").close_button)
    gm.key("Ctrl+B")
    assert sorted((each.name, each.group, each.sheet.hp, each.sheet.ac) for each in gm.session.scene)[1:] == [
        ("Goblin 2", "Goblin", 7, 15),
        ("Goblin 3", "Goblin", 7, 15),
        ("Ogre", None, 59, 20),
        ("Trol", None, 10, 10),
    ]
    assert not offered(gm)


def test_a_foe_who_has_been_hurt_is_no_longer_offered_a_sheet(gm):
    gm.start("d20", "team Foes").line("add Oger team=Foes")
    gm.line("damage Oger 1")
    assert not offered(gm)


def test_typed_hp_stay_when_the_rest_of_the_sheet_is_filled_in(gm):
    gm.start("d20", "team Foes").line("add Skelton team=Foes")
    gm.line("set Skelton max_hp=20 hp=20")
    gm.key("Ctrl+B")
    gm.check("Skeleton hp=20 max_hp=20 ac=13")


def test_a_sheet_that_is_filled_in_is_the_one_that_the_right_name_brings():
    creatures = [each.name for each in bestiary("d20")[::7]]
    for name in creatures:
        engine = play("d20", "add Blank team=Foes")
        engine.do(Set((1,), {"name": name}))
        engine.do(filling_for(engine.fight.scene(), 1, exact_too=True).step)
        right = play("d20", "team Foes")
        right.do(with_creature(Add(name, None, {"team": "Foes"}), name, right.fight.scene()))
        filled, wanted = (each.fight.encounter.combatants[0].sheet for each in (engine, right))
        assert filled == wanted, name
    assert len(creatures) > 40


def test_an_offer_that_stands_does_not_search_the_bestiary_at_every_step(gm, monkeypatch):
    gm.start("d20", "add Ann hp=9\nteam Foes").line("add Oger team=Foes")
    monkeypatch.setattr("tracker.library.blank_sheets.filling_for", lambda *_: pytest.fail("searched again"))
    gm.line("damage Ann 1")
    assert "Ogre" in offered(gm)


def test_filling_in_is_one_line_of_the_log(gm):
    gm.start("d20", "team Foes").line("add Gobiln count=2 team=Foes")
    gm.key("Ctrl+B")
    told = [str(line) for line in gm.session.fight.history.to_undo.log]
    assert told == ["The GM fills in Goblin 1 and Goblin 2 (from the bestiary's Goblin)"]
