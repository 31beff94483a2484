import csv
import io
from typing import Annotated

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.playing import play
from tests.tracker.transfer.spreadsheets.casts import AWKWARD, encounters
from tests.tracker.transfer.spreadsheets.importing import cast, imported
from tracker.commands.roster import Add
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.model.records import About, Count, Record
from tracker.reports.state_json import state_of
from tracker.ruleset.definition import NoHouseRules, RuleSet
from tracker.transfer.spreadsheets.writing import csv_of, xlsx_of

each_format = pytest.mark.parametrize("write", [csv_of, xlsx_of])


def assert_comes_back(engine, write):
    again, remarks = imported(write(engine.fight.scene()), Engine(Fight.new(engine.fight.rules)))
    before, after = state_of(engine.fight), state_of(again.fight)
    assert after["combatants"] == before["combatants"]
    assert after["teams"] == before["teams"]
    assert not remarks


def awkward_cast():
    engine = play("qags")
    for name in AWKWARD:
        engine.do(Add(name, fields={"alias": name, "group": name, "notes": f"{name}\n{name}"}))
    return engine


@each_format
@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
@settings(max_examples=25, phases=[Phase.generate])
@given(data=st.data())
def test_any_roster_imports_again_unchanged(rules, write, data):
    assert_comes_back(data.draw(encounters(rules)), write)


@each_format
def test_awkward_names_import_again_unchanged(write):
    assert_comes_back(awkward_cast(), write)


@each_format
def test_wounds_conditions_and_team_settings_import_again(write):
    script = """
        add Ann team=Heroes body=12 important words=Ninja:14 skills=Swords:-2 melee=Ninja+Swords melee_weapon=-1
        add Thug count=2 team=Foes
        team Heroes players health=bar
        damage Ann 12 rolls=1
        damage "Thug 1" 99
        set "Thug 2" ofn=4 in_fire=3 afflictions=poison:3/1
        condition Ann "Pinned, badly (2)" rounds=3
        condition Ann Prone
        ? Ann status=dying
    """
    assert_comes_back(play("qags", script), write)


def test_nothing_in_a_csv_file_starts_a_formula():
    rows = list(csv.reader(io.StringIO(csv_of(awkward_cast().fight.scene()).decode("utf-8-sig"))))
    assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))] == []
    assert "'=1+1" in [row[0] for row in rows]


def test_a_workbook_holds_names_as_text_and_numbers_as_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_of(awkward_cast().fight.scene()))).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert {"=1+1", "007", "#N/A"} <= {cell.value for cell in sheet["A"]}
    assert {cell.value for cell in sheet["D"]} == {"Body", 11}


class Spell(Record, frozen=True):
    word: str
    power: int


class WizardSheet(Record, frozen=True):
    mana: Annotated[Count, About("Left", synonyms=("mp",))] = 3
    max_mana: Count = 3
    spells: tuple[Spell, ...] = ()


class Wizards(RuleSet):
    id, title, blurb, commands = "wizards", "Wizards", "A plug-in", ()
    sheet, table, house_rules = WizardSheet, NoHouseRules, NoHouseRules


@each_format
def test_a_plug_in_needs_no_special_case(write):
    text = 'Name\tMP\tSpells\nOz\t2/5\t[{"word": "zap", "power": 2}]'
    engine, _ = imported(text, Engine(Fight.new(Wizards())))
    assert cast(engine, "mana max_mana spells") == [(2, 5, [{"word": "zap", "power": 2}])]
    assert_comes_back(engine, write)


@each_format
def test_awkward_items_of_a_list_come_back(write):
    engine = play("d20")
    for number, text in enumerate([*AWKWARD, "a;b", "two\nlines"]):
        engine.do(Add(f"N{number}", fields={"traits": [text]}))
    assert_comes_back(engine, write)


def test_spent_legendary_actions_come_back_spent():
    assert_comes_back(play("d20", "add Wyrm legendary=3\nlegendary Wyrm 3"), csv_of)
