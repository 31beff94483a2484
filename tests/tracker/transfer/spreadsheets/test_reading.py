import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.playing import play
from tests.tracker.transfer.spreadsheets.importing import SAMPLES, cast, imported, read, refused
from tracker.text.refusal import Refusal
from tracker.transfer.sources import plan_import
from tracker.transfer.spreadsheets.grid import MAX_FILE_BYTES

KEYS = "name team body hp armor"
THE_THREE = [("Zoë", "Heroes", 12, 12, 2), ("O'Brien", "Heroes", 14, 14, 0), ('Vic "Knuckles" Ruiz', "Thugs", 10, 8, 1)]
CLEAN = (SAMPLES / "clean.csv").read_bytes().decode()
HEAD, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)


@pytest.mark.parametrize("name", ["clean.csv", "excel-german.csv", "unicode-text.txt", "index-column.csv"])
def test_the_samples_give_the_same_three(name):
    assert read((SAMPLES / name).read_bytes(), KEYS) == THE_THREE


def test_an_unknown_column_goes_into_the_notes_and_the_import_says_so():
    engine, remarks = imported((SAMPLES / "index-column.csv").read_bytes())
    assert cast(engine, "notes") == ["favourite snack: figs", None, "favourite snack: salt, mostly"]
    assert remarks == 'The column A is left out. The column "favourite snack" goes into the notes.'


def test_the_wounded_mob():
    thugs = [(f"Thug {n}", "Thug", 6, 10, False) for n in (1, 2, 3)]
    found = read((SAMPLES / "wounded-mob.csv").read_bytes(), "name group hp max_hp important")
    assert found == [*thugs, ("Boss", None, 15, 15, True)]


def test_the_cast_of_cards():
    found = read((SAMPLES / "cast-cards.csv").read_bytes(), "name card notes", "highcard")
    assert found == [("Captain", "A", None), ("Cook", "10H", None), ("Stowaway", "QS", None), ("Navigator", None, None)]


def test_a_bad_number_is_refused_with_its_row_column_and_value():
    message = refused((SAMPLES / "bad-number.csv").read_bytes())
    assert message == 'Row 3, column "hp": HP must be a whole number, not "lots".'


SAVED_DIFFERENTLY = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "ctrl+z": CLEAN + "\x1a",
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "markdown": "".join(f"| {x.strip().replace(',', ' | ')} |\n" for x in (HEAD, "---,---,--:,---,---", *ROWS)),
    "fenced": f"```csv\n{CLEAN}```\n",
    "lined up": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Friday game, part 2\nNPCs\n\n" + CLEAN,
    "comments": f'# by me, "the GM\n{HEAD}# name, hp\n// more\n{BODY}#Bob,Heroes,1,1,1\n',
    "commented header": f"# {CLEAN}",
    "empty rows": f"\n,,,,\n{HEAD}\n , ,\n{BODY},,,,\n\n",
    "empty columns": "".join(f",{line.strip()},,\n" for line in (HEAD, *ROWS)),
    "header again": HEAD + ROWS[0] + "\ufeff" + HEAD + ROWS[1] + ROWS[2],
    "total": CLEAN + "Total,,36,34,3\n",
    "numbered": f"#,{HEAD}" + "".join(f"{n},{row}" for n, row in enumerate(ROWS, 1)),
    "row names": HEAD + "".join(f'"{n}",{row}' for n, row in enumerate(ROWS, 1)),
    "synonyms": "Character Name,FACTION,Body,Hit_Points,Armour Rating\n" + BODY,
    "loose headers": "Names:,Side,body (score),HP (current),A.R.\n" + BODY,
    "decimals": CLEAN.replace(",12,12,", ',12.0,"12,00",').replace(",14,14,", ",1.4E+01,+14,"),
    "text numbers": CLEAN.replace(",12,12,", ',="12",\'12,').replace(",14,14,0", ",\uff11\uff14,14 hp,-"),
    "backslashes": CLEAN.replace('""', '\\"'),
    "unquoted quotes": CLEAN.replace('"Vic ""Knuckles"" Ruiz"', 'Vic "Knuckles" Ruiz'),
    "decomposed": CLEAN.replace("ë", "e\u0308"),
    "team's case": CLEAN.replace("Brien,Heroes", "Brien,HEROES"),
}


@pytest.mark.parametrize("how", SAVED_DIFFERENTLY)
def test_a_file_as_people_save_it_gives_the_same_as_a_clean_one(how):
    assert read(SAVED_DIFFERENTLY[how], f"{KEYS} notes") == [(*each, None) for each in THE_THREE]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252", "mac_roman", "cp850"]
)
def test_any_usual_encoding(encoding):
    assert read(CLEAN.encode(encoding), KEYS) == THE_THREE


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "O’Brien Émile Ægir Müller José Þór Åsa Çelik Søren “Doc” Peña"),
        ("cp1252", "Weiß João Conceição RENÉE Šárka Él ×3 €5"),
        ("mac_roman", "Müller José Zoë O’Brien"),
        ("cp850", "Müller José Zoë"),
        ("cp1250", "Paweł Michał"),
        ("cp1251", "Иван Ольга"),
        ("cp932", "さくら タロウ"),
    ],
)
def test_an_old_code_page_is_told_by_its_words(encoding, names):
    for some in (names.split(), *([name] for name in names.split() if encoding == "cp1252")):
        engine, remarks = imported("\n".join(["name", *some]).encode(encoding))
        assert cast(engine) == some
        assert "is read as" in remarks


