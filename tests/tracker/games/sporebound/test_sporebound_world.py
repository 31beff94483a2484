import pytest

from tests.sporebound import cases, go_on, play
from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN
from tracker.players.view import player_view

RULES = """
== an escape is cancelled by being incapacitated, even if healed again
add Ann; round; escape Ann; damage Ann 10; heal Ann 5; end-round; round; end-round force; ? Ann status=up
== a hold comes last, and stops an escape of the same step
add Rot germs=Roots:S:hold; add Ann; round Ann=5 Rot=5S; germ Rot Roots Ann; escape Ann; ? Ann escapes_after=none
== helping and an Emergency Refresh at 0 HP leave an escape alone
add Ann anchors=1; add Bob; round Ann=2; escape Ann; end-round force; round Ann=9 Bob=2; interact Bob against=4
answer Ann; damage Ann 10; answer yes; end-round force; ? Ann status=escaped
== declaring an escape again starts it afresh
add Ann; round; escape Ann; end-round; round; escape Ann; end-round; ? Ann status=up; round; pass Ann; end-round
? Ann status=escaped
== the Storyteller can cancel an escape
add Ann; ! cancel-escape Ann; round; escape Ann; cancel-escape Ann; ? Ann escapes_after=none
== only someone in the same Zone is picked up, by one carrier
add Ann team=A; add Bob team=A hp=0; add Cy team=A; add Far team=A hp=0 zone=Yard
round Ann=2 Cy=3; ! interact Ann carry=Far; interact Ann carry=Bob; ! interact Cy carry=Bob
put-down Ann; interact Cy carry=Bob; ? Bob carried_by=Cy; ? Ann carrying=none
== the carried change Zone with the carrier, and are put down when the carrier falls
add Ann zone=Hall; add Bob zone=Hall hp=0; round; ! interact Ann carry=Bob move=Yard
interact Ann carry=Bob move=Yard force; ? Bob zone=Yard; end-round; round
interact Ann move=Roof; ? Bob zone=Roof; zone Pit Bob,Ann; set Ann zone=Hall; ? Bob zone=Hall; damage Ann 10
? Ann carrying=none; ? Bob carried_by=none zone=Hall
== a Head is set only during an escape, and by the rules of taking one
add Ann; add Bob hp=0; add Cy hp=0 mortal; add Di; ! add Ed head=Bob; ! set Ann head=Bob; ! set Ann head=Bob force
round Ann=2 Di=3; escape Ann; ! set Ann head=Cy; ! set Ann head=Di; ! set Ann head=Ann force; set Ann head=Cy force
set Ann head=none; ? Ann head=none; set Ann head=Bob; ? Ann escapes_after=2; end-round force; round; end-round force
? Bob headless=yes; ? Cy headless=no
== the carried escape at whatever HP
add Ann; add Bob hp=0; round; interact Ann carry=Bob; end-round; round; escape Ann; end-round; round; end-round force
? Bob status=escaped hp=0
== removing either ends the carrying
add Ann; add Bob hp=0; round; interact Ann carry=Bob; remove Ann; ? Bob carried_by=none; undo; remove Bob
? Ann carrying=none
== two who pick each other up make no ring
add Ann; add Bob; round; interact Bob carry=Ann; interact Ann carry=Bob; ? Ann carrying=Bob; ? Bob carrying=none
== a Head is lost once its taker is out
add Ann; add Bob hp=0; add Cy hp=0 mortal; add Di; round Ann=2; ! escape Ann head=Cy; ! escape Ann head=Di
escape Ann head=Bob; end-round force; ? Bob headless=no; round; end-round force
? Ann status=escaped; ? Bob status=incapacitated headless=yes; round; ! escape Di head=Bob
== a Head is taken instead of carrying anyone
add Ann; add Bob hp=0; add Cy hp=0; round; interact Ann carry=Bob; end-round; round; ! escape Ann head=Cy
escape Ann head=Cy force; ? Ann carrying=none
== whoever gets up in time keeps the Head
add Ann; add Bob hp=0; round; escape Ann head=Bob; end-round; heal Bob 1; round; end-round force; ? Bob headless=no
== two hazards add up, mortals take double, and 0 ends one
add Ann zone=Hall; add Bob zone=Hall mortal; add Cy; hazard 1; hazard 3 zone=Hall; hazard 2 zone=hall; round
end-round force; ? Ann hp=7; ? Bob hp=4; ? Cy hp=9; hazard 0; round; end-round force; ? Ann hp=5; ? Cy hp=9
== a hazard counts from the reveal on
add Ann zone=Yard; add Bob zone=Hall; hazard 2 zone=Hall; hazard 1; set Ann zone=Hall; round; add Cy zone=Hall
zone Yard Bob; zone Hall Bob; end-round force; ? Ann hp=7; ? Bob hp=9; ? Cy hp=10
== a hazard strikes before escapes, and leads to an Emergency Refresh
add Ann hp=3 anchors=1; add Bob hp=3; round; escape Ann; escape Bob; end-round; hazard 3; round; end-round force
answer yes; ? Ann status=escaped hp=3; ? Bob status=incapacitated; round; end-round force; ? Ann hp=3
== Defense absorbs a hazard, after it is doubled
add Ann mortal; hazard 2; round Ann=3; defend Ann; end-round; ? Ann hp=9 defense=0
== house rule: Defense is gone before a hazard
house-rule hazard-defense cleared; add Ann; hazard 2; round Ann=3; defend Ann; end-round; ? Ann hp=8
== a fall deals 1 for each full 20 feet, and can incapacitate
add Ann hp=3; fall Ann 20; ? Ann hp=2; fall Ann 39; ? Ann hp=1; fall Ann 200; ? Ann hp=0 status=incapacitated
== a mortal takes no more from attacks or damage
add Ann; add Bob mortal; round Ann=3; attack Ann Bob; damage Bob 2; ? Bob hp=5
== removing a Zone ends its hazard
add Ann zone=Hall; hazard 2 zone=Hall; remove-zone hall; ! remove-zone Hall; ? Ann zone=none; ? table zones=
== a renamed Zone keeps its people and its hazard, and nobody has moved
add Ann zone=Hall; hazard 2 zone=Hall; round; rename-zone hall Crypt; ! rename-zone Hall Yard; ? Ann zone=Crypt
end-round force; ? Ann hp=8; rename-zone Crypt CRYPT; ? Ann zone=CRYPT
== two Zones of one name become one, with the worse hazard
add Ann zone=Brige; add Bob zone=Bridge; hazard 2 zone=Brige; hazard 1 zone=Bridge; rename-zone Brige bridge
? Ann zone=Bridge; round; end-round force; ? Ann hp=8; ? Bob hp=8
== a move that is declared follows its Zone's new name
add Ann zone=Hall; add Bob; zone Yard; round Ann=4 Bob=4; interact Ann move=Yard; rename-zone Yard Roof; pass Bob
? Ann zone=Roof
== who is an ally, and whose Head is in reach, is the Storyteller's call
add Ann team=A; add Bob team=B hp=0; add Cy; add Di hp=0 zone=Yard; round; interact Ann carry=Bob; escape Cy head=Di
? Ann carrying=Bob; ? Cy head=Di
== of two who reach for the same ally, the first in the roster gets them
add Ann; add Bob; add Cy hp=0; round; interact Bob carry=Cy; interact Ann carry=Cy; ? Cy carried_by=Ann
== picking up another puts the first down, and the escaped are out of reach
add Ann; add Bob hp=0; add Cy hp=0; add Di status=escaped; round; ! interact Ann carry=Di force
interact Ann carry=Bob; end-round; round; interact Ann carry=Cy; ? Bob carried_by=none
== the carrying ends when the carried leaves alone, or both get out
add Ann; add Bob hp=0; round; interact Ann carry=Bob; set Bob zone=Yard; ? Ann carrying=none; undo
set Bob status=escaped; ? Ann carrying=none; undo; set Ann status=escaped; ? Ann carrying=none
? Bob carried_by=none status=escaped
== a hazard spares the dead, but not someone who was healed where they lay
add Ann hp=0; add Bob status=dead; hazard 2; round; heal Ann 5; end-round; ? Ann hp=3; ? Bob hp=10
== a Zone keeps its spelling, and can be left for none
add Ann zone=Hall; add Bob; zone hall Bob; ? Bob zone=Hall; ! zone none; zone none Bob; ? Bob zone=none
"""


