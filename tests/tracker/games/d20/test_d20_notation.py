from contextlib import suppress
from random import Random

import pytest

from tests.playing import play
from tracker.games.d20.action_text import Action
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.figures import Challenge, Counter
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal


@pytest.mark.parametrize(
    ("kind", "typed", "standard"),
    [
        (DamageRoll, "2D10 + 8 Piercing+2d6FIRE", "2d10+8 piercing + 2d6 fire"),
        (DamageRoll, "1d6 + 1d4 + 2 dark - 1", "1d6+1d4+2 dark - 1"),
        (DamageRoll, "4d6kh3 kinetic damage plus d4 cold-iron", "4d6kh3 kinetic + 1d4 cold-iron"),
        (DamageRoll, "5 feuerschäden", "5 feuerschäden"),
        (Action, "Axe +5 1d12+3 slashing", "Axe (+5, 1d12+3 slashing)"),
        (Action, "Great Axe: +5 to hit, 1d12 + 3", "Great Axe (+5, 1d12+3)"),
        (Action, "Club d4", "Club (1d4)"),
        (Action, "Spit (Recharge 5–6; Dexterity DC 12 save; 7)", "Spit (DC 12 dex, 7, recharge 5)"),
        (Action, "Bite (Wolf Form)", "Bite (Wolf Form) ()"),
        (Action, "Bite (Wolf Form) (+4, 1d8)", "Bite (Wolf Form) (+4, 1d8)"),
        (Counter, "Legendary Resistance (3/Day)", "Legendary Resistance 3/3"),
        (Counter, "Level 1 slots: 2/4", "Level 1 slots 2/4"),
        *[(Challenge, typed, "1/4") for typed in ("0.25", ".250", "0,25", "¼", "CR 1/4 (50 XP)")],
        (Challenge, "10.0", "10"),
        (Challenge, "0.0", "0"),
    ],
)
def test_spellings(kind, typed, standard):
    assert kind.parse(typed) == standard


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *[(DamageRoll, text) for text in ("", "fire", "2d6 fire cold", "2d6 fire 3", "600d6 fire + 600d6 cold")],
        *[(Action, text) for text in ("", "Axe (+5, 1d12, sharp)", "Axe (+5", "1d8+3", "Spit (DC 12 luck)")],
        (Counter, "Slots 5/4"),
        (Counter, "Slots"),
        (Challenge, "31"),
    ],
)
def test_refusals(kind, typed):
    with pytest.raises(Refusal):
        kind.parse(typed)


@pytest.mark.parametrize("kind", [DamageRoll, Action, Counter])
def test_any_text_is_refused_or_reads_back(kind):
    random, read = Random(20), 0
    pieces = [
        *" ,()+-/:3d",
        "Axe",
        " fire",
        "2d6",
        " 4",
        "+5",
        " (",
        "DC 9 dex",
        "then ",
        "half",
        "effect ",
        "heals ",
        "İ",
    ]
    for _ in range(8000):
        value = None
        with suppress(Refusal):
            value = kind.parse("".join(random.choices(pieces, k=random.randint(1, 8))))
        if value is not None:
            read += 1
            assert kind.parse(value) == value
    assert read > 100


@pytest.mark.parametrize("gap", ["; ", ";", " / ", " and ", " ", ", "])
def test_two_actions_stay_two_however_they_are_parted(gap):
    scene = play("d20").fight.scene()
    typed = gap.join(("Fire Bolt (+5; 1d10 fire)", "Burning Hands (DC 13 Dex for half, 3d6 fire)"))
    read = read_cell(scene.rules.fields["actions"], typed, scene)
    assert read == ("Fire Bolt (+5, 1d10 fire)", "Burning Hands (DC 13 dex, 3d6 fire, half)")


def test_a_typed_die_is_asked_for_without_its_bonus():
    engine = play(
        "d20", 'team A players\nadd Ann team=A init_bonus=2 actions="Axe (+5, 7)"\nadd Orc ac=15 initiative=1'
    )
    assert play(engine, "initiative").fight.pending.question.prompt.endswith("without the +2")
    assert play(engine, "answer 9\nattack Ann Orc").fight.pending.question.prompt.endswith("without the +5")
    assert "d20 [10] + 5 = 15" in play(engine, "answer 10\n? Ann initiative=11").fight.history.to_undo.log[0].detail


@pytest.mark.parametrize("save", ["dex 15 half", "DC 15 dex half", "dexterity dc 15 save for half"])
def test_an_action_takes_its_save_as_it_is_called_out(save):
    assert Action.parse(f"Fireball 8d6 fire {save}") == "Fireball (DC 15 dex, 8d6 fire, half)"
