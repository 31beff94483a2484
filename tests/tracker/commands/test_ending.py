import pytest

from tests.playing import play, refusal
from tracker import Forbidden, state_of
from tracker.saves.document import decode, encode

BRAWL = "add Ann team=Heroes\nadd Bo team=Heroes\nadd Rat team=Foes\nteam Heroes players"


def outcome(engine):
    return engine.fight.rules.decided_as(engine.fight.scene())


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_any_game_can_be_finished_reworded_saved_and_undone(rules):
    engine = play(rules, f"{BRAWL}\n! reopen")
    assert b'"ending"' not in encode(engine.fight)
    play(engine, 'finish\n! finish\nfinish "They talk it over"\n! finish')
    assert state_of(decode(encode(engine.fight)))["ending"] == "They talk it over"
    assert state_of(play(engine, "undo").fight)["ending"] == "The fight is over"
    assert state_of(play(engine, "undo").fight)["ending"] is None
    assert state_of(decode(encode(play(engine, "redo\nreopen").fight)))["ending"] is None


def test_fighting_on_after_the_end_takes_the_gms_ruling_but_care_does_not():
    engine = play("qags", f"{BRAWL}\nset Bo status=dying\nfinish\ntreat Bo\nheal Bo 2")
    assert isinstance(refusal(engine, "melee Ann Rat rolls=5,4"), Forbidden)
    assert state_of(play(engine, "melee Ann Rat rolls=5,4 force").fight)["ending"] is None


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", ""),
        ("kill Ann", ""),
        ("kill Rat", "Victory for Heroes"),
        ("kill Ann,Bo", "Victory for Foes"),
        ("kill Ann,Bo,Rat", "Nobody is left standing"),
        ("remove Rat", ""),
        ("add Owl team=Birds\nkill Rat", ""),
        ("add Owl team=Birds\nteam Birds players\nkill Rat", "Victory for Heroes and Birds"),
        ("team Foes players\nkill Rat", "Victory for Heroes"),
    ],
)
def test_a_fight_is_decided_when_one_side_stands(rules, script, expected):
    forced = f"{script} force" if "kill" in script else script
    assert outcome(play(rules, f"{BRAWL}\n{forced}")) == expected


def test_an_arbitration_decides_a_fight_and_gives_the_ending_its_words():
    engine = play("sporebound", f'{BRAWL}\narbitrate "A truce"\nfinish')
    assert state_of(engine.fight)["ending"] == "Arbitration: A truce"


def test_a_rest_mends_the_living_players_and_nobody_else():
    script = "damage Ann 4\ndamage Rat 3\nset Ann ofn=3\nkill Bo\ncondition Ann Dazed rounds=2\ncondition Ann Cursed"
    engine = play(
        "qags", f"{BRAWL}\n! rest\n{script}\nrest\n? Ann hp=11 ofn=0\n? Bo status=dead\n? Rat hp=8\n! rest\nrest Rat"
    )
    assert [each.text for each in engine.fight.encounter.combatants[0].conditions] == ["Cursed"]
    play(engine, "? Rat hp=11")


def test_a_rest_gives_cards_back_but_no_anchor():
    script = "set Ann hand=AH,5S spent=5S vulnerable=yes exhausted_anchors=1\ndamage Ann 10\n? Ann status=incapacitated"
    play("sporebound", f"{BRAWL}\n{script}\nrest\n? Ann hp=10 status=up cards_left=2 vulnerable=no anchors=0")
