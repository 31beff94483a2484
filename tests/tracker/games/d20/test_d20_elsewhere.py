"""d20 with what every game has: the player screen, amending, carrying, spreadsheets and reports."""

import subprocess
import sys
from random import Random

import pytest

from tests.playing import play
from tests.wandering import random_line
from tracker.engine.engine import Engine
from tracker.library.carrying import carry
from tracker.library.examples import example_fight
from tracker.players.view import player_view
from tracker.reports.state_json import state_of
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import create_encounter, read_fight
from tracker.text.refusal import Refusal
from ui.cli import main

TABLE = """
team Heroes players
add Ann team=Heroes hp=20 initiative=15
add Rat count=3 team=Foes initiative=10
add Bob team=Heroes initiative=5
"""


def bands(engine):
    return [([p.name for p in band.portraits], band.mark, band.label) for band in player_view(engine.fight).stage.bands]


def test_players_see_now_and_next_and_only_their_own_totals():
    engine = play("d20", TABLE + "initiative")
    rats = ["Rat 2", "Rat 3"]
    assert bands(engine) == [(["Ann"], "now", "15"), (["Rat 1"], "next", ""), (rats, None, ""), (["Bob"], None, "5")]
    play(engine, "next\n" * 4)
    assert [mark for _, mark, _ in bands(engine)] == ["next", "done", "now"]


def test_fights_that_differ_only_in_the_gm_s_numbers_look_alike():
    def views(ac, bonus, resist, total, die, recharge):
        script = f"""
            team Heroes players
            add Ann team=Heroes hp=40 initiative=15
            add Drake team=Foes hp=90 ac={ac} resist={resist} initiative={total} important
            learn Drake "Breath {ac}" save=dex dc={ac} damage=4 recharge=5
            learn Drake "Bite {ac}" bonus={bonus} damage=3
            initiative
            concentrate Drake "Spell {ac}"
            area Drake Ann using=Breath rolls=1
            next rolls={recharge}
            attack Drake Ann rolls={die}
            attack Ann Drake damage="8 fire" rolls=19,{die}
            damage Drake 90 type=acid
            next
            next rolls={recharge},{recharge + 8}
        """
        engine = play("d20")
        return [player_view(play(engine, line).fight) for line in script.splitlines()[:-2]]

    assert views(12, 3, "fire", 9, 14, 1) == views(17, 8, "cold", 2, 11, 6)


def test_what_a_hidden_caster_holds_stays_in_sight():
    engine = play("d20", TABLE + "add Hag hidden initiative=20\ninitiative\neffect Ann Paralyzed held-by=Hag")
    stage = player_view(engine.fight).stage
    assert [chip.text for chip in stage.portraits[0].chips] == ["Paralyzed"]
    assert "Hag" not in repr(stage)


def test_the_gm_s_dice_stay_unseen_even_with_health_in_numbers():
    engine = play("d20", TABLE + 'team Foes health=numbers\nattack "Rat 1" Ann damage=1d4 rolls=15,3')
    assert [(line.text, line.dice) for line in player_view(engine.fight).lines] == [("Rat 1 hits Ann for 3", ())]
    play(engine, 'attack Ann "Rat 1" damage=1d4 rolls=15,3')
    assert [die.value for die in player_view(engine.fight).lines[0].dice] == [15, 3]


def test_an_effect_can_be_secret():
    engine = play(
        "d20", TABLE + 'add Hag hidden\neffect Ann Doomed turns=2 secret\neffect Bob "Marked by Hag" damage=1'
    )
    play(engine, "initiative rolls=1\n" + "next\n" * 4 + "? Bob hp=9")
    assert not any(word in repr(player_view(engine.fight)) for word in ("Doomed", "Hag"))


def test_a_player_is_asked_in_words_that_hold_no_secret():
    engine = play("d20", TABLE + 'learn Rat "Plague spit" save=con dc=17 damage=2\narea "Rat 1" Ann using=Plague')
    assert player_view(engine.fight).question == "Ann, roll a saving throw"
    play(engine, "undo\ndamage Ann 20\ninitiative")
    assert player_view(engine.fight).question == "Ann, roll a death save"


