import pytest

from tests.playing import refusal
from tests.sporebound import cases, go_on, play
from tracker import view_for_players
from tracker.reports.state_json import state_of
from tracker.text.refusal import Forbidden

RULES = """
== defaults
add Ann; ? Ann hp=10 max_hp=10 defense=0 hand=none cards_left=none anchors=0 vulnerable=no mortal=no zone=none
? Ann flinched=no status=up; ? table round=1 steps= winner=none
== either HP stands for both, and 0 is incapacitated
add Ann hp=7; add Bob max_hp=20; add Cy hp=0; ? Ann max_hp=7; ? Bob hp=20; ? Cy status=incapacitated
! add Di hp=-1; ! set Ann flinched=yes; ! set Ann cards_left=2; set Bob max_hp=4; ? Bob hp=4
== a card can be changed or taken back until the reveal
add Ann; add Bob; add Cy; card Ann 9; card Ann 2; card Bob A; card Bob none; card Cy 3; take-card Cy; ! take-card Cy
? table steps=; reveal; ? table steps=Ann/Bob,Cy; ! card Ann 5; ! deal Ann; ! reveal force
== only those who are up set a card or have a turn
add Ann; add Bob hp=0; add Cy status=escaped; ! card Bob 2; ! deal Cy; reveal; ? table steps=Ann
== whoever arrives or gets up after the reveal waits
add Ann; add Bob hp=0 max_hp=9; reveal; heal Bob 3; add Cy; ? table steps=Ann; ! pass Bob; ! pass Cy
pass Ann; end-round; reveal; ? table steps=Ann,Bob,Cy
== whoever falls and gets up again has still lost card and turn
add Ann; add Bob hand=9H,2C; round Ann=2 Bob=9; damage Bob 10; heal Bob 5; ? table steps=Ann; ? Bob cards_left=1
== a card is spent with its turn, not before
add Ann hand=2H,5S; add Bob; round Ann=5 Bob=5; ? Ann cards_left=2 card=5S; pass Ann; ? Ann cards_left=2
pass Bob; ? Ann cards_left=1; end-round; ! card Ann 5; ! card Ann 2S; card Ann 2
== an untracked hand plays the same card again
add Ann; round Ann=5S; pass Ann; end-round; round Ann=5S; ? table steps=Ann
== two equal cards are two cards
add Ann hand=5S,5S; round Ann=5S; pass Ann; end-round; round Ann=5S; pass Ann; end-round; ! card Ann 5S
== a bare rank may have been either card of that rank
add Ann hand=9H,9S; round Ann=9; pass Ann; end-round; ? Ann cards_left=1; ! card Ann 9D; card Ann 9S; card Ann 9H
reveal; pass Ann; end-round; ? Ann cards_left=0; ! card Ann 9; ! card Ann 9S
== a hand without suits takes any
add Ann hand=9,4; round Ann=9H; pass Ann; end-round; ? Ann cards_left=1; ! card Ann 9S
== editing a hand keeps what was spent, and takes back a card that left it
add Ann hand=2H,5S; round Ann=2H; pass Ann; end-round; card Ann 5S; set Ann hand=2H,7C; ? Ann cards_left=1 card=none
! set Ann spent=KD; set Ann spent=none; ? Ann cards_left=2; set Ann hand=none; ? Ann cards_left=none
== a deal leaves the fallen out, and gives an empty hand where no card is left
add Ann hand=2H spent=2H; add Bob hand=4C; add Cy hp=0; deal Ann,Bob,Cy; reveal; ? table steps=Bob/Ann
== an action can be changed until its step resolves
add Ann; add Bob; round Ann=5 Bob=5; attack Ann Bob; defend Ann; ? table steps=Ann,Bob; pass Bob
? Bob hp=10; ? Ann defense=5; ! attack Ann Bob
== a forced end of the round keeps what was declared and passes the rest
add Ann; add Bob hand=5H; add Cy hand=9H; round Ann=5 Bob=5 Cy=9; attack Ann Bob; ! end-round; end-round force
? Bob hp=5 cards_left=0; ? Cy cards_left=0; ? table round=2 steps=
== a round cannot end before the reveal, but by force
add Ann hand=2H; card Ann 2H; ! end-round; end-round force; ? table round=2; ? Ann cards_left=1 card=none
== a forced action out of turn resolves at once, and uses up the turn
add Ann; add Bob hand=9H; add Cy; round Ann=2 Bob=9 Cy=5; ! attack Bob Ann; attack Bob Ann force
? Ann hp=1 flinched=no; ? Bob cards_left=0; ? table steps=Ann/Cy
== a forced second action costs no second card
add Ann hand=4H,4H; add Bob; round Ann=4; defend Ann; defend Ann force; ? Ann defense=8 cards_left=1
== a forced action before the reveal plays the face-down card
add Ann hand=4H; add Bob; card Ann 4; attack Ann Bob force; ? Bob hp=6; ? Ann cards_left=0; reveal
? table steps=Ann,Bob
== a forced card lets a latecomer in
add Ann; round Ann=5; add Bob; ! card Bob 3; card Bob 3 force; ? table steps=Bob/Ann
== a mistyped card is corrected until its owner has acted
add Ann; add Bob hand=3H,9H; add Cy; ! correct Ann 2; round Ann=2 Bob=9 Cy=5; pass Ann; ! correct Ann 4
! correct Bob 4; correct Bob 3; ? table steps=Bob/Cy; attack Bob Ann; ? Ann hp=7; ? Bob spent=3H
== a correction drops the declaration, and may complete the step that it leaves
add Ann; add Bob; add Cy; round Ann=5 Bob=5 Cy=5; attack Ann Bob; attack Cy Ann; correct Cy 9; ? Ann hp=10
correct Bob 4; pass Bob; ? Bob hp=5; ? table steps=Cy
== correcting a Flinched card changes which was lost, and gives no turn
add Ann; add Bob hand=8H,9H; round Ann=2 Bob=9; attack Ann Bob; correct Bob 8; ? Bob spent=8H; ? table steps=
== removing the last to declare resolves the step
add Ann; add Bob; add Cy; round Ann=5 Bob=5 Cy=9; defend Ann; remove Bob; ? Ann defense=5; ? table steps=Cy
== felling the last to declare resolves the step
add Ann; add Bob; add Cy; round Ann=5 Bob=5 Cy=9; defend Ann; set Bob hp=0; ? Ann defense=5; ? table steps=Cy
== an action aimed at someone who has gone lapses, and its turn is not repeated
add Ann hand=5H; add Bob; add Cy; round Ann=5 Bob=5 Cy=9; attack Ann Cy; remove Cy; pass Bob
? table steps=; ? Ann cards_left=0; ? Bob hp=10
== so does one aimed at someone who has escaped meanwhile
add Ann; add Bob; add Cy; round Ann=5 Bob=5; attack Ann Cy; set Cy status=escaped; pass Bob; ? Cy hp=10
== the winner is the one team with anyone up, and blocks nothing
add Ann team=Colony; ? table winner=none; add Rot team=Blight; add Mold team=Third; damage Rot 10; ? table winner=none
set Mold status=escaped; ? table winner=Colony; round Ann=2; pass Ann; end-round; heal Rot 1; ? table winner=none
== those without a team are no team, so they neither win nor stand in a winner's way
add Ann team=Colony; add Cat; damage Cat 10; ? table winner=none; heal Cat 1; add Rot team=Blight hp=0
? table winner=Colony; damage Ann 10; ? table winner=none
== a condition ends with its round, and Vulnerable does not
add Ann vulnerable; condition Ann Slow rounds=1; round; pass Ann; end-round; ? Ann conditions= vulnerable=yes
== restart goes back to before the first card
add Ann; add Bob; round Ann=2; attack Ann Bob; restart; ? Bob hp=10; ? Ann card=none; ? table steps=
== Arbitration comes only before a reveal, and ends the fight
add Ann; reveal; ! arbitrate Truce; pass Ann; ! arbitrate Truce; end-round; arbitrate Truce; ? table arbitration=Truce
resume; ? table arbitration=none; ! resume
== an Arbitration blocks nothing, and the next card or reveal takes the fight up again
add Ann; arbitrate Truce; arbitrate Peace force; ? table arbitration=Peace; card Ann 2; ? table arbitration=none
arbitrate Truce; deal Ann; ? table arbitration=none; arbitrate Truce; reveal; ? table arbitration=none steps=Ann
== each pays the named damage and cards, or else the weakest card
add Ann hand=2H,5S,KD; add Bob hand=9H,3C defense=1; card Bob 9; arbitrate Truce damage=Ann:3,Bob:4 cards=Ann:5,Ann:KD
? Ann hp=7 spent=5S,KD; ? Bob hp=6 spent=3C card=none
== only a held card can be paid, and only an empty hand be let off
add Ann hand=2H; add Bob hand=3C spent=3C; ! arbitrate Truce cards=Ann:5S; ! arbitrate Truce cards=Ann:2H,Ann:2H
! arbitrate Truce waive=Ann; ! arbitrate Truce damage=Zed:1 force; arbitrate Truce waive=Bob; ? Ann cards_left=0
== falling before the reveal costs the face-down card
add Ann hand=2H,3H; card Ann 2; damage Ann 10; ? Ann cards_left=1 card=none; reveal; ? table steps=
== a card is corrected only after the reveal, for someone who had one, and may become an empty hand
add Ann; card Ann 3; ! correct Ann 2 force; reveal; add Bob; ! correct Bob 2; correct Ann none; ? Ann card=none
== a needless force changes nothing
add Ann; add Bob; round Ann=5 Bob=5; attack Ann Bob force; ? Bob hp=10; ? table steps=Ann,Bob
== a forced card brings in someone who is down
add Ann hp=0; deal Ann force; reveal; ? table steps=Ann
"""


