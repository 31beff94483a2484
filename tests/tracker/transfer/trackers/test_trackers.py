import json
import textwrap
from pathlib import Path
from random import Random

import pytest

from tests.playing import play
from tracker import Refusal, state_of, view_for_players
from tracker.library.importing import known_creatures, library_of
from tracker.transfer.sources import plan_import
from tracker.transfer.trackers.action_prose import clauses_of, routine_of
from tracker.transfer.trackers.stat_block import defenses_in

SAMPLES = Path(__file__).parent / "samples"
TOAD = {
    "name": "Mire Toad",
    "team": "Foes",
    "hp": 19,
    "max_hp": 19,
    "ac": 13,
    "hit_dice": "3d8+6",
    "strength": 15,
    "dexterity": 12,
    "constitution": 14,
    "intelligence": 2,
    "charisma": 3,
    "saves": {"con": 4},
    "resist": ["cold", "nonmagical"],
    "immune": ["poison", "poisoned"],
    "challenge": "1/2",
    "size": "Medium",
    "type": "beast",
    "speed": "20 ft., swim 40 ft.",
    "traits": ["Bog Lungs"],
    "multiattack": ["Bite", "Bite"],
    "actions": ["Bite (+4, 1d8+2 piercing + 1d6 acid)", "Mud Spray (DC 12 dex, 2d6 bludgeoning, half, recharge 5)"],
}
WITH_THE_TOAD = ["improved-initiative.json", "5e-database.json", "foundry.json", "stat-block.txt", "stat-block.md"]
WITH_THE_TOAD += ["stat-block-newer.txt"]


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def imported(data, *picks, rules="d20", script=""):
    engine = play(rules, script)
    data = data if isinstance(data, bytes) else (data if isinstance(data, str) else json.dumps(data)).encode()
    plan = plan_import(data, engine.fight.scene(), picks, known=known_creatures(engine.fight.rules))
    engine.do(plan.command())
    return engine, " ".join(plan.remarks)


def cast(engine, keys):
    return [tuple(each[key] for key in keys.split()) for each in state_of(engine.fight)["combatants"]]


def refused(data, *picks):
    with pytest.raises(Refusal) as caught:
        imported(data, *picks)
    assert "\n" not in caught.value.message
    return caught.value.message


def the_toad(data):
    (found,) = state_of(imported(data, "Mire Toad")[0].fight)["combatants"]
    return {key: found[key] for key in TOAD}


@pytest.mark.parametrize("name", WITH_THE_TOAD)
def test_every_format_gives_the_same_creature_whose_actions_can_be_rolled(name):
    assert the_toad(sample(name)) == TOAD
    engine, _ = imported(sample(name), "mire toad", script="add Ann hp=30")
    play(engine, 'attack "Mire Toad" Ann rolls=6,8,6\n? Ann hp=14')
    assert "It breathes in air and in bog water." in cast(engine, "notes")[-1][0]


@pytest.mark.parametrize("name", WITH_THE_TOAD)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_as_windows_saves_it(name, encoding):
    assert the_toad(sample(name).replace("\n", "\r\n").encode(encoding)) == TOAD


@pytest.mark.parametrize("name", ["stat-block.txt", "stat-block-newer.txt"])
@pytest.mark.parametrize("width", range(30, 75, 4))
def test_a_stat_block_with_broken_lines(name, width):
    assert the_toad("\n".join(textwrap.fill(line, width) for line in sample(name).split("\n"))) == TOAD


def test_scores_in_a_column_and_labels_with_colons():
    lines = sample("stat-block.txt").split("\n")
    scores = zip(lines[5].split(), lines[6].replace(") ", ")|").split("|"), strict=True)
    for gap in ("\n", ": "):
        column = [f"{name}{gap}{score}" for name, score in scores] if gap == "\n" else lines[5:7]
        text = "\n".join([*lines[:5], *column, *lines[7:]])
        assert the_toad(text.replace("Class ", f"Class{gap}").replace("Points ", f"Points{gap}")) == TOAD


def test_several_stat_blocks_are_one_list():
    second = "Giant Newt\nAC 11\nHP 7\nSaving Throws Str +5, Dex +2\nNip. +2 to hit. Hit: 1 piercing damage."
    engine, remarks = imported(f"{sample('stat-block.txt')}\n{second}")
    assert cast(engine, "name hp saves actions")[1] == ("Giant Newt", 7, {"str": 5, "dex": 2}, ["Nip (+2, 1 piercing)"])
    assert "ability scores were not found, so they are 10: Giant Newt" in remarks


