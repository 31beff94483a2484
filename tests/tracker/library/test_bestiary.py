import pytest

from tests.playing import play
from tracker.commands.enlist import combatant_of
from tracker.games.d20.uses import called
from tracker.library.bestiary import bestiary
from tracker.library.checks import check_item
from tracker.library.enlisting import enlisting
from tracker.library.entries import Library
from tracker.library.lookup import entry_named
from tracker.library.search import search
from tracker.model.dice_odds import mean_of
from tracker.ruleset.registry import rule_set
from tracker.scene.field_text import read_cell, spell_value, value_in_words
from tracker.text.refusal import Refusal


def test_every_creature_is_whole_and_reads_back_from_the_window_s_boxes():
    rules, scene = rule_set("d20"), play("d20").fight.scene()
    assert len(bestiary("d20")) == 334
    for creature in bestiary("d20"):
        check_item(rules, creature)
        sheet = combatant_of(rules, creature.members[0]).sheet
        for name in sheet.multiattack:
            called([each.parts for each in sheet.actions], name, creature.name, "action", "")
        for name in ("actions", "counters", "multiattack", "traits", "saves"):
            field, value = rules.fields[name], getattr(sheet, name)
            for spell in (value_in_words, spell_value):
                assert read_cell(field, spell(field, value, scene), scene) == value, creature.name


def test_a_goblin_s_figures():
    sheet = combatant_of(rule_set("d20"), entry_named(Library(), "d20", "goblin").members[0]).sheet
    assert (sheet.hp, sheet.max_hp, sheet.ac, sheet.worth, int(mean_of(sheet.hit_dice))) == (7, 7, 15, 50, 7)
    assert sheet.actions == ("Scimitar (+4, 1d6+2 slashing)", "Shortbow (+4, ranged, 1d6+2 piercing)")


def test_two_breaths_share_one_recharge_and_a_tail_costs_a_legendary_action():
    engine = play("d20", "add Ann hp=500 initiative=30")
    engine.do(enlisting(entry_named(Library(), "d20", "Adult Brass Dragon")))
    play(
        engine,
        """
        initiative rolls=1
        area Adult Ann using="Sleep Breath"
        ! area Adult Ann using="Fire Breath"
        attack Adult Ann using="Tail Attack" rolls=10,1,1
        ? "Adult Brass Dragon" legendary_left=2
        next rolls=5
        multiattack Adult Ann rolls=10,1,1,10,1,1,10,1,1
        ? Ann hp=468
        area Adult Ann using="Fire Breath"
        """,
    )


@pytest.mark.parametrize(
    ("typed", "count", "first"),
    [
        ("4 gob", 4, ["Goblin", "Hobgoblin"]),
        ("3 Goblins", 3, ["Goblin"]),
        ("undead cr 1/4", None, ["Skeleton", "Zombie"]),
        ("2 1/4 undead", 2, ["Skeleton", "Zombie"]),
        ("0.25 undead", None, ["Skeleton", "Zombie"]),
        ("CR30", None, ["Tarrasque"]),
        ("ooze", None, ["Gray Ooze", "Black Pudding", "Gelatinous Cube", "Ochre Jelly"]),
    ],
)
def test_search_by_name_type_and_challenge(typed, count, first):
    asked, found = search(bestiary("d20"), typed)
    assert (asked, [each.name for each in found]) == (count, first)


def test_a_name_that_fits_several_or_none_is_refused():
    with pytest.raises(Refusal, match="could be Adult Black Dragon"):
        entry_named(Library(), "d20", "adult")
    with pytest.raises(Refusal, match="Nothing in the library is called"):
        entry_named(Library(), "qags", "Goblin")
