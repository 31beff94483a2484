"""Striking out one action of several, and what else follows a late correction."""

from random import Random

import pytest
from msgspec.structs import replace

from tests import sporebound
from tests.playing import play, refusal, who
from tests.tracker.engine.test_amending import reloaded
from tests.tracker.engine.test_overruling import health
from tracker import Refusal, state_of
from tracker.engine.amendable import likely_reroll, strike_to_offer
from tracker.engine.retargeting import other_targets
from tracker.games.sporebound.state import current_step
from tracker.players.view import player_view
from tracker.reports.report import gm_report, players_report

CAST = "add Wren team=A; add Moss team=A; add Rot team=B hp=20; add Husk team=B"
DUELS = """
add Cook card=10
add Duchess card=J
add Captain card=K
add Quill card=4
combat Cook Duchess now
order "Drop the key"
combat Captain Quill now
order "Sit down"
"""
DOOMED = """
team A players
add Cleo team=A important hp=10
add Goon team=B
damage Cleo 2
damage Cleo 5
amend back=1 damage=6 force
answer 18
? Cleo status=dead
"""


def test_a_later_hit_causes_the_flinch_that_a_struck_out_one_did():
    engine = sporebound.play(f"{CAST}; round Wren=A Moss=4 Rot=5 Husk=9; attack Wren Rot; attack Moss Rot")
    play(engine, "amend back=1 strike force\n? Rot hp=16 flinched=yes\n? Wren status=up")
    assert not any(line.text.startswith("Stays") for line in engine.fight.history.to_undo.log)


@pytest.mark.parametrize(("by", "left"), [("Wren", "Rot hp=20; ? Husk hp=7"), ("Moss", "Rot hp=17; ? Husk hp=10")])
def test_one_of_several_in_a_step_is_struck_out_by_itself(by, left):
    engine = sporebound.play(f"{CAST}; round Wren=3 Moss=3; attack Wren Rot; attack Moss Husk; amend strike by={by}")
    sporebound.go_on(engine := reloaded(engine), f"? {left}")
    assert "no action" in refusal(engine, f"amend strike by={by}").message
    sporebound.go_on(engine, "amend strike; ? Rot hp=20; ? Husk hp=10; ! amend strike")


def test_a_declaration_goes_with_a_turn_that_an_amendment_takes_away():
    script = "round Wren=A Husk=8 Moss=8 Rot=K; attack Wren Rot; attack Husk Moss; amend target=Husk force"
    engine = sporebound.play(f"{CAST}; {script}; ? Husk flinched=yes")
    assert not any(each.sheet.action for each in engine.fight.scene())


def test_the_players_do_not_go_on_reading_of_a_fall_that_no_longer_happened():
    engine = play("qags", "add Ann hp=10\ndamage Ann 6\ndamage Ann 6\namend back=1 strike force\n? Ann hp=4")
    assert player_view(engine.fight).result == ("The GM corrects an earlier result",)


def test_reports_leave_out_a_lapsed_order_and_give_a_kept_one_the_new_totals():
    engine = play("highcard", f"{DUELS}amend back=1 cards=Q,? force\namend back=1 cards=A,? force")
    for report in (gm_report(engine.fight, "Test"), players_report(engine.fight)):
        assert "Drop the key" not in str(report.story) and "Sit down" in str(report.story)
    assert "won 14 to 4" in str(gm_report(engine.fight, "Test").story)


def test_a_struck_out_duel_takes_only_its_own_order_along():
    engine = play("highcard", f'{DUELS}amend strike\n? Quill order=none\n? Cook order="Drop the key"')
    assert engine.fight.encounter.table.order == "Drop the key"


def test_a_die_that_a_later_step_asked_for_can_be_amended_after_more_play():
    engine = reloaded(play("qags", f"{DOOMED}damage Goon 1"))
    assert "1 to 20" in refusal(engine, "amend back=1 rolls=21 force").message
    assert "only 1 die" in refusal(engine, "amend back=1 rolls=8,8 force").message
    play(engine, "amend back=1 rolls=8 force\n? Cleo status=dying\n? Goon hp=10")
    play(reloaded(engine), "amend rolls=19 force\n? Cleo status=dead")