def test_amending_one_die_keeps_the_others():
    play(
        "d20",
        """
        add Orc
        add Ann hp=30
        attack Orc Ann damage=2d6+1 rolls=12,3,4
        amend rolls=?,6
        ? Ann hp=19
        amend rolls=2
        ? Ann hp=30
        """,
    )


def test_a_party_carries_its_wounds_and_counters_but_not_the_fight():
    source = play("d20", TABLE + """
        set Ann counters="Slots 1/4" temp_hp=2 actions="Axe +5 1d12"
        initiative
        damage Ann 7
        effect Ann Blessed held-by=Bob
        effect Ann Dodging turns=1
        condition Ann Cursed
    """)  # fmt: skip
    target = play("d20")
    carry(source.fight, target)
    play(target, '? Ann hp=15 max_hp=20 counters="Slots 1/4" initiative=none effects=Cursed\n? Bob concentration=none')


def test_the_report_begins_with_round_1_and_tells_a_hit_before_its_save(tmp_path):
    bite = 'learn Rat Bite damage=3 then-save=con then-dc=9 then-damage=2\ninitiative\nattack "Rat 1" Ann rolls=15,1'
    create_encounter(tmp_path / "a.fracas", play("d20", TABLE + bite).fight)
    assert main(["export", str(tmp_path / "a.fracas"), str(tmp_path / "a.md")]) == 0
    report = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "Round 0" not in report
    assert report.index("# Round 1") < report.index("hits Ann with Bite for 5") < report.index("Ann fails a Con")


def test_a_spreadsheet_s_ac_init_and_cr_are_fields(tmp_path):
    (tmp_path / "cast.csv").write_text('Name,HP,AC,Init,CR,DEX,Attacks\nOrc,15,13,12,1/2,12,"Axe (+5, 1d12+3)"\n')
    main(["new", str(tmp_path / "a.fracas"), "--rules", "d20"])
    assert main(["import", str(tmp_path / "a.fracas"), str(tmp_path / "cast.csv")]) == 0
    play(Engine(read_fight(tmp_path / "a.fracas")), "? Orc ac=13 initiative=12 challenge=1/2 dexterity=12 notes=none")


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_example_comes_back_from_a_spreadsheet(tmp_path, ending):
    one, other, sheet = (str(tmp_path / name) for name in ("a.fracas", "b.fracas", f"cast.{ending}"))
    create_encounter(one, example_fight(rule_set("d20")))
    for words in (["export", one, sheet], ["new", other, "--rules", "d20"], ["import", other, sheet]):
        assert main(words) == 0
    assert state_of(read_fight(other))["combatants"] == state_of(read_fight(one))["combatants"]


@pytest.mark.parametrize("seed", range(4))
def test_random_lines_keep_the_fight_whole(seed, tmp_path):
    random, engine = Random(seed), Engine(example_fight(rule_set("d20")), seed=seed)
    for _ in range(250):
        try:
            engine.do(random_line(engine.fight, random))
        except Refusal:
            continue
        player_view(engine.fight)
        for each in engine.fight.encounter.combatants:
            assert (each.sheet.status == "up") == (each.sheet.hp > 0)
            assert each.sheet.hp <= each.sheet.max_hp
    create_encounter(tmp_path / "a.fracas", engine.fight)
    assert read_fight(tmp_path / "a.fracas").encounter == engine.fight.encounter
    assert engine.fight.history.done > 10


def test_other_games_and_the_list_of_games_load_nothing_of_it():
    code = (
        "import sys, tracker; from tracker.ruleset.registry import game_listings; game_listings();"
        "tracker.Engine(tracker.Fight.new(tracker.rule_set('qags'))).do('roll 2d6');"
        "print([m for m in sys.modules if any(w in m for w in ('games.d20', 'bestiary', 'odds', 'forecast'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
