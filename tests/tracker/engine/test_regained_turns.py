"""Playing a Sporebound turn that a correction has given back."""

import pytest
from msgspec.structs import replace

from tests import sporebound
from tests.playing import refusal, who
from tests.tracker.engine.test_amending import reloaded
from tests.tracker.engine.test_overruling import members
from tracker import view_for_players
from tracker.engine.amendable import restoring_to_offer, strike_to_offer
from tracker.engine.regained_turns import unplayed_turns
from tracker.reports.log_sections import LogSections
from tracker.reports.players_timeline import PlayersKnowledge
from tracker.reports.timeline import TimelineCache

CAST = "team A players; add Wren team=A hp=20; add Moss team=A hp=20; add Rot team=B hp=20; add Husk team=B hp=20"
STRUCK = f"{CAST}; round Husk=4 Wren=6 Rot=7 Moss=9; attack Husk Wren; attack Rot Moss; amend back=1 strike force"


def strike_what_is_offered(engine):
    while offer := strike_to_offer(engine.fight):
        engine.do(replace(offer[0], force=True))


def test_it_is_played_in_its_place_and_makes_a_later_actor_flinch():
    engine = reloaded(sporebound.play(STRUCK))
    assert list(unplayed_turns(engine.fight)) == [who(engine, "Wren")]
    assert "would be against the rules" in refusal(engine, "attack Wren Rot").message
    sporebound.go_on(engine, "attack Wren Rot force; ? Rot hp=14; ? Rot flinched=yes")
    assert view_for_players(engine.fight).result == ("Wren attacks Rot", "Rot Flinches")
    strike_what_is_offered(engine := reloaded(engine))
    sporebound.go_on(engine, "? Moss hp=20; ? Rot hp=14; ? Rot flinched=yes")
    assert (members(engine)[who(engine, "Wren")].tally.dealt, unplayed_turns(engine.fight)) == (6, {})


def test_one_that_changes_nothing_later_needs_no_ruling_and_is_played_once():
    engine = sporebound.play(f"{STRUCK}; attack Wren Husk; ? Husk hp=14")
    assert not engine.fight.history.to_undo.forced
    assert "already acted" in refusal(engine, "attack Wren Husk").message
    sporebound.go_on(engine, "undo; defend Wren; ? Husk hp=20; ? Wren defense=6")


def test_it_is_refused_for_what_stood_in_its_way_at_the_time():
    engine = sporebound.play(STRUCK.replace("round", "set Husk zone=Barn; round").replace("Wren;", "Wren force;"))
    assert "not in Wren's Zone" in refusal(engine, "attack Wren Husk").message


def test_it_lapses_with_the_round_and_when_the_flinch_is_back():
    assert not unplayed_turns(sporebound.play(f"{STRUCK}; end-round").fight)
    moved = STRUCK.replace("strike", "target=Rot").replace("attack Rot Moss", "pass Rot")
    assert unplayed_turns(sporebound.play(moved).fight)
    assert not unplayed_turns(sporebound.play(f"{moved}; amend target=Wren force").fight)


def test_it_may_ask_a_question_which_outlasts_a_restart():
    engine = sporebound.play(STRUCK.replace("Husk team=B hp=20", "Husk team=B hp=5 anchors=1"))
    engine.do("attack Wren Husk force")
    assert "Husk is at 0 HP" in engine.fight.pending.question.prompt
    sporebound.go_on(reloaded(engine), "answer yes; ? Husk hp=5; ? Husk status=up")


def story(engine):
    return [line.text for beat in TimelineCache().beats(engine.fight) for line in beat.log if line.public]


def test_it_is_a_result_of_its_own_whose_card_and_target_can_be_amended_or_struck_out():
    engine = sporebound.play(f"{STRUCK}; attack Wren Husk")
    step = engine.fight.history.to_undo
    assert (step.title, [card.face for card in step.recipe.cards]) == ("Wren attacks Husk", ["6"])
    sporebound.go_on(engine := reloaded(engine), "amend cards=5; ? Husk hp=15")
    sporebound.go_on(engine, "amend target=Rot force; ? Husk hp=20; ? Rot hp=15; ? Rot flinched=yes")
    sporebound.go_on(engine, "amend strike force; ? Rot hp=20; ? Rot flinched=no; ? Moss hp=13")
    assert not unplayed_turns(engine.fight)


def test_it_stays_through_an_amendment_of_a_step_on_either_side_and_lapses_with_the_flinch():
    engine = sporebound.play(
        f"{STRUCK.replace('strike', 'target=Moss').replace('Rot Moss', 'Rot Wren')}; attack Wren Husk"
    )
    sporebound.go_on(engine, "amend back=2 damage=1 force; ? Wren hp=19; ? Husk hp=14")
    sporebound.go_on(engine, "amend back=2 target=Wren force; ? Husk hp=20; ? Wren hp=15; ? Moss hp=20")
    assert "No longer counts: Wren attacks Husk" in [line.text for line in engine.fight.history.to_undo.log]
    assert "Wren attacks Husk for 6" not in story(engine) and not unplayed_turns(engine.fight)


