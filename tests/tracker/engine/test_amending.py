from random import Random

import pytest

from tests.fixtures.freeze import FIXTURES
from tests.playing import play, refusal, scenarios
from tracker import Engine, Fight, Forbidden, state_of, view_for_players
from tracker.games.qags.round_list import round_rows
from tracker.reports.report import gm_report, players_report
from tracker.reports.timeline import TimelineCache
from tracker.saves.document import decode, encode

DUEL = """
add Ann team=Heroes melee=13 melee_weapon=4 yum_yums=2 important=yes
team Heroes players=yes
add Bob team=Foes body=14 armor=2 important=yes
add Cy team=Foes
"""


def reloaded(engine):
    fight = decode(encode(engine.fight))
    assert fight == engine.fight
    return Engine(fight, seed=99)


def draws(engine):
    history = engine.fight.history
    return [each.value for each in history.steps[history.last_result()].recipe.draws]


@pytest.mark.parametrize("seed", range(40))
def test_any_chain_of_amendments_ends_as_if_those_dice_had_been_rolled(seed):
    random = Random(seed)
    start = "add Ann melee=15 melee_weapon=6 hp=9 important=yes\nadd Bob melee=15 hp=9 important=yes\nadd Cy\n"
    edits = ["set Cy notes=late", "set Bob hidden=yes", "yum-yums Ann 1", "add Dee"][: seed % 5]
    engine = play("qags", f"{start}melee Ann Bob", seed)
    for edit in (*edits, None, None):
        before, place, die = draws(engine), random.randrange(2), random.randint(1, 20)
        engine = play(reloaded(engine), f"{edit or ''}\namend rolls={'?,' * place}{die}")
        assert draws(engine)[:2] == [die if at == place else each for at, each in enumerate(before[:2])]
    direct = play("qags", f"{start}melee Ann Bob rolls={','.join(map(str, draws(engine)))}\n" + "\n".join(edits))
    assert engine.fight.encounter == direct.fight.encounter
    assert view_for_players(engine.fight) == view_for_players(direct.fight)
    ours, theirs = (TimelineCache().timeline(each.fight) for each in (engine, direct))
    assert (ours.members, [beat.log for beat in ours.beats]) == (theirs.members, [beat.log for beat in theirs.beats])
    assert gm_report(engine.fight, "Duel") == gm_report(direct.fight, "Duel")
    assert players_report(engine.fight) == players_report(direct.fight)
    assert state_of(play(engine, "restart").fight) == state_of(play(direct, "restart").fight)


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_every_result_of_the_worked_fights_comes_out_the_same_when_nothing_is_changed(rules):
    compared = 0
    for script in (script for each, _, script in scenarios() if each == rules):
        engine = play(rules)
        for line in script.splitlines():
            fight = play(engine, line).fight
            step = fight.history.to_undo
            if step and step.recipe and not fight.pending and not line.startswith(("?", "!")):
                again = Engine(fight, seed=7)
                again.do("amend rolls=?")
                assert (again.fight.encounter, again.fight.history.to_undo.outcome) == (fight.encounter, step.outcome)
                compared += 1
    assert compared > 5


def test_it_is_logged_as_an_amendment_and_is_one_step():
    engine = play("qags", f"{DUEL}melee Ann Bob rolls=12,7")
    log = engine.do("amend rolls=10,?").log
    assert str(log[0]) == "Amended: Ann fights Bob (Ann's d20: 12 → 10; damage to Bob: 7 → 5)"
    assert log[1].text == "Ann beats Bob for 5"
    play(engine, "undo\n? Bob hp=7\nredo\n? Bob hp=9\nundo\namend rolls=13\n? Bob hp=6")


def test_the_heading_names_everyone_whose_damage_changed():
    log = play("qags", f"{DUEL}area Ann Bob,Cy rolls=5,5,1").do("amend rolls=9").log
    assert log[0].detail == "Ann's d20: 5 → 9; damage to Cy: 4 → 8; damage to Bob: 0 → 2"


def test_the_round_list_counts_the_amended_damage_once():
    fight = play("qags", f"{DUEL}melee Ann Bob rolls=12,7\namend rolls=10\namend rolls=11").fight
    assert round_rows(fight.scene(), fight.history)[0].dealt == 6


