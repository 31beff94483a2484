"""Plain rolls, going round the table, and the Word that is offered."""

from fractions import Fraction

import pytest

from tests.playing import play, who
from tracker.games.qags.likely_words import likely_word
from tracker.games.qags.pairings import bouts
from tracker.games.qags.round_list import PairingNotes, in_words, round_rows
from tracker.odds import odds_of, outlook
from tracker.text.refusal import Refusal

TABLE = "team Us players\nadd Ann team=Us hp=30\nadd Bo team=Us hp=30\nadd Goon count=4 team=Them hp=30\n"


def fight(script):
    return play("qags", TABLE + script.replace("; ", "\n"))


def rows(engine):
    scene = engine.fight.scene()
    found = round_rows(scene, engine.fight.history)
    return [(scene.name(row.who), in_words(scene, row.opponents), row.dealt, row.took) for row in found]


def test_the_list_has_a_row_for_each_player_and_counts_only_this_rounds_damage():
    engine = fight('pair "Goon 3","Goon 1" Ann; pair "Goon 2" Bo shoot; melee Ann "Goon 1" rolls=9,4')
    play(engine, 'melee "Goon 3" Ann rolls=5,3')
    assert rows(engine) == [("Ann", "fights Goon 1, 3", 5, 2), ("Bo", "shot at by Goon 2", 0, 0)]
    assert PairingNotes(engine.fight.scene())[who(engine, "Goon 2")].text == "shoots Bo"
    play(engine, 'end-round\nkill "Goon 1"')
    assert rows(engine)[0] == ("Ann", "fights Goon 3", 0, 0)


def test_a_fight_without_a_player_is_listed_once():
    engine = fight('pair "Goon 1" "Goon 2"; pair "Goon 2" "Goon 1"')
    assert rows(engine)[2:] == [("Goon 1", "fights Goon 2", 0, 0)]


@pytest.mark.parametrize(
    ("more", "actors"),
    [("", ["Goon 2", "Bo", "Goon 1"]), ('pair "Goon 4" Bo shoot', ["Goon 4", "Goon 2", "Bo", "Goon 1"])],
)
def test_exchanges_go_round_the_table_after_the_shots(more, actors):
    scene = fight(f'pair "Goon 1" Bo; pair "Goon 2" Ann; pair Bo "Goon 3"; {more}').fight.scene()
    assert [scene.name(bout.actor) for bout in bouts(scene)] == actors


def test_a_pairing_can_come_on_top_of_another():
    fight('pair Ann "Goon 1"; pair Ann "Goon 2" also; pair Ann "Goon 2" also; ? Ann paired_with="Goon 1,Goon 2"')


def test_the_end_of_a_round_names_who_did_not_act():
    engine = fight('kill "Goon 2","Goon 3"; melee Ann "Goon 1" rolls=20,20')
    assert engine.do("end-round").log[0].detail == "Bo and Goon 4 did not act"
    assert play(engine, "acted Us,Them").do("end-round").log[0].detail == ""


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Brain rolls=11", "Ann succeeds at Brain"),
        ("Brain rolls=12", "Ann fails at Brain"),
        ("Brain dn=6 rolls=6", "Ann succeeds at Brain"),
        ("Brain dn=6 rolls=5", "Ann fails at Brain"),
        ("spy+Locks mod=-1 rolls=15", "Ann succeeds at Spy + Locks"),
        ("25 rolls=20", "Ann fails"),
    ],
)
def test_a_check_is_a_plain_roll_that_changes_nothing(line, told):
    engine = fight("set Ann words=Spy:14 skills=Locks:2")
    before = engine.fight.encounter
    assert engine.do(f"check Ann {line}").log[0].text == told
    assert engine.fight.encounter == before


def test_a_check_asks_a_players_die_has_odds_and_refuses_an_unknown_word():
    engine = fight("! check Ann Pirate; check Ann Nerve dn=6; ? pending yes")
    assert odds_of(engine.fight, "check Ann Nerve dn=6").data == {"success": {"Ann": Fraction(6, 20)}}


@pytest.mark.parametrize("line", ['melee "Goon 1" Ann rolls=9,20', "end-round", "expose Ann dn=9 rolls=20"])
def test_no_odds_stay_up_during_a_roll_against_death(line):
    engine = fight(f"set Ann hp=1 ofn=2 important; {line}")
    assert "death" in engine.fight.pending.question.prompt
    assert outlook(engine.fight, None) is None


@pytest.mark.parametrize(
    ("fields", "stance", "offered"),
    [
        ("words=Chef:14,Lucky:16", "melee", "Chef"),
        ("words=Chef:14,Boxer:12", "melee", "Boxer"),
        ("words=Chef:9", "melee", None),
        ("words=Chef:14 melee=Brain", "melee", None),
        ("words=Pirate:14 skills=Baking:3,Fencing:2", "melee", "Pirate+Fencing"),
        ("skills=Chainsaws:2 melee_weapon=chainsaw", "melee", "Body+Chainsaws"),
        ("words=Chef:14", "ranged", None),
        ("words=Sniper:14", "ranged", "Sniper"),
    ],
)
def test_the_likely_word(fields, stance, offered):
    engine = fight(f"add Cy {fields}")
    assert likely_word(engine.fight.scene().sheet(who(engine, "Cy")), stance) == offered


def test_the_tallies_follow_a_correction_through_the_later_results():
    # At 0 HP she is helpless, and the second shot is not dodged.
    engine = fight(
        'set Ann hp=6 important=yes; shoot "Goon 1" Ann rolls=10,20; answer 5; shoot "Goon 2" Ann rolls=8; answer 4'
    )
    assert rows(engine)[0][3] == 18
    play(engine, "amend back=1 rolls=15 force\nanswer 6")
    assert rows(engine)[0][3] == 2 == 6 - next(iter(engine.fight.scene())).sheet.hp
    assert rows(play(engine, "damage Ann 1"))[0][3] == 3
    assert rows(play(engine, "undo 2"))[0][3] == 18


def test_two_weapons_in_one_box_are_refused_as_that():
    with pytest.raises(Refusal, match="Give one weapon here"):
        fight('set Ann melee-weapon="Cutlass +3, Knife +1"')
