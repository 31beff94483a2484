from random import Random

import pytest

from tracker.games.d20.called import Call, read_call
from tracker.text.refusal import Refusal

FIREBALL = Call(damage="8d6 fire", save="dex", dc=15)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("", Call()),
        ("9", Call(damage="9")),
        ("-9", Call(damage="9")),
        ("2d6 + 3 fi", Call(damage="2d6+3 fire")),
        ("18 9 slashing", Call(18, "9 slashing")),
        ("18 to hit, 9 Slashing", Call(18, "9 slashing")),
        ("18 hits for 9s", Call(18, "9 slashing")),
        ("18 to hit", Call(18)),
        ("25 14 sl + 7 rad crit", Call(25, "14 slashing + 7 radiant", flags=frozenset({"critical"}))),
        ("8d6 fire dex 15", FIREBALL),
        ("DC 15 Dexterity save, 8d6 fire", FIREBALL),
        ("Fireball 8d6 fire dex 15", Call(damage="8d6 fire", save="dex", dc=15, spell="Fireball")),
        ("hold person, wis 13 paralyzed", Call(save="wis", dc=13, effect="Paralyzed", spell="Hold person")),
        ("fire 9", Call(damage="9 fire")),
        ("15 dex 8d6 fire", FIREBALL),
        ("15 dex 28 fire", Call(damage="28 fire", save="dex", dc=15)),
        ("28 dex 15", Call(damage="28", save="dex", dc=15)),
        ("dex 15 28 fire", Call(damage="28 fire", save="dex", dc=15)),
        ("wis 13 frightened", Call(save="wis", dc=13, effect="Frightened")),
        ("7 poison", Call(damage="7 poison")),
        ("18 4 posion", Call(18, "4 poison")),
        ("9 slasing + 2 lightening", Call(damage="9 slashing + 2 lightning")),
        ("9 holy + 2 sonic + 1 frost", Call(damage="9 holy + 2 sonic + 1 frost")),
        ("smite 12 rad", Call(damage="12 radiant")),
        ("fire bolt 18 9 fire", Call(18, "9 fire")),
        ("Eldritch blast: 18 to hit, 9 force", Call(18, "9 force")),
        ("magic missile 3d4+3 force", Call(damage="3d4+3 force", flags=frozenset({"magical"}))),
        ("healing potion 7", Call(healing="7")),
        ("+7", Call(healing="7")),
        ("heal 1d8+3", Call(healing="1d8+3")),
        ("5 temp", Call(temp_hp=5)),
    ],
)
def test_a_call_is_read_as_it_is_said(text, call):
    assert read_call(text) == call


@pytest.mark.parametrize("text", ["1 2 3", "8d6 fire dex", "dc 15", "fire", "18 9 dex 15", "9" * 300])
def test_a_call_that_could_be_misread_is_refused(text):
    with pytest.raises(Refusal):
        read_call(text)


def test_any_words_are_read_or_refused():
    random, read = Random(1), 0
    words = [
        "18",
        "9",
        "d6",
        "+",
        "-",
        "dex",
        "dc",
        "fire",
        "s",
        "crit",
        "heal",
        "temp",
        "İ",
        "\u017ftr",
        "to hit",
        ",",
    ]
    for _ in range(1500):
        try:
            read += bool(read_call(random.choice(["", " "]).join(random.choices(words, k=random.randint(1, 5)))))
        except Refusal as refusal:
            assert refusal.message
    assert read > 100


@pytest.mark.parametrize("name", ["lay on hands", "magic missile", "hael", "potion"])
def test_a_name_and_a_bare_number_is_neither_harm_nor_healing(name):
    with pytest.raises(Refusal, match=r"Type 10 for damage, or \+10 to heal"):
        read_call(f"{name} 10")


def test_a_spells_name_and_save_alone_ask_for_what_it_brings():
    with pytest.raises(Refusal, match="or a condition such as paralyzed"):
        read_call("hold person wis 14")
    assert read_call("hold person wis 14 paralyzed").effect == "Paralyzed"