def test_a_running_fight_keeps_wounds_totals_conditions_aliases_and_the_hidden():
    engine, remarks = imported(sample("improved-initiative.json"), "Current fight")
    assert cast(engine, "name team hp max_hp temp_hp initiative alias hidden status") == [
        ("Pim", "Players", 0, 24, 0, 17, None, False, "dying"),
        ("Mire Toad 1", "Foes", 11, 19, 3, 12, "Lump", False, "up"),
        ("Mire Toad 2", "Foes", 19, 19, 0, 9, None, True, "up"),
    ]
    seen = str(view_for_players(engine.fight))
    assert ["Slowed" in seen, "Cursed" in seen, "Toad" in seen] == [True, False, False]
    assert "round 3" in remarks and "1 spell" in remarks
    assert engine.fight.history.done == 1


def test_the_older_generation_and_the_initiative_bonus():
    engine, remarks = imported(sample("improved-initiative.json"), "Old Mill", "Ash Wisp", "Mire Toad", "Pim")
    assert cast(engine, "name hp max_hp init_bonus effects") == [
        ("Pim", 20, 24, None, []),
        ("Mire Toad 1", 4, 22, None, ["Prone"]),
        ("Ash Wisp", 5, 5, None, []),
        ("Mire Toad 2", 19, 19, 3, []),
    ]
    assert "nothing is fetched: Mire Toad" in remarks


def test_several_things_need_a_pick_and_one_list_does_not():
    message = refused(sample("improved-initiative.json"))
    assert all(name in message for name in ("--pick", "Current fight", "Old Mill", "Pim", "Ash Wisp", "Mire Toad"))
    assert 'did you mean "Old Mill"' in refused(sample("improved-initiative.json"), "Old Mil")
    assert cast(imported(sample("5e-database.json"))[0], "name hp") == [("Mire Toad", 19), ("Ash Wisp", 5)]
    bare = [{"Name": "Rat", "HP": {"Value": 2}}, {"Name": "Bat", "HP": 3, "AC": "lots"}]
    engine, remarks = imported(bare)
    assert cast(engine, "name hp ac") == [("Rat", 2, 10), ("Bat", 3, 10)]
    assert "No AC is given, so it is 10: Rat and Bat" in remarks


def test_a_name_that_two_things_share_is_told_apart():
    export = {"Creatures.a": {"Name": "Rats"}, "SavedEncounters.b": {"Name": "Rats", "Combatants": [{"StatBlock": {}}]}}
    assert '"Rats (encounter)" or "Rats (creature)"' in refused(export, "Rats")
    assert cast(imported(export, "rats (creature)")[0], "name") == [("Rats",)]


def test_an_encounter_block_in_every_form():
    engine, remarks = imported(sample("note.md"))
    assert cast(engine, "name team hp ac alias hidden") == [
        ("No", "Players", 4, 10, None, False),
        *((f"Mire Toad {n}", "Foes", 7, 15, None, False) for n in (1, 2, 3)),
        ("Goblin", "Foes", 7, 15, None, False),
        ("Ash Wisp", "Foes", 5, 12, "Pale Light", False),
        *((f"Ferryman {n}", "Foes", 9, 10, f"Stranger {n}", True) for n in (1, 2)),
    ]
    assert "bestiary gives the numbers that the file lacks: Goblin" in remarks


@pytest.mark.parametrize(
    ("text", "picks", "names"),
    [
        ("> ```encounter\n> creatures:\n>   - 2: [[Rat]]\n> ```", (), ["Rat 1", "Rat 2"]),
        ("creatures:\n\t- 1d4: Rat", (), ["Rat 1", "Rat 2"]),
        ("```encounter\ncreatures: [Rat, 007]", (), ["Rat", "007"]),
        (
            "```encounter-table\nname: A\ncreatures: Rat\n---\nname: B\ncreatures:\n - '2: Bat'\n```",
            ("B",),
            ["Bat 1", "Bat 2"],
        ),
    ],
)
def test_other_ways_to_write_a_block(text, picks, names):
    assert [name for (name,) in cast(imported(text, *picks)[0], "name")] == names