def test_a_new_question_survives_a_reload_and_can_be_taken_back():
    engine = play("qags", f"{DUEL}set Ann hp=5\nmelee Ann Bob rolls=12,9\namend rolls=20\n? pending yes\n? Bob hp=9")
    assert "cheat death" in engine.fight.pending.question.prompt
    play(reloaded(engine), "undo\n? pending no\n? Ann hp=5")
    play(reloaded(engine), "answer 3\n? Ann status=dying\n? Bob hp=14\nundo\n? Ann hp=5 status=up")


def test_a_die_that_became_needless_comes_back_unchanged():
    engine = play("qags", f"{DUEL}set Bob hp=3\nmelee Ann Bob rolls=12,7")
    before = draws(engine)
    for _ in range(5):
        engine = reloaded(play(engine, "amend rolls=7\n? Bob status=up\namend rolls=12"))
        assert draws(engine) == before and len(before) == 3


def test_extra_dice_answer_new_questions_and_are_otherwise_refused():
    engine = play("qags", f"{DUEL}set Ann hp=5\nmelee Ann Bob rolls=12,9")
    assert refusal(engine, "amend rolls=11,?,4").message == "That result has only 2 dice."
    play(engine, "amend rolls=20,?,20\n? Ann status=dead")


def test_a_reroll_asks_the_player_and_spends_the_yum_yum_once():
    engine = play("qags", f"{DUEL}melee Ann Bob rolls=20,7\namend reroll=Ann\n? pending yes\n? Ann yum_yums=2")
    engine = play(reloaded(engine), "answer 12\n? Ann yum_yums=1 hp=11\n? Bob hp=7")
    play(reloaded(engine), "amend rolls=?,8\n? Ann yum_yums=1\namend reroll=1 rolls=13\n? Ann yum_yums=0\n? Bob hp=7")
    assert isinstance(refusal(engine, "amend reroll=Bob"), Forbidden)
    play(engine, "amend reroll=Bob force\n? pending no\nundo 2\n? Ann yum_yums=2 hp=4")


def test_changed_damage_has_its_consequences_and_stays():
    engine = play("qags", f"{DUEL}set Ann melee_weapon=big+fire\nmelee Ann Cy rolls=8,7\namend damage=2")
    assert "the GM makes it 2 instead of" in engine.fight.history.to_undo.log[1].detail
    play(reloaded(engine), "? Cy hp=9 ofn=2\namend rolls=9\n? Cy hp=9\namend damage=11\n? Cy status=dead")
    play(engine, "amend damage=0\n? Cy hp=11 ofn=0\ndamage Cy 11\namend damage=1\n? Cy hp=10 status=up")


@pytest.mark.parametrize(
    ("since", "reason"),
    [
        ("set Bob hp=8", "Bob has changed since that result (HP)"),
        ("remove Bob", "has been removed"),
        ("kill Cy", "no recorded dice"),
        ("damage Cy 1", "has no dice"),
        ("acted Cy\nacted Bob\nend-round", "Round 1 has ended"),
        ("finish", "finished since that result. If you overrule, Bob has 9 HP instead of 7"),
        ("finish\nrest Bob", "finished since that result"),
        ("restart", "no result"),
        ("undo", "no result"),
    ],
)
def test_what_stands_in_the_way_is_named(since, reason):
    engine = play("qags", f"{DUEL}set Cy hp=5 max_hp=9\nmelee Ann Bob rolls=12,7\n{since}")
    assert reason in refusal(engine, "amend rolls=10").message


def test_the_gm_can_amend_after_the_round_has_ended():
    engine = play("qags", f"{DUEL}melee Ann Bob rolls=12,7\nacted Cy\nacted Bob\nend-round")
    play(engine, "amend rolls=10 force\n? Bob hp=9\n? table round=2")


@pytest.mark.parametrize("line", ["amend", "amend cards=7", "amend damage=1,2", "amend reroll=3", "amend reroll=Cy"])
def test_nonsense_is_refused(line):
    assert not isinstance(refusal(play("qags", f"{DUEL}melee Ann Bob rolls=12,7"), line), Forbidden)


def test_high_card_changes_a_held_or_a_shown_card():
    engine = play("highcard", "add Ann card=K\nadd Bob\ncombat Ann Bob\nresolve\nanswer 7\n! amend cards=1")
    play(engine, "amend cards=?,A\n? table winner=Bob\namend cards=AH\n? table winner=none\n? Ann card=AH")
    assert [each.tally.draws + each.tally.wins for each in TimelineCache().timeline(engine.fight).members.values()] == [
        *(1, 1)
    ]