@pytest.mark.parametrize("script", cases(RULES))
def test_rule(script):
    play(script)


@pytest.mark.parametrize(("card", "value"), [("A", 1), ("2", 2), ("10", 10), ("J", 8), ("Q", 8), ("K", 8), ("none", 0)])
def test_a_card_has_its_value(card, value):
    play(f"add Ann; round Ann={card}; defend Ann; ? Ann defense={value}")


def test_a_deal_draws_every_unspent_card_and_no_other():
    engines = (play("add Ann hand=2H,5S,KD spent=5S; deal Ann", seed) for seed in range(20))
    assert {state_of(engine.fight)["combatants"][0]["card"] for engine in engines} == {"2H", "KD"}


def test_a_goal_belongs_to_its_team():
    engine = play("add Ann team=Colony; goal colony Get out alive; ! goal Nobody Win")
    assert [team.goal for team in engine.fight.encounter.teams] == ["Get out alive"]


def test_the_winner_is_announced_once():
    engine = play("add Ann team=Colony; add Rot team=Blight")
    assert go_on(engine, "damage Rot 10")[-1].text == "Colony wins"
    assert all("wins" not in line.text for line in go_on(engine, "damage Ann 1"))


@pytest.mark.parametrize(("flag", "words"), [("", "agreed by all players"), ("force", "forced by the Storyteller")])
def test_the_log_says_whether_arbitration_was_agreed(flag, words):
    assert words in go_on(play("add Ann"), f"arbitrate Truce {flag}")[0].text


