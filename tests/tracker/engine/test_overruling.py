from random import Random

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden
from tracker.commands.history import Reply
from tracker.reports.timeline import TimelineCache
from tracker.scene.name_lookup import find_all


def health(engine):
    return [(each.sheet.hp, each.sheet.status) for each in engine.fight.scene()]


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
@pytest.mark.parametrize("seed", range(25))
def test_health_ends_as_if_the_blow_had_been_that_hard_while_nobody_is_healed_from_zero(rules, seed):
    random = Random(seed)
    was, meant = random.sample(range(1, 20), 2)
    script = "add Ann team=A\nadd Ogre team=B hp=20\ndamage Ogre {}\n"
    script += random.choice(("heal Ogre 2", "heal Ogre 30", "damage Ogre 1"))
    for _ in range(random.randint(1, 3)):
        if health(play(rules, script.format(was)))[1][0]:
            script += f"\ndamage Ogre {random.randint(1, 9)} force"
    engine, direct = play(rules, script.format(was)), play(rules, script.format(meant))
    before = engine.fight.encounter
    engine = play(reloaded(engine), f"amend back={len(list(engine.fight.history.results())) - 1} damage={meant} force")
    assert health(engine) == health(direct)
    ogre = TimelineCache().timeline(engine.fight).members[find_all(engine.fight.scene(), "Ogre")[0]]
    assert ogre.health[-1][1] == health(direct)[1][0]
    assert play(engine, "undo").fight.encounter == before


def test_a_foe_who_should_have_fallen_sooner_falls_and_its_later_blow_stands():
    script = "add Ann hp=20\nadd Thug hp=10 melee=15\nmelee Ann Thug rolls=4,20\nadd Bo hp=20\nmelee Thug Bo rolls=7,20"
    engine = play("qags", script)
    refused = refusal(engine, "amend back=1 rolls=11")
    assert isinstance(refused, Forbidden) and '"Thug fights Bo" would come out differently' in refused.message
    play(engine, "amend back=1 rolls=11 force\n? Thug hp=0\n? Thug status=dead\n? Bo hp=13")
    assert engine.fight.history.to_undo.forced
    play(reloaded(engine), "amend rolls=2 force\n? Thug hp=8\n? Thug status=up\n? Bo hp=13")


def test_a_fall_that_only_the_ruling_brings_about_asks_for_the_roll_against_death():
    engine = play("qags", "team A players\nadd Ann team=A important hp=10\ndamage Ann 2\ndamage Ann 5")
    play(engine, "amend back=1 damage=6 force")
    assert "cheat death" in engine.fight.pending.question.prompt
    engine = play(reloaded(engine), "answer 3\n? Ann hp=0\n? Ann status=dying")
    assert TimelineCache().timeline(engine.fight).members[1].tally.taken == 11


def test_health_that_the_gm_has_set_since_stays():
    play("qags", "add Bo hp=20\ndamage Bo 4\nset Bo hp=9\namend damage=1 force\n? Bo hp=9")


def test_a_ruling_that_is_needed_only_after_an_answer_goes_with_that_answer():
    engine = play("qags", "team A players\nadd Ann team=A important hp=10\ndamage Ann 2\nset Ann hp=5\namend damage=10")
    assert isinstance(refusal(engine, "answer 3"), Forbidden)
    engine.do(Reply("3", force=True))
    play(engine, "? Ann hp=5\n? Ann status=up")


def test_a_card_is_amended_after_its_round_and_the_new_round_keeps_its_own():
    script = "add Ann team=A\nadd Rot team=B hp=30\ncard Ann 9\ncard Rot 2\nreveal\npass Rot\nattack Ann Rot\nend-round"
    engine = play("sporebound", f"{script}\ncard Ann 4")
    assert "Round 1 has ended" in refusal(engine, "amend cards=6").message
    play(engine, "amend cards=6 force\n? Rot hp=24\n? Ann card=4")


def test_nobody_has_acted_in_the_new_round_for_an_amendment_of_the_old_one():
    engine = play("qags", "add Ann\nadd Bo\nmelee Ann Bo rolls=5,2\nend-round\namend rolls=1 force")
    assert not any(each.sheet.acted for each in engine.fight.scene())


CARDS = "add Ann card=9\nadd Bo card=K\nadd Cy card=Q\nadd Di card=2\n"


@pytest.mark.parametrize("fights", ["combat {} {} now", "combat {} {}\nresolve"])
def test_an_earlier_high_card_fight_changes_its_winner_and_the_order_lapses(fights):
    script = "\n".join((fights.format("Ann", "Bo"), "order Kneel", fights.format("Cy", "Di"), "order Run"))
    engine = play("highcard", f"{CARDS}{script}\namend back=1 cards=A\n? Ann card=A\n? Di order=Run")
    assert [each.sheet.order for each in engine.fight.scene()] == [None, None, None, "Run"]
    assert "Bo's order lapses" in [line.text for line in engine.fight.history.to_undo.log]


def test_a_high_card_that_was_played_again_stays_amended():
    engine = play("highcard", f"{CARDS}combat Ann Bo now\ncombat Ann Di now\namend back=1 cards=8\n? Ann card=8")
    play(engine, "combat Ann Cy now")
    assert isinstance(refusal(engine, "amend back=1 cards=A"), Forbidden)
    play(engine, "amend back=1 cards=A force\n? Ann card=A")