def test_sporebound_keeps_an_answer_and_shows_the_amended_card():
    script = "add Ann\nadd Rot hp=4 anchors=1\ncard Ann 5H\ncard Rot 9\nreveal\nattack Ann Rot\nanswer yes"
    engine = play("sporebound", f"{script}\namend cards=6H\n? pending no\n? Rot anchors=0")
    assert view_for_players(engine.fight).lines[0].card == "6H"
    play(engine, "amend damage=3\n? Rot hp=1 anchors=1 flinched=yes")


def test_a_roll_of_several_dice_is_amended_die_by_die():
    engine = play("highcard", "roll 3d6+1d4")
    before = draws(engine)
    assert draws(play(reloaded(engine), "amend rolls=?,6")) == [before[0], 6, *before[2:]]
    assert "1 to 4" in refusal(engine, "amend rolls=?,?,?,5").message
    exploding = play("highcard", "roll 1d6! rolls=2\namend rolls=6,3")
    assert exploding.fight.history.to_undo.log[1].text.endswith(": 9")


def test_players_get_only_the_dice_of_those_in_sight():
    engine = play(
        "qags", f"{DUEL}team Foes health=numbers\nset Cy hidden=yes\narea Ann Bob,Cy rolls=9,3,4\namend rolls=?,5"
    )
    assert [die.value for line in view_for_players(engine.fight).lines for die in line.dice] == [9, 5]


def test_an_amendment_whose_first_version_was_trimmed_away_is_refused():
    fight = play("qags", f"{DUEL}melee Ann Bob rolls=12,7\namend rolls=10").fight
    history, last = fight.history, fight.history.to_undo
    short = type(history)(last.before.onto(fight.encounter), (last,), 1)
    assert "left the history" in refusal(Engine(Fight(fight.rules, fight.encounter, short)), "amend rolls=9").message


def test_undo_and_redo_take_a_count():
    engine = play("qags", f"{DUEL}damage Cy 1\ndamage Cy 2\nundo 2\n? Cy hp=11\n! redo 3\nredo 2\n? Cy hp=8\n! undo 0")
    assert refusal(engine, "undo 7").message == "You can undo 6 steps at most, not 7."


D20 = (
    "add Ann team=P hp=30 ac=10 initiative=5\nteam P players=yes\nadd Orc team=F hp=30 ac=12 initiative=9\ninitiative\n"
)


def test_d20_keeps_the_damage_dice_through_a_miss_and_a_critical_hit():
    engine = play("d20", f"{D20}attack Orc Ann damage=1d8+2 rolls=15,6\n? Ann hp=22\nnext\n? table turn=Ann")
    play(engine, "amend rolls=2\n? Ann hp=30\namend rolls=20,3\n? Ann hp=19\n? table turn=Ann")
    assert draws(engine) == [20, 6, 3]
    play(reloaded(engine), "amend rolls=15\n? Ann hp=22\namend damage=30\nanswer 12\n? Ann status=dying")


def test_a_total_that_was_called_out_is_one_place():
    engine = play("d20", f"{D20}next\nattack Ann Orc damage=2d6+1\nanswer 15\n! answer 7 1\nanswer 7\n? Orc hp=22")
    play(engine, "amend rolls=?,11\n? Orc hp=18\n! amend rolls=?,13\namend rolls=20\n? pending yes\nanswer 1 2 3 4")
    play(engine, "? Orc hp=19")


def test_a_result_that_the_release_played_is_refused_plainly():
    engine = Engine(decode((FIXTURES / "v1" / "qags.fracas").read_bytes()))
    steps = engine.fight.history.past
    last = max(place for place, step in enumerate(steps) if any(line.facts for line in step.log))
    engine.do("undo 1")
    engine.do(f"undo {engine.fight.history.done - last}")
    assert "has no recorded dice" in refusal(play(engine, "redo"), "amend rolls=3").message


SPINES = """
add Ann hand=5H,7H,7S,9C,3D,KD,KS germs=Spines:H:attack,Crown:K:attack:13
add Rot hp=30
card Rot Q
card Ann {}
reveal
germ Ann {}
"""