def test_obsidians_data():
    engine, remarks = imported(sample("data.json"), "Current fight")
    assert cast(engine, "name team hp max_hp ac initiative alias hidden effects") == [
        ("Pim", "Players", 10, 24, 15, 14, None, False, []),
        ("Goblin", "Players", 7, 7, 15, 3, None, False, []),
        ("Mire Toad", "Foes", 0, 21, 11, 9, "Lump", True, ["Prone"]),
    ]
    engine, remarks = imported(sample("data.json"), "Millers")
    assert cast(engine, "name hp init_bonus level") == [("Pim", 24, 2, 3), ("Tarn", 10, None, None)]
    assert "No HP is given for Tarn" in remarks and "lack of a name: 1 player" in remarks


def test_foundry_works_out_armor_and_an_older_weapon():
    def worn(kind, **armor):
        return {"type": "equipment", "data": {"equipped": True, "armor": {"type": kind, **armor}}}

    rapier = {"actionType": "mwak", "attackBonus": "1", "properties": {"fin": True}}
    rapier["damage"] = {"parts": [["1d8 + @mod", "piercing"]]}
    items = [worn("medium", value=14, dex=2), worn("shield", value=2), {"type": "class", "data": {"levels": 5}}]
    data = {
        "abilities": {"dex": {"value": 18}},
        "attributes": {"hp": {"value": 8, "max": 31}, "ac": {"calc": "default"}},
    }
    actor = {"name": "Pim", "type": "character", "data": data}
    actor["items"] = [*items, {"name": "Rapier", "type": "weapon", "data": rapier}]
    assert cast(imported(actor)[0], "team hp max_hp ac actions") == [
        ("Players", 8, 31, 18, ["Rapier (+8, 1d8+4 piercing)"])
    ]


def test_an_actor_of_another_game_gives_the_health_that_its_token_shows():
    actor = {"name": "Rust Crab", "type": "creature", "system": {"vigor": {"value": 13, "max": 0}}}
    actor["prototypeToken"] = {"bar1": {"attribute": "vigor"}}
    assert cast(imported(actor, rules="qags")[0], "name hp max_hp") == [("Rust Crab", 13, 13)]


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
def test_another_game_takes_names_sides_and_hp_and_keeps_the_secrets(rules):
    engine, remarks = imported(sample("improved-initiative.json"), "Current fight", rules=rules)
    assert cast(engine, "name team hp max_hp hidden")[1:] == [
        ("Mire Toad 1", "Foes", 11, 19, False),
        ("Mire Toad 2", "Foes", 19, 19, True),
    ]
    assert "the rest of a stat block is left out" in remarks


def test_newcomers_join_the_teams_that_are_there_and_no_player_is_cloned():
    script = "team Crew players\nadd Pim team=Crew hp=5\nadd Rat team=Vermin"
    engine, remarks = imported(sample("data.json"), "Millers", "Reeds", script=script)
    assert cast(engine, "name team") == [("Pim", "Crew"), ("Tarn", "Crew"), ("Rat", "Vermin"), ("Ash Wisp", "Vermin")]
    assert "left as they are: Pim" in remarks


def test_the_library_gets_each_creature_once_and_unhurt():
    rules = play("d20").fight.rules
    library = library_of(plan_import(sample("improved-initiative.json").encode(), rules), rules)
    found = [(each.name, each.kind, each.members[0].fields["hp"], each.team.players) for each in library.entries]
    assert found == [
        ("Pim", "combatant", 24, True),
        ("Ash Wisp", "combatant", 5, False),
        ("Mire Toad", "combatant", 19, False),
    ]


@pytest.mark.parametrize(
    ("prose", "clauses"),
    [
        ("Melee or Ranged Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) piercing damage, or 5 (1d8 + 1) piercing damage "
         "if used with two hands, plus 2 (1d4) fire damage.", "+3, 1d6+1 piercing + 1d4 fire"),
        ("Ranged Attack Roll: +5, range 80 ft. Hit: 5 (1d6 + 2) Piercing damage, plus 2 (1d4) Piercing damage if the "
         "roll had Advantage.", "+5, ranged, 1d6+2 piercing"),
        ("Melee Attack: −1 to hit. Hit: 1 (1d4 − 1) piercing damage, and the target must make a DC 11 Constitution "
         "saving throw, taking 9 (2d8) poison damage on a failed save, or half as much damage on a successful one.",
         "-1, 1d4-1 piercing, then DC 11 con, 2d8 poison, half"),
        ("+4 to hit. Hit: 7 (2d4 + 2) piercing damage. The target must succeed on a DC 11 Strength saving throw or be "
         "knocked prone.", "+4, 2d4+2 piercing, then DC 11 str, effect Prone"),
        ("It casts with Wisdom (spell save DC 12, +4 to hit with spell attacks).", ""),
        ("If it takes 30 damage or more, it must succeed on a DC 14 Constitution saving throw.", "DC 14 con"),
    ],
)  # fmt: skip
def test_the_figures_in_an_actions_prose(prose, clauses):
    assert ", ".join(clauses_of(prose)) == clauses