@pytest.mark.parametrize("script", cases(RULES))
def test_rule(script):
    play(script)


@pytest.mark.parametrize(
    ("action", "status"),
    [
        ("defend Ann", "escaped"),
        ("defend Ann Ann", "escaped"),
        ("pass Ann", "escaped"),
        ("defend Ann Bob", "up"),
        ("attack Ann Bob", "up"),
        ("interact Ann", "up"),
        ("germ Ann Bark", "up"),
        ("refresh Ann", "up"),
        ("emergency-refresh Ann", "up"),
    ],
)
def test_any_action_but_defending_oneself_cancels_an_escape(action, status):
    play(
        "add Ann anchors=1 germs=Bark:C:defend; add Bob; round Ann=2; escape Ann; end-round force;"
        f"round Ann=2C; {action}; end-round force; ? Ann status={status}"
    )


def bands(engine):
    return [(band.mark, [each.name for each in band.portraits]) for band in player_view(engine.fight).stage.bands]


def test_players_see_who_has_set_a_card_but_not_which():
    one, other = (play(f"add Ann hand={hand}; add Bob; card Ann {card}") for hand, card in (("2H", 2), ("K,Q", "none")))
    assert player_view(one.fight) == player_view(other.fight)
    assert [each.card for each in player_view(one.fight).stage.bands[0].portraits] == [FACE_DOWN, EMPTY_HAND]


def test_players_see_the_steps_as_done_now_and_next():
    engine = play("add Ann; add Bob; add Cy; add Di; add Ed; round Ann=2 Bob=J Cy=K Di=Q; pass Ann")
    assert bands(engine) == [("done", ["Ann"]), ("now", ["Bob", "Cy"]), ("next", ["Di"]), (None, ["Ed"])]