@pytest.mark.parametrize(
    ("played", "amendment", "meant"),
    [
        (("5H", "Spines Rot"), "cards=7H", ("7H", "Spines Rot")),
        (("5H", "Spines Rot"), "cards=7", ("7H", "Spines Rot")),
        (("5H", "Spines Rot"), "cards=7S\n? pending yes\nanswer 3D", ("7S", "Spines Rot discard=3D")),
        (("7S", "Spines Rot discard=3D"), "cards=7H", ("7H", "Spines Rot")),
        (("7S", "Spines Rot discard=3D"), "cards=?,9C", ("7S", "Spines Rot discard=9C")),
        (("7S", "Spines Rot discard=KD"), "cards=9C", ("9C", "Spines Rot discard=KD")),
        (("5H", "Spines Rot"), "cards=7S\nanswer 3D\namend cards=?,9C", ("7S", "Spines Rot discard=9C")),
        (("KD", "Crown Rot"), "cards=KS", ("KS", "Crown Rot")),
    ],
)
def test_a_germ_with_an_amended_card_ends_as_if_that_card_had_been_played(played, amendment, meant):
    engine = play(reloaded(play("sporebound", SPINES.format(*played))), f"amend {amendment}")
    direct = play("sporebound", SPINES.format(*meant)).fight
    assert (engine.fight.encounter, engine.fight.history.to_undo.outcome) == (
        direct.encounter,
        direct.history.to_undo.outcome,
    )
    assert view_for_players(engine.fight).stage == view_for_players(direct).stage


def test_a_royal_germ_cannot_be_amended_to_another_rank():
    engine = play("sporebound", SPINES.format("KD", "Crown Rot"))
    assert "needs K, not 7♥" in refusal(engine, "amend cards=7H").message


@pytest.mark.parametrize("flag", ["", "secret"])
@pytest.mark.parametrize(("card", "order"), [("Q", "Kneel"), ("8", None), ("2", None)])
def test_high_cards_order_stands_only_if_the_amended_cards_have_the_same_winner(card, order, flag):
    duel = "add Ann card={}\nadd Bob card=7\nadd Cy\ncombat Ann Bob opponents=Cy now\n"
    engine = play(reloaded(play("highcard", f"{duel.format('K')}order Kneel {flag}")), f"amend cards={card}")
    direct = play("highcard", duel.format(card) + (f"order Kneel {flag}" if order else ""))
    assert engine.fight.encounter == direct.fight.encounter
    assert [each.sheet.order for each in engine.fight.encounter.combatants] == [None, order, order]
    ours, theirs = (TimelineCache().timeline(each.fight) for each in (engine, direct))
    assert [each.tally for each in ours.members.values()] == [each.tally for each in theirs.members.values()]
    play(engine, "undo\n? Bob order=Kneel\n? Ann card=K")


@pytest.mark.parametrize(
    ("card", "told", "left"), [("7H", ["Ann has no 7♥ left in the hand as it was typed then"], 2), ("9C", [], 1)]
)
def test_sporebound_says_when_an_amended_card_is_not_in_the_hand(card, told, left):
    script = "add Ann hand=5H,9C\nadd Rot hp=30\ncard Ann 5H\ncard Rot Q\nreveal\nattack Ann Rot"
    engine = play("sporebound", f"{script}\namend cards={card}\n? Ann cards_left={left}\n? Rot hp={30 - int(card[0])}")
    assert [line.text for line in engine.fight.history.to_undo.log if "has no" in line.text] == told


@pytest.mark.parametrize(
    ("card", "passed"), [("3H", None), ("4S", None), ("2H", "Cy"), ("6H", "Rot"), ("9H", "Rot and Bob")]
)
def test_sporebound_says_when_an_amended_card_would_change_the_order(card, passed):
    script = "add Ann\nadd Bob\nadd Cy\nadd Rot hp=30\ncard Cy 2\ncard Ann 4H\ncard Rot 6\ncard Bob 8\nreveal\npass Cy"
    engine = play("sporebound", f"{script}\nattack Ann Rot\namend cards={card}")
    told = [line.text.partition("order with ")[2] for line in engine.fight.history.to_undo.log if "order" in line.text]
    assert told == ([passed] if passed else [])


@pytest.mark.parametrize(("hand", "told"), [("7H,9C", ["Ann has no 5♥ left, so no card is spent"]), ("5H,8C", [])])
def test_sporebound_says_when_a_revealed_card_has_left_the_hand(hand, told):
    script = f"add Ann hand=5H,9C\nadd Rot\ncard Ann 5H\ncard Rot Q\nreveal\nset Ann hand={hand}\nattack Ann Rot"
    log = play("sporebound", script).fight.history.to_undo.log
    assert [line.text for line in log if "has no" in line.text] == told
