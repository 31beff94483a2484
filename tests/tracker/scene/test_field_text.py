"""Plain text in fields: in lines, in cells, and as the window prints it."""

import random

import pytest

from tests.playing import play, refusal
from tests.tracker.transfer.spreadsheets.importing import read
from tracker.games.qags.likely_words import likely_word
from tracker.games.qags.weapons import PRESETS, SIZES, TRAITS, Weapon
from tracker.model.records import to_plain
from tracker.scene.field_text import read_cell, value_in_words
from tracker.text.tokens import quote
from tracker.transfer.spreadsheets.cells import read_value

SPINES, CROWN = "Spines:H:attack", "Crown:K:attack:13"
PLAIN = [
    ("qags", "words", "Pirate 14", {"Pirate": 14}),
    ("qags", "words", "Ship's Cook 14, Lucky (12); Agent 47 9", {"Ship's Cook": 14, "Lucky": 12, "Agent 47": 9}),
    ("qags", "words", "Agent 47:9, Ninja : 14", {"Agent 47": 9, "Ninja": 14}),
    ("qags", "skills", "Fencing +2, Guns+1, Clumsy −2, +3 Lying", {"Fencing": 2, "Guns": 1, "Clumsy": -2, "Lying": 3}),
    ("qags", "melee_weapon", "Cutlass +3", "Cutlass:3"),
    ("qags", "melee_weapon", "Cutlass 3", "Cutlass:3"),
    ("qags", "melee_weapon", "+1 Dagger", "Dagger:1"),
    ("qags", "melee_weapon", "Rubber chicken −1", "Rubber chicken:-1"),
    ("qags", "melee_weapon", "Laser sword +5, fire", "Laser sword:5+fire"),
    ("qags", "melee_weapon", "big fire", "big+fire"),
    ("qags", "melee_weapon", "small pistol fire", "small-pistol+fire"),
    ("qags", "melee_weapon", "Big pointy +4", "big+pointy"),
    ("qags", "melee_weapon", "Broadsword +4", "broadsword"),
    ("qags", "melee_weapon", "broadsword+4", "broadsword+4"),
    ("qags", "melee_weapon", "Broadsword +1", "broadsword+1"),
    ("qags", "melee_weapon", "Weapon +2", 2),
    ("qags", "melee_weapon", "No weapon", 0),
    ("qags", "afflictions", "poison 3, swamp rot 4/1", ("poison:3", "swamp rot:4/1")),
    ("sporebound", "germs", "Spines (Hearts, attack)", (SPINES,)),
    ("sporebound", "germs", "Spines (attack, ♥), Crown (K, attack 13)", (SPINES, CROWN)),
    ("sporebound", "germs", "Spines (Active, Hearts: attack), Crown:K:attack:13", (SPINES, CROWN)),
    ("sporebound", "germs", "Spines hearts attack; Crown King attack 13", (SPINES, CROWN)),
    ("sporebound", "hand", "AH 5S 10♦", ("AH", "5S", "10D")),
]


@pytest.mark.parametrize(("rules", "name", "text", "wanted"), PLAIN)
def test_plain_text_means_the_same_in_a_line_a_box_and_an_import(rules, name, text, wanted):
    scene = play(rules, f"add Ann {name}={quote(text)}").fight.scene()
    field, value = scene.rules.fields[name], getattr(next(iter(scene)).sheet, name)
    assert to_plain(value) == to_plain(read_cell(field, text, scene)) == read_value(field, text, scene) == wanted
    assert read_cell(field, value_in_words(field, value, scene), scene) == value


def test_every_label_of_a_weapon_reads_back_as_what_it_adds():
    dice, terms = random.Random(3), [*PRESETS, *SIZES, *TRAITS, "1", "4", "-2", "Cutlass:3", "big axe:5"]
    for _ in range(2000):
        weapon = Weapon.parse("+".join(dice.sample(terms, dice.randint(1, 3))))
        again = Weapon.parse(weapon.label)
        assert (again.bonus, again.fire) == (weapon.bonus, weapon.fire), weapon.label


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("add A words=Pirate", "such as Pirate 14"),
        ("add A melee_weapon=katana", "as in katana +2"),
        ('add A melee_weapon="Colt 45"', "no weapon"),
        ('add A words="Pirate 14" melee="Pirate 12"', "Pirate is 14 on the sheet, not 12."),
    ],
)
def test_a_refusal_says_how_to_write_it(line, said):
    assert said in refusal(play("qags"), line).message


def test_a_roll_can_be_typed_as_it_is_printed():
    play(
        "qags",
        """add Ann melee="Pirate 14" skills="Fencing +2, Clumsy -1"
        add Bob hp=30
        ? Ann melee=Pirate
        set Ann melee="Pirate 14 + 2 Fencing − 1 Clumsy"
        ? Ann melee=Pirate+Fencing+Clumsy
        melee Ann Bob rolls=15,20
        ? Bob hp=15""",
    )


@pytest.mark.parametrize(
    ("fields", "likely"),
    [
        ('words="Cook 14, Lucky 15"', "Cook"),
        ('words="Cook 15, Pirate 13" skills="Baking +3, Fencing +2"', "Pirate+Fencing"),
        ('body=15 words="Pirate 13"', None),
        ('words="Pirate 14" melee=12', None),
    ],
)
def test_the_likely_word_for_melee(fields, likely):
    assert likely_word(next(iter(play("qags", f"add Ann {fields}").fight.scene())).sheet, "melee") == likely


@pytest.mark.parametrize(
    ("table", "words", "notes"),
    [
        ("Name,Job,Gimmick\nAnn,Pirate 14,Lucky (12)", {"Pirate": 14, "Lucky": 12}, None),
        ("Name,Job,Job #,Words\nAnn,Agent 47,14,Lucky:12", {"Agent 47": 14, "Lucky": 12}, None),
        ("Name,Job,Gimmick\nAnn,Pirate,12", {"Gimmick": 12}, "Job: Pirate"),
        ("Name,Job\nAnn,Pirate", {}, "Job: Pirate"),
    ],
)
def test_a_job_column_is_a_word_and_a_job_without_a_number_is_a_note(table, words, notes):
    assert read(table, "words notes") == [(words, notes)]