@pytest.mark.parametrize("card", ["A", "2", "5"])
def test_the_now_mark_waits_for_a_hidden_foe_only_in_a_shared_step(card):
    haunted = play(f"add Ann; add Bob; add Ghost hidden; round Ann=2 Bob=9 Ghost={card}")
    assert bands(haunted) == [("now", ["Ann"]), ("next", ["Bob"])]
    go_on(haunted, "pass Ghost; pass Ann" if card == "A" else "pass Ann")
    if card == "2":
        assert bands(haunted) == [("now", ["Ann"]), ("next", ["Bob"])]
        go_on(haunted, "pass Ghost")
    assert bands(haunted) == [("done", ["Ann"]), ("now", ["Bob"])]


def test_a_hidden_foe_can_appear_by_acting():
    play("unhide-on-action yes; add Ann; add Ghost hidden; round Ghost=2; attack Ghost Ann; ? Ghost hidden=no")


def test_neither_a_zone_nor_an_escape_follows_anyone_into_the_next_fight():
    fight = play("add Ann zone=Hall status=escaped; add Bob hp=0 status=escaped; add Cy status=dead").fight
    sheets = [fight.rules.between_fights(each.sheet) for each in fight.encounter.combatants]
    assert [(each.zone, each.status) for each in sheets] == [(None, "up"), (None, "incapacitated"), (None, "dead")]


def test_a_hazard_names_no_zone_in_which_only_the_hidden_stand():
    engine = play("add Ann zone=Hall; add Dracula zone=Crypt hidden; hazard 2 zone=Crypt")
    assert "Crypt" not in str(player_view(engine.fight))
    go_on(engine, "zone Crypt Ann")
    assert "Hazard 2 in Crypt" in player_view(engine.fight).stage.banner


def test_the_log_says_why_someone_who_has_just_come_is_spared():
    engine = play("add Ann zone=Hall; zone Pit; hazard 2 zone=Pit; round Ann=5; interact Ann move=Pit; end-round")
    assert "Ann is spared the Zone's hazard" in [line.text for line in engine.fight.history.to_undo.log]


@pytest.mark.parametrize("secret", [False, True])
def test_a_renamed_zone_is_as_secret_as_it_was(secret):
    engine = play(f"add Ann; zone Vault Ann{' secret' * secret}; hazard 1 zone=Vault; rename-zone Vault Crypt")
    assert ("Crypt" in str(player_view(engine.fight))) != secret


def test_a_zone_that_is_renamed_after_a_hidden_foe_is_kept_from_the_players():
    engine = play('add Ann zone=Hall; add Dracula hidden; rename-zone Hall "Dracula\'s crypt"')
    assert "Dracula" not in str(player_view(engine.fight))


def test_a_flinch_does_not_claim_a_card_that_an_emergency_refresh_gave_back():
    engine = play("add Ann hp=2 anchors=1 hand=7D,3H; add Rot; round Ann=7D Rot=2; attack Rot Ann")
    assert go_on(engine, "answer yes; ? Ann cards_left=2")[-1].detail.endswith("has 7♦ back by the Refresh")


def test_a_germs_effect_may_be_called_as_the_board_calls_it():
    play('add Ann germs="Bark (Clubs, Defense)"; ? Ann germs=Bark:C:defend')


def test_a_germs_name_may_hold_a_semicolon():
    assert play("add Ann").do('set Ann germs="Rot; slow (Clubs, hold)"').log[0].detail.count("Rot; slow") == 1


@pytest.mark.parametrize(
    ("zone", "told"),
    [
        ("zone Vault Ann", "Ann is struck by the hazard for 2"),
        ("zone Vault Ann secret", "Ann is hurt for 2"),
        ("zone Vault Ann secret; hazard 1", "Ann is struck by the hazard for 3"),
    ],
)
def test_players_are_not_told_of_the_hazard_in_a_secret_zone(zone, told):
    fight = play(f"team A players; add Ann team=A; {zone}; hazard 2 zone=Vault; round; end-round force").fight
    assert told in player_view(fight).result
    assert any("struck by the hazard" in line.text for line in fight.history.to_undo.log)


def test_a_move_to_a_secret_zone_is_told_without_its_name():
    fight = play("add Ann zone=Hall; zone Vault secret; round Ann=2; interact Ann move=Vault").fight
    assert player_view(fight).result == ("Ann moves",)


def test_players_are_shown_that_a_latecomer_waits_for_the_next_round():
    bands = player_view(play("add Ann; round Ann=2; add Bo zone=Hall; add Cy").fight).stage.bands
    assert [each.note for each in bands[-1].portraits] == ["Acts next round · Hall", "Acts next round"]


def test_the_discard_for_an_amended_germ_is_asked_for_with_the_hand():
    cast = "add Ann hand=AH,7C,9H,KD germs=Spines:H:attack; add Rot hp=30"
    question = play(f"{cast}; round Ann=9H; germ Ann Spines Rot; amend cards=7C").fight.pending.question
    assert question.prompt.endswith("The hand has A♥, 9♥ and K♦.") and question.options == ("AH", "9H", "KD")
