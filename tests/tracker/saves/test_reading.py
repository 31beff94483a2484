"""Files as people edit them, and as disks and mail damage them."""

import copy
import json
import sys
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tests.playing import play
from tests.saving import DUEL, ROOT, fracas
from tests.wandering import random_line
from tracker.disk.json_parser import parse_json
from tracker.disk.read_bytes import MAX_BYTES
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.players.view import player_view
from tracker.reports.state_json import state_of
from tracker.saves import migrations
from tracker.saves.document import decode, decode_present, encode, read_document
from tracker.text.refusal import Refusal

FIGHT = play("qags", f'{DUEL}\nset Ann notes="é😀 [{{\\\\"\nteam Heroes players\nmelee Ann Bob').fight
TEXT = encode(FIGHT).decode()
RULES = ["highcard", "qags", "sporebound", "d20"]


def after(edit, script=DUEL):
    """An engine on a file whose encounter was edited while the app was closed."""
    document = json.loads(encode(play("qags", script).fight))
    edit(document["encounter"])
    return Engine(decode(json.dumps(document).encode()))


def ann(encounter):
    return encounter["combatants"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        json.dumps(json.loads(TEXT), sort_keys=True, indent="\t"),
        json.dumps(json.loads(TEXT, parse_int=float), separators=(",", ":")),
    ],
    ids=["crlf", "sorted", "floats"],
)
def test_another_spelling_is_the_same_fight(text, encoding):
    assert decode(text.encode(encoding)) == FIGHT


def test_a_hand_edit_wins_as_a_step_that_can_be_undone():
    engine = after(lambda encounter: ann(encounter)["sheet"].update(hp=0))
    step = engine.fight.history.to_undo
    assert (step.kind, str(step.log[0])) == ("outside", "The file was edited by hand (changed Ann)")
    play(engine, "? Ann hp=0 status=dead\nundo\n? Ann hp=12 status=up\nundo\n? Bob hp=9")


def test_a_combatant_can_be_added_with_little_more_than_a_name():
    new = [{"name": "Cy", "team": "HEROES", "HP": 4}, {"name": "Di", "team": "Cops", "sheet": {"body": 14}}]
    engine = after(lambda encounter: encounter["combatants"].extend(new))
    assert [each.name for each in engine.fight.encounter.combatants] == ["Ann", "Cy", "Bob", "Di"]
    play(engine, "? Cy team=Heroes hp=4 max_hp=4\n? Di hp=14\nadd Ed team=cops\n? Ed team=Cops")
    assert sorted(engine.fight.encounter.cast) == [1, 2, 3, 4, 5]


def test_a_copied_entry_gets_an_id_of_its_own():
    engine = after(lambda encounter: encounter["combatants"].insert(0, ann(encounter) | {"name": "Twin"}))
    assert {each.name: each.id for each in engine.fight.encounter.combatants} == {"Twin": 3, "Ann": 1, "Bob": 2}


def test_what_was_aimed_at_a_deleted_combatant_lapses():
    engine = after(lambda encounter: encounter["combatants"].pop(), f"{DUEL}\nmelee Ann Bob rolls=20,20")
    assert engine.fight.encounter.combatants[0].sheet.pairings == ()
    play(engine, "end-round\nundo\nundo\n? Bob hp=7")


@pytest.mark.parametrize("rules", RULES)
def test_anyone_can_be_deleted_in_mid_fight_from_a_file_without_history(rules):
    whole = json.loads((ROOT / "tests" / "fixtures" / "v1" / f"{rules}.fracas").read_bytes())
    del whole["history"], whole["pending"]
    for place in range(len(whole["encounter"]["combatants"])):
        document = copy.deepcopy(whole)
        del (left := document["encounter"]["combatants"])[place]
        fight = decode(json.dumps(document).encode())
        assert [each["name"] for each in state_of(fight)["combatants"]] == [each["name"] for each in left]
        assert decode(encode(fight)) == fight


