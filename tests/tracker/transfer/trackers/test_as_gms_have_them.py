"""Files that are scanned, homemade or of a neighbouring format."""

import textwrap

import pytest

from tests.playing import play
from tests.tracker.transfer.trackers.test_trackers import TOAD, cast, imported, refused, sample, the_toad
from tracker.library.file import export_library, read_exported
from tracker.library.importing import library_of
from tracker.transfer.sources import plan_import

HEAD = "Newt\nTiny beast\nArmor Class 12\nHit Points 9 (2d8)\nSTR DEX CON INT WIS CHA\n8 14 10 2 10 4\n"
UNROLLED = "Some of an action's damage"


def actions(text):
    engine, remarks = imported(f"{HEAD}Actions\n{text}")
    return cast(engine, "actions")[0][0], remarks


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("2d10+4 bludgeoning.", "2d10+4 bludgeoning"),
        ("1d6 slashing + 1d4 fire", "1d6 slashing + 1d4 fire"),
        ("7 (1d 10 + 2) slashing damage plus 3 (ld6) acid damage.", "1d10+2 slashing + 1d6 acid"),
        ("24 (3d1O + 8) points of cold damage.", "3d10+8 cold"),
    ],
)
def test_damage_that_is_abridged_or_scanned(hit, damage):
    read, remarks = actions(f"Bite. Melee Weapon Attack: +4 to hit. Hit: {hit}")
    assert read == [f"Bite (+4, {damage})"]
    assert UNROLLED not in remarks


@pytest.mark.parametrize("hit", ["roll 2d6 and weep.", "4 (1d8) slashing damage, or 5 (1d10) slashing damage if held."])
def test_damage_that_is_not_rolled_is_told(hit):
    assert UNROLLED in actions(f"Bite. Melee Weapon Attack: +4 to hit. Hit: {hit}")[1]


def test_a_multiattack_without_a_routine_is_told():
    text = "Multiattack. It makes as many bite attacks as it likes.\nBite. +4 to hit. Hit: 1 piercing damage."
    assert "A Multiattack without" in actions(text)[1]


def test_homebrewery_colons_and_spaced_headings():
    text = "{{monster\n## Newt\n*Tiny beast*\n**Armor Class** :: 13\n**Hit Points**  :: 9\n**Challenge** :: 1\n"
    text += "A C T I O N S\nHide. It hides.\n}}"
    assert cast(imported(text)[0], "name ac hp challenge actions") == [("Newt", 13, 9, 1, ["Hide"])]


@pytest.mark.parametrize("width", range(30, 80, 3))
def test_where_the_lines_break_does_not_matter(width):
    paragraphs = [
        "Innate Spellcasting. It can cast these spells:",
        "1/day each: barkskin, pass without trace, entangle, goodberry, shillelagh",
        "Magic Resistance. It has advantage on saves.",
        "Actions",
        "Wall of Mud (Recharges after a Short or Long Rest). Each section of the wall that it raises has\nAC 5, and "
        "30 hit points.",
        "Variant: Spit (1/Day). It spits.",
    ]
    lines = (line for each in paragraphs for part in each.split("\n") for line in textwrap.wrap(part, width))
    assert cast(imported(HEAD + "\n".join(lines))[0], "magic_resistance counters") == [
        (True, ["Wall of Mud 1/1", "Variant: Spit 1/1"])
    ]


@pytest.mark.parametrize("name", ["statblock-note.md", "5etools.json"])
def test_neighbouring_formats(name):
    assert the_toad(sample(name)) == TOAD


def test_a_list_with_html_for_its_actions():
    bite = "<p><em><strong>Bite.</strong></em> +9 to hit. <em>Hit:</em> 15 (3d6 + 5) acid damage.</p>"
    record = {"name": "Eel", "meta": "Large beast, evil", "Armor Class": "17 (Hide)", "Hit Points": "35 (5d10)"}
    record |= {"Saving Throws": "CON +6", "Damage Immunities": "Acid, Cold", "Actions": bite}
    assert cast(imported([record])[0], "ac hp size saves immune actions") == [
        (17, 35, "Large", {"con": 6}, ["acid", "cold"], ["Bite (+9, 3d6+5 acid)"])
    ]


def test_an_encounter_takes_its_numbers_from_the_stat_blocks_of_its_note():
    note = sample("statblock-note.md") + "```statblock\nmonster: Goblin\nname: Snik\nhp: 20\n```\n"
    note += "```statblock\nname: [\n```\nThen `encounter: 2: Mire Toad, Snik, Goblin` attack."
    engine, remarks = imported(note, "Encounter 1")
    assert cast(engine, "alias hp ac") == [(None, 19, 13), (None, 19, 13), ("Snik", 20, 15), (None, 7, 15)]
    assert "That stat block is left out" in remarks


def test_a_huge_count_is_no_name():
    assert "too many" in refused("```encounter\ncreatures:\n - 99999999: Goblin\n```")


def foundry_hero(gains, **system):
    fighter = {"levels": 3, "hd": {"denomination": "d10"}, "advancement": [{"type": "HitPoints", "value": gains}]}
    system |= {"abilities": {"dex": {"value": 10}, "con": {"value": 14}}, "attributes": {"hp": {"value": 5}}}
    return {"name": "Bran", "type": "character", "system": system, "items": [{"type": "class", "system": fighter}]}


def test_a_wounded_foundry_character_has_the_maximum_of_their_levels():
    assert cast(imported(foundry_hero({"1": "max", "2": "avg", "3": 3}))[0], "hp max_hp") == [(5, 25)]
    engine, remarks = imported(foundry_hero({"1": "max"}))
    assert cast(engine, "hp max_hp") == [(5, 5)]
    assert "The maximum HP is not given" in remarks


def test_a_foundry_resistance_that_magic_passes_is_not_made_total():
    hero = foundry_hero({}, traits={"dr": {"value": ["fire", "slashing"], "bypasses": ["mgc"]}})
    engine, remarks = imported(hero)
    assert cast(engine, "resist") == [(["fire"],)]
    assert "A defense with an exception" in remarks


def test_the_same_file_twice_adds_nothing_to_the_library(tmp_path):
    rules = play("d20").fight.rules
    offered = library_of(plan_import(sample("5etools.json").encode(), rules), rules)
    export_library(offered, tmp_path / "library.json")
    assert read_exported(tmp_path / "library.json").arrivals(offered) == []


@pytest.mark.parametrize(
    ("head", "repeated", "tail", "told"),
    [
        (HEAD, "(a\n", "", "100,000 lines"),
        ('[{"name": "a", "hp": 1, "actions": [', "{},", "{}]}]", "100,000 items"),
        ("", "`encounter: a`", "", "10,000 creatures"),
        ("", "```statblock\nname: a\n```\n", "", "10,000 creatures"),
    ],
)
def test_endless_repetition_is_refused(head, repeated, tail, told):
    assert told in refused(head + repeated * 100_001 + tail)


def test_a_block_that_was_copied_from_a_web_page():
    assert the_toad(sample("statblock-note.md").replace(" ", "\N{NO-BREAK SPACE}")) == TOAD


def test_one_missing_score_is_told():
    assert "score that is not given" not in imported(sample("5etools.json"))[1]
    assert "score that is not given" in imported(sample("5etools.json").replace('"str": 15', '"str": null'))[1]