def test_a_file_in_two_encodings():
    assert read("Zoë\n".encode() + "José\n".encode("cp1252")) == ["Zoë", "José"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\nBig Bob\n\nCy", ["Ann", "Big Bob", "Cy"]),
        ("Ann", ["Ann"]),
        ("Hidden Enemy\nHuge Monster", ["Hidden Enemy", "Huge Monster"]),
        ("Characters\n\nName\nAnn", ["Ann"]),
        ("Friday\nCharacter\nAnn", ["Ann"]),
        ("Party,Heroes\nname,snack\nAnn,figs", ["Ann"]),
        ("Names\nAnn\nBob", ["Ann", "Bob"]),
        ("Ann\nCreature\nParty\n#1\n007", ["Ann", "Creature", "Party", "#1", "007"]),
        ('Ann\nSmith, John\n"Doe, Jane"\n"Doc" Holliday', ["Ann", "Smith, John", "Doe, Jane", '"Doc" Holliday']),
        ("name\nSmith, John\nDoe, Jane", ["Smith, John", "Doe, Jane"]),
        ("- Ann\n- Bob", ["Ann", "Bob"]),
        ("1,Ann\n2,Bob", ["Ann", "Bob"]),
        ("Ann\n;;;\nBob", ["Ann", "Bob"]),
        ("Ann,,\nBob,,", ["Ann", "Bob"]),
    ],
)
def test_a_bare_list_of_names(text, names):
    assert read(text) == names


def test_repeated_names_are_numbered_around_those_that_are_taken():
    engine, remarks = imported("Thug\nthug\nThug 2\nAnn\nOgre 1\nCy", script="add Ann\nadd Ogre count=2")
    assert cast(engine)[3:] == ["Thug 1", "thug 3", "Thug 2", "Ann 2", "Ogre 3", "Cy"]
    assert "Repeated names are numbered" in remarks
    play(engine, "add Thug count=1")
    assert cast(engine)[-1] == "Thug 4"


def test_a_count_numbers_names_and_aliases_and_a_count_of_one_does_not():
    found = read("name,count,alias\nSpy,2,Waiter\nBoss,1,", "name alias group")
    assert found == [("Spy 1", "Waiter 1", "Spy"), ("Spy 2", "Waiter 2", "Spy"), ("Boss", None, None)]


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
@pytest.mark.parametrize("header", ["AC", "armor_class", "Armor Class", "Armour (class)"])
def test_another_games_armor_goes_into_the_notes(rules, header):
    number = "armor" if rules == "qags" else "defense"
    assert read(f"name,{header}\nAnn,15", f"{number} notes", rules) == [(0, f"{header}: 15")]


def test_role_gives_the_names_only_if_nothing_else_does():
    assert read("Role,Name,Notes,Comment\nCook,Ann,a,b", "name notes") == [("Ann", "Role: Cook\na\nb")]