def test_reports_tell_it_in_its_place_and_nobody_passes_who_had_no_turn():
    engine = sporebound.play(f"{STRUCK}; attack Wren Rot force")
    strike_what_is_offered(engine)
    assert "Rot passes" not in view_for_players(engine.fight).result
    assert story(engine)[-3:] == ["Husk passes", "Wren attacks Rot for 6", "Rot Flinches"]


def test_a_blow_that_stays_and_the_refresh_after_it_end_at_full_health():
    cast = CAST.replace("Wren team=A hp=20", "Wren team=A hp=2 max_hp=20 anchors=1").replace(
        "Rot team=B hp=20", "Rot team=B hp=4"
    )
    engine = sporebound.play(f"{cast}; round Husk=A Wren=4 Rot=5; attack Husk Wren; attack Rot Wren; answer yes")
    sporebound.go_on(engine, "amend back=1 strike force; attack Wren Rot force; ? Wren hp=20; ? Wren anchors=0")
    strike_what_is_offered(engine)
    sporebound.go_on(engine, "? Wren hp=2; ? Wren anchors=1")


def test_a_blow_that_stays_costs_no_anchor_once_it_no_longer_fells():
    cast = CAST.replace("Wren team=A hp=20", "Wren team=A hp=16 anchors=1")
    blows = "round Wren=A Moss=2 Husk=8 Rot=10; pass Wren; attack Moss Wren; attack Husk Wren; attack Rot Wren"
    engine = sporebound.play(f"{cast}; {blows}; answer yes; amend back=1 strike force; amend back=2 target=Rot force")
    sporebound.go_on(engine, "? Rot flinched=yes; ? Wren hp=6; ? Wren anchors=1")


def test_the_card_of_one_that_ties_with_a_played_turn_can_be_amended():
    tied = STRUCK.replace("Rot=7", "Rot=6")
    engine = sporebound.play(f"{tied}; attack Wren Husk force; ? Husk hp=14; ? Moss hp=14")
    sporebound.go_on(engine, "amend cards=5 force; ? Husk hp=15; ? Moss hp=14")
    assert len(engine.fight.history.to_undo.recipe.cards) == 1
    sporebound.go_on(engine, "amend strike force; ? Husk hp=20; amend restore force; ? Husk hp=15")


def test_of_two_that_tie_the_first_is_not_told_twice():
    script = "round Husk=2 Moss=3 Wren=6 Rot=6 Ivy=9; attack Husk Wren; attack Moss Rot; pass Ivy"
    engine = sporebound.play(f"{CAST}; add Ivy team=A; {script}")
    sporebound.go_on(engine, "amend back=2 strike force; amend back=2 strike force; attack Wren Husk force")
    sporebound.go_on(engine, "attack Rot Moss force; ? Husk hp=14; ? Moss hp=14")
    (log := LogSections(engine.fight.rules)).follow(history := engine.fight.history)
    assert history.steps[-2].log[log.outdated[history.done - 2][0]].text == "Wren attacks Husk for 6"


def test_an_action_that_was_struck_out_can_be_brought_back():
    engine = sporebound.play(f"{STRUCK}; amend restore by=Husk; ? Wren hp=16; ? Wren flinched=yes")
    assert not unplayed_turns(engine.fight)
    assert "No such action" in refusal(engine, "amend restore").message


HANDS = (
    "team A players; add Ann team=A hp=20 anchors=1 hand=2H,3H,7S,9H,KD; add Bob team=A hp=20; add Mold team=B hp=20; "
    "add Rot team=B hp=20; set Ann hp=1 spent=2H,3H; round Bob=3 Mold=4 Ann=7S Rot=9"
)


def test_a_refresh_that_it_causes_gives_the_cards_back():
    engine = sporebound.play(f"{HANDS}; attack Bob Mold; attack Ann Rot; amend back=1 strike force")
    sporebound.go_on(engine, "attack Mold Ann force; answer yes; ? Ann hp=20 anchors=0 cards_left=4")
    strike_what_is_offered(engine)
    direct = sporebound.play(f"{HANDS}; pass Bob; attack Mold Ann; answer yes")
    sporebound.go_on(engine, "? Ann cards_left=5; ? Rot hp=20")
    ann = who(engine, "Ann")
    assert engine.fight.scene().sheet(ann) == direct.fight.scene().sheet(ann)


TIED = f"{CAST}; round Husk=2 Wren=5 Moss=5 Rot=8; attack Husk Rot; attack Wren Rot; attack Moss Husk"