def test_each_blow_of_a_fallen_foe_is_found_in_turn():
    script = "add Ann hp=30\nadd Bo hp=30\nadd Thug melee=15\ndamage Thug 1\n"
    engine = play("qags", script + "melee Thug Ann rolls=7,20\nmelee Thug Bo rolls=5,20\namend back=2 damage=20 force")
    for _ in range(2):
        engine.do(replace(strike_to_offer(engine.fight)[0], force=True))
    play(engine, "? Ann hp=30\n? Bo hp=30")
    assert strike_to_offer(engine.fight) is None


def test_a_reroll_is_not_read_from_a_name():
    script = 'add "Al rerolled" hp=20 yum_yums=2\nadd Bo hp=20\nmelee "Al rerolled" Bo rolls=4,20\ndamage Bo 1'
    report = gm_report(play("qags", f"{script}\namend back=1 rolls=5").fight, "Test")
    assert "With the later results" not in str(report.story)


@pytest.mark.parametrize("order", ["attack Husk Wren; attack Moss Rot", "attack Moss Rot; attack Husk Wren"])
def test_of_a_shared_step_only_the_fallen_foes_blow_goes(order):
    engine = sporebound.play(f"{CAST}; round Husk=4 Moss=4; damage Husk 1; {order}; amend back=1 damage=10 force")
    if order.endswith("Wren"):
        strike, words = strike_to_offer(engine.fight)
        assert words == "Husk attacks Wren for 4"
        engine.do(replace(strike, force=True))
        assert engine.fight.history.to_undo.title == "Amend: Strike out Husk's action"
    sporebound.go_on(engine, "? Wren hp=10; ? Rot hp=16; ? Husk status=incapacitated")
    assert strike_to_offer(engine.fight) is None


@pytest.mark.parametrize("card", "3579")
@pytest.mark.parametrize("how", ["strike", "target=Ash"])
def test_a_turn_that_comes_back_too_late_is_a_pass_and_holds_nothing_up(card, how):
    cast = f"{CAST}; add Ash team=B; set Wren,Moss,Husk hp=40; round Wren=2 Husk={card} Moss=5 Rot=5"
    ash = "pass Ash; " * (how == "strike")
    tie = "attack Moss Rot; attack Rot Moss; "
    amended = sporebound.play(f"{cast}; attack Wren Husk; {tie}pass Ash; end-round; amend back=1 {how} force")
    turns = {"3": f"pass Husk; {tie}", "5": f"pass Husk; {tie}"}.get(card, f"{tie}pass Husk; ")
    first = "pass Wren" if how == "strike" else "attack Wren Ash"
    direct = sporebound.play(f"{cast}; {first}; {turns}{ash}end-round")
    assert health(amended) == health(direct)
    told = [line.text for line in amended.fight.history.to_undo.log]
    assert "Husk would have had a turn" in told and not any("Moss attacks" in text for text in told)


def two_rounds(seed, attacks=None):
    """Everyone attacks a random foe, or only those in `attacks` do. Returns the attacks that were allowed, too."""
    random, names, made = Random(seed), "ABCDEF", {}
    engine = sporebound.play("; ".join(f"add {n} team={'XY'[at % 2]} hp={14 + seed % 9}" for at, n in enumerate(names)))
    for number in (1, 2):
        cards = {name: random.choice("23456") for name in names}
        aims = {(number, name): random.choice(names[1 - at % 2 :: 2]) for at, name in enumerate(names)}
        standing = (each.name for each in engine.fight.scene() if each.sheet.status == "up")
        sporebound.go_on(engine, "round " + " ".join(f"{name}={cards[name]}" for name in standing))
        while due := current_step(scene := engine.fight.scene())[1]:
            turn = number, scene.name(next(who for who in due if not scene.sheet(who).action))
            try:
                engine.do(f"attack {turn[1]} {(aims if attacks is None else attacks)[turn]}")
                made[turn] = aims[turn]
            except (Refusal, KeyError):
                engine.do(f"pass {turn[1]}")
        engine.do("end-round")
    return engine, made


