"""Spreadsheets that were made for another purpose. LibreOffice wrote the `merged` samples."""

import io
import zipfile
from random import Random

import pytest

from tests.playing import play
from tests.tracker.transfer.spreadsheets.importing import SAMPLES, cast, imported, read, refused, workbook
from tests.tracker.transfer.spreadsheets.test_workbook import with_part
from tracker.library.importing import known_creatures
from tracker.text.refusal import Refusal
from tracker.transfer.sources import plan_import
from tracker.transfer.spreadsheets.markup import without_markup

GAMES_WITH_HP = ["qags", "sporebound", "d20"]


def sample(name):
    return (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("rules", GAMES_WITH_HP)
@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("hp-with-dice.csv", [("Mire Toad", 19), ("Ash Wisp", 5)]),
        ("skills-without-numbers.tsv", [("Mire Toad", 19), ("Ash Wisp", 5)]),
        ("markdown-names.md", [("Old Grell (boss)", 22), ("Pim", 9), ("Tarn Vell", 12)]),
        ("table-in-notes.md", [("Pim", 9), ("Tarn", 12)]),
        ("title-header.csv", [("Mire Toad", 19), ("Ash Wisp", 5)]),
    ],
)
def test_the_samples(name, result, rules):
    assert read(sample(name), "name hp", rules) == result


def test_dice_after_hp_go_into_the_notes_or_are_hit_dice():
    assert read(sample("hp-with-dice.csv"), "notes")[0] == "Hit Points: 19 (3d8 + 6)"
    assert read(sample("hp-with-dice.csv"), "hit_dice notes", "d20")[0] == ("3d8+6", None)


def test_numbers_with_remarks():
    text = "Name,AC,HP,DEX,CR,Init\nToad,17 (natural armor),6/19 (3d8+6),14 (+2),1/4 (50 XP),+2\n"
    text += "Newt,15 with shell,4*,9,1,-1"
    assert read(text, "ac hp max_hp dexterity challenge init_bonus initiative notes", "d20") == [
        (17, 6, 19, 14, "1/4", 2, None, "AC: 17 (natural armor)"),
        (15, 4, 4, 9, 1, -1, None, "AC: 15 with shell\nHP: 4*"),
    ]


@pytest.mark.parametrize("cell", ["2 d6", "2d6", "3 to 5", "10 Jun", "lots (12)"])
def test_a_number_that_would_be_wrong_alone_is_refused(cell):
    assert cell in refused(f"Name,HP\nAnn,{cell}")


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (sample("skills-without-numbers.tsv"), "Skills: Stealth, Swimming"),
        ("Name,Armor\nAnn,chain mail", "Armor: chain mail"),
        ("Name,Status\nAnn,Recurring", "Status: Recurring"),
        ("Name,Weapon\nAnn,Glaive 1d10\nBo,Sling 1d4", "Weapon: Glaive 1d10"),
    ],
)
def test_another_games_column_under_our_name_goes_into_the_notes(text, notes):
    engine, remarks = imported(text)
    assert cast(engine, "notes")[0] == notes
    assert f'"{notes.partition(":")[0]}" goes into the notes' in remarks


def test_one_odd_cell_is_still_a_fault():
    assert "Row 3" in refused("Name,Armor\nAnn,2\nBo,chain mail")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("***Grell***", "Grell"),
        ("**[Pim](a_(b).md)**", "Pim"),
        ("[[people/Tarn Vell#Youth]]", "Tarn Vell"),
        ("[[Tarn Vell\\|Tarn]] _the Red_", "Tarn the Red"),
        ("big_bad_wolf, 2*3*4", "big_bad_wolf, 2*3*4"),
        ("a<br>`b`", "a\nb"),
    ],
)
def test_markup_gives_way_to_its_words(cell, words):
    assert without_markup(cell) == words


def test_markup_in_any_table():
    assert read("**Name**,HP\n[[Pim]],**9**\n'[[Tarn]],3", "name hp") == [("Pim", 9), ("[[Tarn]]", 3)]
    assert read("Name | HP\n--|--\n[[Tarn Vell|Tarn]] | 3", "name hp") == [("Tarn", 3)]


def test_a_table_amid_other_text():
    text = "What they meet.\n\nName,HP\nPim,9\n\nTarn\n\nWhen the wheel stops, someone knocks.\n- Bring dice\n"
    engine, remarks = imported(text)
    assert cast(engine) == ["Pim", "Tarn"]
    assert "row 8" in remarks
    notes = "|Loot|Gold|\n|-|-|\n|Ring|5|\n\n# Foes\n|Name|HP|\n|-|-|\n|Rat|2|\nThe end.\n"
    engine, remarks = imported(notes)
    assert cast(engine) == ["Rat"]
    assert 'Only the table "Foes" is read, not "Table 1"' in remarks


@pytest.mark.parametrize("header", ["Party Member Name", "Name of creature", "Monster / NPC", "Hero", "Title", "Nom"])
def test_other_words_for_the_names(header):
    assert read(f"Weapon name,{header},Agility\nx,Pim,14") == ["Pim"]


def test_such_a_word_is_no_header_where_it_is_somebody():
    assert read("Hero\nVillain") == ["Hero", "Villain"]
    assert read("No Name\nPim") == ["No Name", "Pim"]
    assert "no header" in refused("Hero,12\nRat,3")
    assert read("Title,Name\nSir,Pim", "name notes") == [("Pim", "Title: Sir")]