def test_the_warning_names_the_action_of_a_tie_that_would_be_refused_and_why():
    message = refusal(sporebound.play(TIED), "amend back=1 target=Moss").message
    assert "Moss attacks Husk" in message and "Moss Flinched" in message and "Wren" not in message


def test_the_rest_of_a_tie_is_told_as_amended_once_the_refused_action_is_struck_out():
    engine = sporebound.play(f"{TIED}; amend back=1 target=Moss force")
    strike_what_is_offered(engine)
    sporebound.go_on(engine, "? Rot hp=15; ? Husk hp=20; ? Rot flinched=yes")
    told = [str(line) for line in engine.fight.history.to_undo.log]
    assert sum("HP 20 → 15" in line for line in told) == sum("Rot Flinches" in line for line in told) == 1


def test_an_action_that_was_struck_out_for_a_flinch_is_offered_back_without_it():
    engine = sporebound.play(f"{STRUCK}; attack Wren Rot force")
    strike_what_is_offered(engine)
    assert restoring_to_offer(engine.fight) is None
    sporebound.go_on(engine, "amend back=1 target=Husk force; ? Moss hp=20")
    engine.do(replace(restoring_to_offer(reloaded(engine).fight), force=True))
    sporebound.go_on(engine, "? Moss hp=13; ? Husk hp=14; ? Rot hp=20")


@pytest.mark.parametrize(("card", "flinched"), [(5, "yes"), (6, "no"), (9, "no")])
def test_a_card_amended_to_the_victims_step_or_later_causes_no_flinch(card, flinched):
    script = f"{CAST}; round Husk=4 Wren=6 Rot=7 Moss=9; attack Husk Wren; pass Rot; amend back=1 cards={card} force"
    engine = sporebound.play(f"{script}; ? Wren hp={20 - card} flinched={flinched}")
    assert bool(unplayed_turns(engine.fight)) == (flinched == "no")


def test_the_gm_is_told_beforehand_that_a_turn_of_an_ended_round_cannot_be_played():
    engine = sporebound.play(
        f"{CAST}; round Husk=4 Wren=6 Rot=7 Moss=9; attack Husk Wren; pass Rot; pass Moss; end-round"
    )
    assert "the turn that comes back to Wren counts as a Pass" in refusal(engine, "amend back=2 strike").message
    assert "since its round has ended" in str(sporebound.go_on(engine, "amend back=2 strike force"))


def test_one_that_is_tied_with_a_played_turn_is_told_as_its_own_and_needs_no_ruling():
    script = f"{CAST}; round Husk=2 Wren=7 Rot=7 Moss=9; attack Husk Wren; attack Rot Husk; amend back=1 strike"
    engine = sporebound.play(f"{script}; refresh Wren; ? Wren vulnerable=yes; ? Husk hp=13")
    assert view_for_players(engine.fight).result == ("Wren Refreshes, and is Vulnerable",)
    sporebound.go_on(engine, "undo; attack Wren Husk; ? Husk hp=6")
    assert members(engine)[who(engine, "Wren")].tally.dealt == 7


@pytest.mark.parametrize("helper", ["acts-last", "loses-turn"])
def test_a_helper_who_was_not_needed_gets_the_turn_back(helper):
    test = "interact Moss test against=4; answer Wren"
    engine = sporebound.play(f"house-rule helper {helper}; {CAST}; round Moss=3 Wren=6 Rot=7 Husk=9; {test}")
    sporebound.go_on(engine, "attack Rot Moss; attack Husk Wren; amend back=2 cards=5 force; ? Wren flinched=no")
    assert list(unplayed_turns(engine.fight)) == [who(engine, "Wren")] and strike_to_offer(engine.fight) is None


def test_a_pass_that_a_flinch_makes_needless_takes_no_ruling():
    engine = sporebound.play(f"{CAST}; round Husk=4 Wren=4 Rot=7 Moss=9; pass Wren; attack Husk Wren; pass Rot")
    assert "again" not in str(sporebound.go_on(engine, "amend back=1 target=Rot; ? Rot flinched=yes"))


def test_the_gms_own_amount_goes_to_the_new_target_of_a_declared_attack():
    script = f"{CAST}; round Husk=4 Wren=4 Rot=7 Moss=9; attack Husk Wren; pass Wren; amend damage=1"
    sporebound.play(f"{script}; amend by=Husk target=Moss; ? Wren hp=20; ? Moss hp=19")


def test_the_players_recap_has_an_unseen_blow_that_a_refresh_made_good():
    cast = "team A players; add Cy team=A hp=9 anchors=1; add Lurker team=B hidden; add Rat team=B"
    engine = sporebound.play(f"{cast}; round Lurker=9 Cy=10 Rat=Q; attack Lurker Cy; answer yes")
    assert PlayersKnowledge(engine.fight).timeline().members[who(engine, "Cy")].tally.taken == 9