def test_flags_lists_and_conditions_as_people_write_them():
    text = 'name,important,huge,words,conditions\nA,x,FALSCH.,"Ninja:14; Lucky:12","Prone; Stunned (2 rounds)"'
    conditions = [{"text": "Prone", "rounds": None}, {"text": "Stunned", "rounds": 2}]
    assert read(text, "important huge words conditions") == [(True, False, {"Ninja": 14, "Lucky": 12}, conditions)]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("name,hp\nAnn,12.5", ["Row 2", '"hp"', "12.5"]),
        ("name,hp\nAnn,1.000", ["Row 2", "1.000", "thousands"]),
        ("name,hp\nAnn,nan", ["Row 2", "nan"]),
        ("name,hp\nAnn,-3", ["Row 2", '"hp"', "-3"]),
        ("name,hp\nAnn,1e99", ["Row 2", "1e99"]),
        ("name,hp\nAnn,10-Jun", ["Row 2", "a date"]),
        ("name,hp\nAnn,6/x", ["Row 2", "6/x"]),
        ("name,team\nAnn,#REF!", ["Row 2", "#REF!"]),
        ("name,hp,max hp\nAnn,6/10,12", ["Row 2", '"max hp"', "12", "6/10"]),
        ("name,hp,health\nAnn,6,7", ["Row 2", '"health"', '"hp"']),
        ("name,hp\n\n\n,12", ["Row 4", "name is missing"]),
        ('name,notes,hp\nAnn,"two\nlines",1\nBob,,x', ["Row 3", '"x"']),
        ("name,hp\nAnn,12,0", ["Row 2", "column C", "more cells"]),
        ("name\nAnn,12", ["Row 2", "more cells"]),
        ('name,hp\nAnn,1\n"Bob,2\nCy,3', ["Row 3", "not closed"]),
        ("name,hp\nAn\x00n,1", ["Row 2", "control character"]),
        ("name,qty\nAnn,0", ["Row 2", '"qty"', "0"]),
        ("name,important\nAnn,maybe", ["Row 2", "maybe"]),
        ("name,weapon\nAnn,banana+", ["Row 2", '"weapon"', "banana+"]),
        ("name\n" + "x" * 201, ["Row 2", "200"]),
        ("name,hp\nA,x\nB,y\nC,z", ["Row 2", "2 more faults"]),
        ("Ann,12\nBob,14", ["Row 1", "no header"]),
        ("snack,hp\nfigs,12", ["No column holds the names"]),
        ("name,hp\n", ["nobody"]),
        ("", ["nobody"]),
        ('{"name": "Ann"}', ["not a roster"]),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), ["CSV"]),
        (b"\xd0\xcf\x11\xe0" + bytes(100), [".xls"]),
        ("name,qty\nA,2000\nB,2", ["2,000"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused(text, told):
    message = refused(text)
    assert all(part in message for part in told), message


def test_too_much_is_refused():
    assert "10 MB" in refused(b"a" * (MAX_FILE_BYTES + 1))
    assert "32,767 characters" in refused("name,notes\nAnn," + "x" * 40_000)
    assert "500 items" in refused("name,conditions\nAnn," + "x;" * 1000)
    assert "5,000 rows" in refused("a\n" * 100_000)
    assert "200 columns" in refused("name" + ",x" * 100_000)


def test_a_million_empty_rows_and_empty_columns_are_nothing():
    assert read("name,hp" + "," * 16_000 + "\nAnn,3\n" + ",\n" * 1_000_000, "name hp") == [("Ann", 3)]


def test_an_import_is_one_step():
    engine, _ = imported(CLEAN, script="add Cy")
    assert engine.fight.history.to_undo.title == "Import 3 combatants"
    assert cast(play(engine, "undo")) == ["Cy"]


@given(st.lists(st.sampled_from([*",;\t\n\n\"#'=/ \\\x07", "name", "hp", "qty", "team", "3", "Ann", "é"]), max_size=30))
def test_any_text_is_imported_or_refused(parts):
    engine = play("qags")
    try:
        plan = plan_import(("name,hp\n" * (len(parts) % 2) + "".join(parts)).encode(), engine.fight.scene())
        command = plan.command()
    except Refusal:
        return
    engine.do(command)
    assert len(cast(engine)) == plan.size > 0


@pytest.mark.parametrize(
    ("rules", "text", "keys", "result"),
    [
        ("qags", "Name,HP/Max\nAnn,4/10", "hp max_hp", (4, 10)),
        ("qags", "Name,HP (cur/max)\nAnn,4/10", "hp max_hp", (4, 10)),
        ("qags", "Name,Total HP,Current HP\nAnn,10,4", "hp max_hp", (4, 10)),
        ("qags", "Name,Hit Points (HP),Armour (AR)\nAnn,4,2", "hp armor", (4, 2)),
        ("qags", "Name,HP (temp),Armor (AC)\nAnn,4,15", "hp armor", (11, 0)),
        ("qags", "Name,Team,Armor\nAnn,none,None", "team armor", (None, 0)),
        ("qags", "Name,Words\nAnn,Agent 47 14; Lucky (12)", "words", {"Agent 47": 14, "Lucky": 12}),
        ("qags", "Name,Skills\nAnn,Swords +2; Guns+1; Fu=3; Area 51: 1", "skills",
         {"Swords": 2, "Guns": 1, "Fu": 3, "Area 51": 1}),
        ("qags", "Player,HP\nJo,3", "name hp", ("Jo", 3)),
        ("qags", "Player name\nJo", "name", "Jo"),
        ("qags", "Friday's cast:\n\nAnn", "name", "Ann"),
        ("sporebound", "Name,Hand\nAnn,AH 5♠/KD", "hand", ["AH", "5S", "KD"]),
        ("sporebound", "Name,Hand\nAnn,ace of hearts; 10 S", "hand", ["AH", "10S"]),
        ("highcard", "Player,Role,Card\nJo,Cook,?", "name card notes", ("Cook", None, "Player: Jo")),
    ],
)  # fmt: skip
def test_headers_and_cells_in_a_gms_own_words(rules, text, keys, result):
    assert read(text, keys, rules) == [result]


def test_a_refusal_keeps_its_own_words():
    assert refused("Name,Weapon\nAnn,Sword").endswith("did you mean broadsword?")
    assert 'value "AH 5X": "5X" is not a card' in refused("Name,Hand\nAnn,AH 5X", "sporebound")