@pytest.mark.parametrize(
    ("sheet", "suggested"),
    [("hand=2H vulnerable", True), ("hand=2H", False), ("hand=2H vulnerable anchors=1", False), ("vulnerable", False)],
)
def test_arbitration_is_suggested_when_no_card_or_refresh_is_left(sheet, suggested):
    log = go_on(play(f"add Ann {sheet}"), "round Ann=2; pass Ann; end-round")
    assert ("Arbitration" in log[-1].text) == suggested


@pytest.mark.parametrize(
    ("line", "game_rule"),
    [
        ("attack Ann Far", True),
        ("attack Ann Down", True),
        ("defend Ann Down", True),
        ("pass Far", True),
        ("refresh Ann", True),
        ("emergency-refresh Ann", True),
        ("germ Ann Spines", True),
        ("germ Ann Crown", True),
        ("escape Ann head=Far", True),
        ("interact Ann carry=Far", True),
        ("kill Far", True),
        ("hazard 4", True),
        ("end-round", True),
        ("card Ann 9", True),
        ("arbitrate Truce", True),
        ("attack Ann Ann", False),
        ("interact Ann carry=Ann", False),
        ("escape Ann head=Ann", False),
        ("germ Ann Wings", False),
        ("learn Ann Wings", False),
        ("learn Ann Wings royal=5", False),
        ("learn Ann Wings suit=H royal=K", False),
        ("learn Ann Wings suit=H value=3", False),
        ("fall Ann -5", False),
    ],
)
def test_force_overrules_a_game_rule_but_not_nonsense(line, game_rule):
    engine = play(
        "add Ann vulnerable germs=Spines:H:attack,Crown:K:attack; add Far zone=Yard; add Down hp=0; round Ann=2C"
    )
    assert isinstance(refusal(engine, line), Forbidden) == game_rule
    if game_rule:
        engine.do(f"{line} force")
        assert engine.fight.history.to_undo.forced
    else:
        refusal(engine, f"{line} force")


def test_players_see_a_latecomer_as_late_and_the_fallen_as_out():
    fight = play("add Ann; add Rat; damage Rat 99; card Ann 5; reveal; add Bo").fight
    bands = view_for_players(fight).stage.bands[1:]
    assert [(band.label, band.portraits[0].name) for band in bands] == [("Late", "Bo"), ("Out", "Rat")]