@pytest.mark.parametrize("seed", range(40))
def test_health_ends_as_if_the_struck_out_attack_had_been_a_pass(seed):
    engine, made = two_rounds(seed)
    number, name = struck = Random(seed).choice(list(made))
    results = map(engine.fight.history.steps.__getitem__, engine.fight.history.results())
    actor = who(engine, name)
    back = next(at for at, s in enumerate(results) if s.round == number and s.recipe and actor in s.recipe.actors)
    engine.do(f"amend back={back} strike by={name} force")
    while offer := strike_to_offer(engine.fight):
        engine.do(replace(offer[0], force=True))
    del made[struck]
    assert health(engine) == health(two_rounds(seed, made)[0])


def test_a_result_after_a_turn_that_came_back_is_amended_in_full():
    script = "round Wren=2 Husk=3 Moss=5 Rot=K; attack Wren Husk; attack Moss Rot; amend back=1 strike force"
    log = sporebound.go_on(sporebound.play(f"{CAST}; {script}"), "amend back=1 cards=9 force; ? Rot hp=11")
    assert log[0].detail == "Moss's card: 5 → 9; damage to Rot: 5 → 9"


def test_the_warning_names_a_death_that_changes_no_number():
    script = "team A players\nadd Wren team=A hp=9\ndamage Wren 9\nheal Wren 4\ndamage Wren 4\ndamage Wren 1 critical"
    assert refusal(play("d20", script), "amend back=2 strike").message.endswith("Wren is dead.")


def test_the_warning_names_a_death_save_and_not_the_turn_in_which_it_fell():
    cast = "team A players\nadd Ann team=A initiative=5\nadd Orc initiative=30\ninitiative\n"
    engine = play("d20", f"{cast}set Ann hp=9\ndamage Ann 9\nnext rolls=12")
    assert "Ann makes a death save" in refusal(engine, "amend back=1 damage=2").message


@pytest.mark.parametrize(("against_death", "offered"), [(3, 19), (20, 20)])
def test_the_reroll_is_for_the_failed_defence_once_death_has_been_cheated(against_death, offered):
    cast = "team A players\nadd Rex team=A hp=3 important yum_yums=2\nadd Thug\n"
    fight = play("qags", f"{cast}melee Rex Thug rolls=19,10,{against_death}").fight
    assert likely_reroll(fight, fight.history.to_undo.recipe).value == offered


@pytest.mark.parametrize("meant", ["Quill", "Captain"])
@pytest.mark.parametrize("order", ["", 'order "Sit down"'])
def test_the_opponent_of_a_counted_fight_is_changed_like_that_of_one_without_a_count(meant, order):
    cast = "add Cook card=10\nadd Duchess card=5\nadd Captain card=K\nadd Quill card=4\n"
    counted = play("highcard", f"{cast}combat Cook Duchess\ncount\nresolve\n{order}")
    at_once = play("highcard", f"{cast}combat Cook Duchess now\n{order}")
    assert [each.wrong for each in other_targets(counted.fight)] == [who(counted, "Duchess")]
    ours, theirs = (state_of(play(reloaded(each), f"amend target={meant} force").fight) for each in (counted, at_once))
    assert ours["table"]["sides"] == [["Cook"], [meant]] and ours["table"]["winner"] == theirs["table"]["winner"]
    assert ours["combatants"] == theirs["combatants"]


def test_a_supporter_who_was_the_real_opponent_supports_nobody():
    script = "add Cook card=10\nadd Duchess card=5\nadd Quill card=J\ncombat Cook Duchess\nsupport Quill Cook\nresolve"
    table = state_of(play("highcard", f"{script}\namend target=Quill").fight)["table"]
    assert (table["sides"], table["winner"]) == ([["Cook"], ["Quill"]], "Quill")


def test_a_counted_fight_that_is_struck_out_is_not_counted_again():
    engine = play("highcard", "add Cook card=10\nadd Quill card=4\ncombat Cook Quill\ncount\nresolve\namend strike")
    assert not engine.fight.encounter.table.sides


def test_a_counted_fight_is_named_after_its_amended_opponent():
    engine = play("highcard", "add Cook card=10\nadd Duchess card=5\nadd Quill card=4\ncombat Cook Duchess\nresolve")
    for line, opponent in (("target=Quill", "Quill"), ("cards=9", "Quill"), ("target=Duchess", "Duchess")):
        engine.do(f"amend {line}")
        assert engine.fight.history.to_undo.title == f"Amend: Cook against {opponent}"
