"""Playing a Sporebound turn that a correction has given back."""

from random import Random

import pytest
from msgspec.structs import replace

from tests import sporebound
from tests.playing import refusal, who
from tests.tracker.engine.test_amending import reloaded
from tests.tracker.engine.test_overruling import health, members
from tracker import Refusal, view_for_players
from tracker.engine.amendable import strike_to_offer
from tracker.engine.inserting import scene_at_the_turn_of
from tracker.engine.regained_turns import unplayed_turns
from tracker.games.sporebound.state import current_step
from tracker.reports.log_sections import LogSections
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


def one_round(seed, passing=None):
    """Everyone has a target, and attacks it if they can."""
    random, names = Random(seed), "ABCDEF"
    engine = sporebound.play("; ".join(f"add {n} team={'XY'[at % 2]} hp={8 + seed % 9}" for at, n in enumerate(names)))
    sporebound.go_on(engine, "round " + " ".join(f"{name}={random.choice('234567')}" for name in names))
    aims = {name: random.choice(names[1 - at % 2 :: 2]) for at, name in enumerate(names)}
    play_out(engine, aims, passing)
    return engine, aims


def play_out(engine, aims, passing=None):
    while due := current_step(scene := engine.fight.scene())[1]:
        name = scene.name(next(who for who in due if not scene.sheet(who).action))
        try:
            engine.do(f"pass {name}" if name == passing else f"attack {name} {aims[name]}")
        except Refusal:
            engine.do(f"pass {name}")


@pytest.mark.parametrize("seed", range(40))
def test_health_ends_as_if_the_first_attack_had_been_a_pass(seed):
    engine, aims = one_round(seed)
    results = [engine.fight.history.steps[place] for place in engine.fight.history.results()]
    back = max(at for at, step in enumerate(results) if step.recipe and step.recipe.actors)
    first = engine.fight.scene().name(results[back].recipe.actors[0])
    engine.do(f"amend back={back} strike by={first} force")
    strike_what_is_offered(engine)
    while turns := unplayed_turns(engine.fight):
        name = (then := scene_at_the_turn_of(engine.fight, actor := next(iter(turns)))).name(actor)
        is_up = then.sheet(who(engine, aims[name])).status == "up"
        engine.do(f"attack {name} {aims[name]} force" if is_up else f"pass {name} force")
        strike_what_is_offered(engine)
    play_out(engine, aims)
    direct = one_round(seed, first)[0]
    assert health(engine) == health(direct)
    ours, theirs = ([each.tally for each in members(one).values()] for one in (engine, direct))
    assert ours == theirs