def test_leaving_out_ids_and_defaults_changes_nothing():
    def strip(encounter):
        for each in encounter["combatants"]:
            del each["id"], each["alias"], each["sheet"]["armor"]
        del encounter["table"], encounter["next_id"]
        encounter["combatants"].reverse()

    assert after(strip).fight == play("qags", DUEL).fight


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"hp": 12', '"hp": 10000', "Ann: HP must be a whole number from 0 to 9,999, not 10000."),
        ('"hp": 12', '"hp": 1.5', "Ann: HP must be a whole number"),
        ('"hp": 12', '"hp": 1e999', "Ann: HP must be a whole number"),
        ('"hp": 12', '"hp": true', "Ann: HP must be a whole number without quotes, not true."),
        ('"hp": 12', '"hp": "7"', 'Ann: HP must be a whole number without quotes, not "7".'),
        ('"name": "Ann"', '"name": 7', "Combatant 1: Name must be text in double quotes, not 7."),
        ('"hidden": false', '"hidden": "no"', 'Ann: Hidden must be true or false, not "no".'),
        ('"conditions": []', '"conditions": null', "Ann: Conditions must be a list in square brackets, not null."),
        ('"hp": 12', '"hitpoints": 12', 'Ann: There is no field "hitpoints".'),
        ('"status": "up"', '"status": "asleep"', "Ann: Status must be up, dying, stable or dead"),
        ('"name": "Ann"', f'"name": "{"n" * 201}"', "Name can have at most 200 characters"),
        ('"name": "Ann"', '"name": "bob"', "Two combatants are called Bob."),
        ('"name": "Ann",', "", "Combatant 1: Name is missing."),
        ('"fought": []', '"fought": [77]', "Ann refers to the id 77, which nobody has."),
        ('"round": 1', '"round": 0', "The table: Round must be"),
        ('"hp": 12', '"hp": NaN', "LINE: NaN is not a number."),
        ('"hp": 12', f'"hp": {"9" * 5000}', "LINE: a number is far too large."),
        ('"hp": 12', '"hp": 12, "hp": 3', 'LINE: "hp" is given twice.'),
        ('"notes": null', '"notes": null, "notes": "\\u003a"', 'LINE: "notes" is given twice.'),
        ('"hp": 12', '"hp" 12', "LINE: a colon is missing"),
        ('"hp": 12', '"hp": 12,', "LINE: "),
        ('"name": "Ann"', '"name": Ann', "LINE: a value should stand"),
        ('"name": "Ann"', '"name": "\\ud83d"', "LINE: \\ud83d is only half a character."),
        ('"name": "Ann"', '"name": "\\\\\\ude00"', "LINE: \\ude00 is only half a character."),
        ('"name": "Ann"', '"name": "Zo\udceb"', "LINE: the text is damaged, or was not saved as UTF-8."),
        ('"hp": 12', f'"hp": {"[" * 40}{"]" * 40}', "nested more than 32 levels"),
        ('"hp": 12', f'"hp": {"[" * 100_000}', "nested more than 32 levels"),
        ('"combatants": [', '"combatants": [' + "{}," * 1999, "at most 2,000 combatants, not 2,001"),
        ('"fracas": 1', '"fracas": 2', "format version 2, from a newer Fracas"),
        ('"fracas": 1', '"fracas": true', "format version must be a whole number"),
        ('"fracas": 1', '"app": "other"', "not a Fracas encounter"),
        ('"rules": "qags"', '"rules": "Gurps"', 'The rule set "Gurps" is not installed'),
        ('"pending"', '"pendnig"', 'no part called "pendnig"'),
        ("\n  ]}\n}", '\n  ]}, "encounter": {}}', '"encounter" is given twice'),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_mistake_is_named_with_its_line_or_its_combatant_and_field(old, new, message):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    with pytest.raises(Refusal) as caught:
        decode(TEXT.replace(old, new, 1).encode(errors="surrogateescape"))
    assert message.replace("LINE", f"Line {line}") in caught.value.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"steps":[', '"steps":[}{\0'),
        ('"steps":[', '"steps":[' + "\0" * 512),
        ('"steps":[', '"steps":[null,'),
        ('"done":', '"done":9'),
        ('"order":[1,2]', '"order":[1,2,9]'),
        ('"order":[1,2]', '"order":[1,1,2]'),
        ('"order":[1,2]', '"order":{"at":5,"drop":0,"put":[2]}'),
        ('"next_id":3', '"next_id":2'),
        ('"name":"Bob"', '"name":"ANN"'),
        ('"fought":[]', '"fought":[9]'),
        ('{"id":2,"sheet":{', '{"id":9,"sheet":{'),
        ('"who":2', '"who":9'),
        ('"team":"Thugs"', '"team":"Cops"'),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_damaged_history_leaves_the_state_and_its_question(old, new):
    assert old in TEXT
    reading = read_document(TEXT.replace(old, new, 1).encode())
    assert reading.fight == replace(FIGHT, history=History(FIGHT.encounter))
    assert ["history is damaged" in loss for loss in reading.losses] == [True]


def test_a_file_that_is_cut_short_anywhere_is_refused_though_its_present_may_be_saved():
    data = TEXT.encode().rstrip()
    for end in [*range(0, len(data), 37), *(at + 1 for at, byte in enumerate(data[:-1]) if byte == ord("}"))]:
        with pytest.raises(Refusal):
            decode(data[:end])
    assert decode_present(data[:-100]).encounter == FIGHT.encounter


@pytest.mark.parametrize("edit", [{"verb": "fly"}, {"command": {"a": 1}}, {"answers": 3}, {"verb": "undo"}, None])
def test_a_question_that_no_longer_fits_is_dropped_with_a_notice(edit):
    document = json.loads(TEXT)
    document["pending"].update(edit) if edit else document["encounter"]["combatants"].pop()
    reading = read_document(json.dumps(document).encode())
    assert (reading.fight.pending, len(reading.losses)) == (None, 1)
    assert reading.fight.history.steps[: FIGHT.history.done] == FIGHT.history.steps


def test_an_older_version_goes_through_every_later_migration(monkeypatch):
    def retitle(word):
        return lambda old: old | {"encounter": {"title": f"{old['encounter']['title']} {word}"}}

    monkeypatch.setattr(migrations, "MIGRATIONS", [retitle("two"), retitle("three")])
    for version, title in {1: "v two three", 2: "v three", 3: "v"}.items():
        fight = decode(b'{"fracas": %d, "rules": "qags", "encounter": {"title": "v"}}' % version)
        assert (fight.encounter.title, json.loads(encode(fight))["fracas"]) == (title, 3)


def test_brackets_commas_and_digits_in_text_count_toward_no_limit():
    value = ['[{,"' * 1_100_000, "9" * 30, "NaN", "\\ud800", "😀"]
    assert parse_json(json.dumps(value).encode()) == value


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")
@pytest.mark.parametrize(
    ("filler", "size", "message"),
    [(b" ", MAX_BYTES - 20_000, ""), (b" ", MAX_BYTES, "limit of 128 MB"), (b"[],", 100 * 2**20, "3,000,000 values")],
)
def test_a_huge_file_opens_or_is_refused_under_a_memory_cap(tmp_path, filler, size, message):
    head, tail = TEXT.encode().split(b'"combatants": [', 1)
    with (path := tmp_path / "huge.fracas").open("wb") as file:
        file.writelines([head, b'"combatants": [', filler * (size // len(filler)), tail])
    cap = "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))"
    with fracas("show", path, prelude=cap) as child:
        out, error = child.communicate()
    path.unlink()
    assert message in error
    assert (child.returncode, error.count("\n"), "Ann" in out) == ((1, 1, False) if message else (0, 0, True))


# Seeded mutations

JUNK = [None, True, 0, -1, 1, 2, 3, 99, 10**15, 1.5, "", " ", "x", "Ann 1", "K", [], [1], [[]], [99], {}, {"id": 1}]


def wandered(rules, random):
    engine = play(rules, seed=1)
    while engine.fight.history.done < 12:
        with suppress(Refusal):
            engine.do(random_line(engine.fight, random))
    return engine.fight


def places(value):
    for key in list(value if isinstance(value, dict) else range(len(value))):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutated(data, random):
    if random.random() < 0.25:
        at = random.randrange(len(data))
        return data[:at] + bytes(random.choices(b'{}[]",:\\09e-\0\xff', k=random.randint(0, 2))) + data[at + 1 :]
    document = json.loads(data)
    spots = list(places(document["encounter"] if random.random() < 0.5 else document))
    holder, key = random.choice(spots)
    if random.random() < 0.2:
        del holder[key]
    else:
        other, its_key = random.choice(spots)
        holder[key] = copy.deepcopy(random.choice([*JUNK, *[other[its_key]] * 5]))
    return json.dumps(document).encode()


def assert_usable(fight, random):
    """It can be shown, played, undone and redone, and what would be saved opens again."""
    engine = Engine(fight, seed=1)
    for line in ["undo"] * (fight.history.done + 1) + ["redo"] * fight.history.done + [None] * 3:
        state_of(engine.fight)
        with suppress(Refusal):
            engine.do(line or random_line(engine.fight, random))
    player_view(engine.fight)
    for each in (fight, engine.fight):
        again = read_document(encode(each))
        assert (again.losses, state_of(again.fight)) == ((), state_of(each))


@pytest.mark.parametrize("rules", RULES)
def test_a_mutated_file_gives_a_usable_fight_or_a_one_line_refusal(rules, seed=0, rounds=100):
    random, opened = Random(seed), 0
    data = encode(wandered(rules, random))
    for _ in range(rounds):
        try:
            fight = decode(mutated(data, random))
        except Refusal as refusal:
            assert refusal.message.isprintable()
        else:
            opened += 1
            assert_usable(fight, random)
    assert 0.1 * rounds < opened < 0.9 * rounds


@pytest.mark.parametrize("rules", RULES)
def test_a_mutated_line_is_refused_or_gives_a_file_that_opens(rules, seed=0, rounds=300):
    random, done = Random(seed), 0
    engine = Engine(wandered(rules, random), seed=seed)
    scraps = [*'"=,:-+\\ \t\n\0', "\udcff", "😀", "\u202e", "9" * 30, "x" * 300, "none", "force", ""]
    for _ in range(rounds):
        line, before = random_line(engine.fight, random), engine.fight
        at = random.randint(0, len(line))
        mutant = line[:at] + random.choice(scraps) + line[at + random.randint(0, 2) :]
        try:
            # Some are left whole, to keep the fight moving.
            engine.do(mutant if random.random() < 0.8 else line)
        except Refusal as refusal:
            assert engine.fight is before
            assert "\n" not in refusal.message
        else:
            done += 1
            assert decode(encode(engine.fight)) == engine.fight
    assert done > 5


@pytest.mark.parametrize("rules", RULES)
def test_a_large_roster_comes_back_exactly_with_or_without_its_history(rules):
    random, engine = Random(1), play(rules, "add Rat count=20 team=Red\nadd Ann count=20 team=Blue")
    for _ in range(150):
        with suppress(Refusal):
            engine.do(random_line(engine.fight, random))
    bare = replace(engine.fight, history=History(engine.fight.encounter))
    assert (decode(encode(engine.fight)), decode(encode(bare))) == (engine.fight, bare)


def test_the_manuals_example_is_a_whole_file():
    example = (ROOT / "docs" / "file-format.md").read_text(encoding="utf-8").split("```json")[1].split("```")[0]
    play(Engine(decode(example.encode())), "? Ann hp=12 max_hp=12\n? Thug team=Gang\nmelee Ann Thug\n? pending yes")


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("d20", "add Ann\ndamage Ann 4\nadd Bo hp=30\ndamage Bo 20\nadd Cy legendary=3\nlegendary Cy 3"),
        ("qags", "add Ann body=14\ndamage Ann 3\nadd Bo hp=11\nadd Cy\ndamage Cy 11"),
        ("sporebound", "add Ann\ndamage Ann 1"),
    ],
)
def test_a_number_that_equals_its_default_is_not_worked_out_anew_in_a_file_without_history(rules, script):
    fight = play(rules, script).fight
    assert decode(encode(Fight.new(fight.rules, fight.encounter))).encounter == fight.encounter