@pytest.mark.parametrize(
    ("data", "columns", "result"),
    [
        (sample("no-header.csv"), "name,notes", [("Pim", 11, "3"), ("Tarn", 11, "1")]),
        (b"7;Pim;x\n", "hp,name,-", [("Pim", 7, None)]),
        (b"Name,Luck\nPim,7\n", "name,hp", [("Pim", 7, None)]),
    ],
)
def test_columns_can_be_named(data, columns, result):
    engine = play("qags")
    engine.do(plan_import(data, engine.fight.scene(), columns=columns.split(",")).command())
    assert cast(engine, "name hp notes") == result


def test_the_import_says_what_it_defaulted():
    assert "No HP is given for Shapeless Thing, so they get the default of 11" in imported(sample("blank-hp.csv"))[1]
    assert imported("Name,Body,Brain\nAnn,14,\nBo,9,12")[1] == 'An empty cell takes the default: "Brain" for Ann.'


def test_a_bare_name_gets_the_bestiarys_numbers_and_a_filled_row_does_not():
    engine = play("d20")
    plan = plan_import(
        b"Name,Qty,HP\ngoblin,2,\nOrc,,4", engine.fight.scene(), known=known_creatures(engine.fight.rules)
    )
    engine.do(plan.command())
    assert cast(engine, "name hp ac") == [("goblin 1", 7, 15), ("goblin 2", 7, 15), ("Orc", 4, 10)]


def strict(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(b"schemas.openxmlformats.org/%b/2006" % kind, b"purl.oclc.org/ooxml/%b" % kind)
            new.writestr(name, part.replace(b"<workbook ", b'<workbook conformance="strict" '))
    return packed.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "strict", "ods", "xls"])
def test_merged_cells_hidden_rows_and_a_formula_of_zero_in_every_kind_of_workbook(kind):
    engine, remarks = imported(strict(sample("merged.xlsx")) if kind == "strict" else sample(f"merged.{kind}"))
    assert cast(engine, "name team body brain hp notes") == [
        ("Zoë", "Heroes", 12, 9, 12, "Brave\nOwes Vic"),
        ("Vic", "Heroes", 13, 13, 8, None),
        ("Rat", "Thugs", 3, 2, 0, None),
    ]
    assert 'has them hidden: row 5 ("Spare")' in remarks
    assert "Warning: HP is 0 for Rat" in remarks
    assert ("is a formula whose saved result is 0" in remarks) == (kind != "xls")


def test_a_heading_merged_across_is_nobody_and_a_wide_name_is_no_team():
    def merge(book):
        book.active.merge_cells("A2:C2")
        book.active.merge_cells("A3:B3")

    data = workbook(["Name", "Team", "HP"], ["The foes"], ["Rat", None, 2], then=merge)
    assert read(data, "name team hp") == [("Rat", None, 2)]


def test_a_second_row_that_disagrees_goes_into_the_notes():
    data = workbook(["Name", "HP"], ["Rat", 2], [None, 9], then=lambda book: book.active.merge_cells("A2:A3"))
    assert read(data, "name hp notes") == [("Rat", 2, "HP: 9")]


def test_an_ods_cell_that_is_repeated_without_end_is_refused():
    endless = b'table:number-rows-repeated="999999999"'
    change = lambda xml: xml.replace(b'table:visibility="collapse"', endless)  # noqa: E731
    assert "too large" in refused(with_part(sample("merged.ods"), "content.xml", change))


@pytest.mark.parametrize("name", ["merged.xls", "merged.ods", "markdown-names.md"])
def test_any_damaged_file_is_planned_or_refused(name):
    random, rules, refusals = Random(name), play("qags").fight.rules, 0

    def damaged(data):
        at = random.randrange(len(data))
        return data[:at] + random.choice([b"9", b'"', b"|", b"[", b"\xff", b"-1"]) + data[at + random.randint(0, 2) :]

    for _ in range(80):
        data = with_part(sample(name), "content.xml", damaged) if name.endswith("ods") else damaged(sample(name))
        try:
            assert plan_import(data, rules).command().recruits
        except Refusal:
            refusals += 1
    assert 0 < refusals < 80


def test_modifiers_are_not_taken_for_scores():
    engine, remarks = imported("Name,Str,Dex\nToad,+3,-1\nNewt,0,2", "d20")
    assert cast(engine, "strength dexterity") == [(16, 8), (10, 14)]
    assert "modifier is taken as a score" in remarks
    assert read("Name,Str,Dex\nToad,15,+2\nNewt,3,2", "strength dexterity", "d20") == [(15, 14), (3, 2)]


def test_dice_for_hp_are_their_average():
    assert read("Name,HP\nToad,2d8+2\nNewt,1d4 - 3", "hp hit_dice", "d20") == [(11, "2d8+2"), (1, "1d4-3")]


def test_a_challenge_that_became_a_date():
    text = "Name,CR\nA,2025-01-04\nB,2025-08-01\nC,02-Jan\nD,1-Apr"
    assert read(text, "challenge", "d20") == ["1/4", "1/8", "1/2", "1/4"]
    assert "2025-03-04" in refused("Name,CR\nA,1\nB,2025-03-04", "d20")


def test_a_row_of_totals_under_wounded_creatures():
    assert read("Name,Body,Armor,HP\nAnn,12,1,6/10\nBo,9,0,4\nTotal,,,14") == ["Ann", "Bo"]


def test_counts_in_a_bare_list():
    scene = play("d20").fight.scene()
    plan = plan_import(b"2x Pim\nTarn x3\n4 wolves\n7 Samurai", scene, known=known_creatures(scene.rules))
    counts = [(each.name, each.count) for each in plan.recruits]
    assert counts == [("Pim", 2), ("Tarn", 3), ("Wolf", 4), ("7 Samurai", None)]
    assert read("Name\nTarn x3") == ["Tarn x3"]