@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        (
            "It can use its Howl. It then makes three attacks: one bite and two claws.",
            "Howl Bite Claw Claw",
        ),
        ("It makes two melee attacks or three ranged attacks.", "Bite Bite"),
        ("It makes one Bite attack and two Claw attacks.", "Bite Claw Claw"),
        ("It roars.", ""),
    ],
)
def test_a_multiattacks_routine(prose, routine):
    assert routine_of(prose, ["Bite", "Claw"], ["Howl"]) == routine.split()


def test_a_defense_with_an_exception_is_not_taken_for_a_plain_one():
    silver = "fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered"
    assert defenses_in(silver) == (["fire", "nonsilvered"], False)
    assert defenses_in("acid; bludgeoning and piercing from blessed weapons") == (["acid"], True)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ("[" * 101 + '{"name": "A", "hp": 1}' + "]" * 101, "100 levels"),
        ('{"a":' * 100_000, "100 levels"),
        (json.dumps({"Creatures.a": {"Name": "Rat"}})[:-3], "cut short"),
        ("```encounter\ncreatures: " + "[" * 5_000, "100 levels"),
        ("```encounter\nx: &a [Rat]\ncreatures: *a\n```", "alias"),
        ("Notes\n\n```encounter\ncreatures:\n  - a: b: c\n```", "Line 5"),
        ("```encounter\ncreatures:\n - 999999: Rat\n```", "at most 2,000"),
        ('{"Spells.a": {"Name": "Bog Light"}}', "nobody in it"),
        ('{"fracas": 1}', "Fracas encounter"),
        (b"[" + b" " * (50 * 2**20), "50 MB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_what_is_too_much_or_damaged_is_refused(data, told):
    assert told in refused(data)


ODD_VALUES = [
    None,
    "",
    "lots",
    "\x00\ud800",
    "x" * 300,
    -7,
    0,
    2.5,
    1e300,
    10**30,
    True,
    [],
    [[]],
    [None],
    {},
    {"value": {}},
]


def mutated(value, random):
    if random.random() < 0.04:
        return random.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: mutated(item, random) for key, item in value.items() if random.random() > 0.03}
    if isinstance(value, list):
        return [mutated(item, random) for item in value]
    if isinstance(value, str) and value.startswith('{"'):
        return json.dumps(mutated(json.loads(value), random))
    return value


def scrambled(text, random):
    for _ in range(random.randint(1, 3)):
        start, other = random.randrange(len(text)), random.randrange(len(text))
        patch = random.choice(["", "\n", "99999", ": ", "(", "[", "*", "-", "\x07", "²", text[other : other + 30]])
        text = text[:start] + patch + text[start + random.randrange(8) :]
    return text


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_any_mangled_file_is_imported_or_refused_in_one_line(name, rounds=60):
    random, taken = Random(name), 0
    for _ in range(rounds):
        is_json = name.endswith(".json")
        text = json.dumps(mutated(json.loads(sample(name)), random)) if is_json else scrambled(sample(name), random)
        engine = play(random.choice(["d20", "d20", "qags", "highcard"]))
        picks = ["Current fight"] * (name in ("data.json", "improved-initiative.json"))
        try:
            library_of(plan_import(text.encode(), engine.fight.rules), engine.fight.rules)
            plan = plan_import(text.encode(), engine.fight.scene(), picks)
            command = plan.command()
        except Refusal as refusal:
            assert "\n" not in refusal.message
            continue
        # What the plan accepts, the engine must.
        engine.do(command)
        assert len(engine.fight.encounter.combatants) == plan.size
        taken += 1
    assert taken > rounds / 8


@pytest.mark.parametrize("name", ["5e-database.json", "foundry.json"])
def test_json_that_was_edited_by_hand_or_sorted(name):
    text = json.dumps(json.loads(sample(name)), indent=1, sort_keys=True)
    assert the_toad(f"// From Friday\n{text[0]}\n // the toad{text[1:-1]},\n{text[-1]}") == TOAD


def test_a_list_of_wiki_links_is_no_json():
    assert cast(imported("[[Pim]]\n[[Tarn]]")[0], "name") == [("Pim",), ("Tarn",)]
