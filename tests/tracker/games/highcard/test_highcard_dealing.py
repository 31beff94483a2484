from fractions import Fraction

from tests.playing import play
from tracker.odds import outlook


def cards(engine):
    return [each.sheet.card for each in engine.fight.encounter.combatants]


def test_one_step_deals_to_everyone_without_a_card_and_tells_the_players_nothing():
    engine = play("highcard", "add Ann card=K\nadd Guest count=30\ndeal\n! deal")
    assert cards(engine)[0] == "K" and all(cards(engine)) and len(set(cards(engine))) > 2
    assert not any(line.public for line in engine.fight.history.to_undo.log)
    assert cards(play(engine, "undo")) == ["K"] + [None] * 30


def test_only_those_named_are_dealt():
    engine = play("highcard", "add Ann card=K\nadd Bo\nadd Cy\n! deal Ann\ndeal Ann,Bo")
    assert [bool(card) for card in cards(engine)] == [True, True, False]


def test_a_combat_now_is_one_step_with_odds_while_it_asks_for_a_card():
    engine = play("highcard", "add Ann card=K\nadd Bo\ncombat Ann Bo now")
    assert outlook(engine.fight, None).data["win"]["Bo"] == Fraction(1, 13)
    play(engine, "answer A\n? table winner=Bo totals=13,14\nundo\n? table sides=")
