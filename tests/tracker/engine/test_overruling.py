from random import Random

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden, view_for_players
from tracker.commands.history import Reply
from tracker.reports.log_sections import LogSections
from tracker.reports.report import gm_report, players_report
from tracker.reports.timeline import TimelineCache
from tracker.scene.command import RULING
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
    assert isinstance(refused, Forbidden) and '"Thug beats Bo for 7" would be against the rules' in refused.message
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


def story(engine):
    return [line for chapter in gm_report(engine.fight, "").story for line in chapter.lines if line[0] != RULING]


def members(engine):
    return TimelineCache().timeline(engine.fight).members


FLARE = """add Bo ranged=15 ranged_weapon=1+fire
add Ann hp=12 melee=15
add Thug count=2 hp=10
"""
WOUNDS = "add Wren team=A hp=17 initiative=2\nadd Orc team=B initiative=1\nteam A players\n"
HAZARD = """add Ann team=A
add Bo team=A
add Rot team=B hp=8
hazard 1
card Ann 9
card Bo K
card Rot 2
reveal
pass Rot
"""


@pytest.mark.parametrize(
    ("rules", "script", "was", "meant", "amendment"),
    [
        ("qags", FLARE + 'shoot Bo "Thug 1" rolls={},20\nend-round', 2, 19, "rolls={}"),
        ("qags", FLARE + 'acted Ann,Thug\nshoot Bo "Thug 1" rolls={},20\nend-round', 19, 2, "rolls={}"),
        ("qags", FLARE + 'shoot Bo "Thug {}" rolls=2,20\nend-round', 1, 2, 'target="Thug {}"'),
        ("qags", FLARE + 'melee Ann "Thug 1" rolls={},20\nend-round', 12, 2, "rolls={}"),
        ("qags", FLARE + "damage Ann {}\nheal Ann 5\nend-round", 2, 8, "damage={}"),
        ("d20", WOUNDS + "damage Wren {}\nattack Orc Wren total=14 damage=4", 15, 5, "damage={}"),
        ("sporebound", HAZARD + "damage Rot {}\npass Ann\npass Bo\nend-round", 8, 4, "damage={}"),
    ],
    ids=["fire out", "fire lit", "fire moved", "revived pair", "healing", "no fall", "hazard"],
)
def test_later_steps_are_played_again_as_if_it_had_come_out_that_way(rules, script, was, meant, amendment):
    engine, direct = play(rules, script.format(was)), play(rules, script.format(meant))
    original = engine.fight.encounter
    back = next(at for at, place in enumerate(engine.fight.history.results()) if _is_it(engine, place))
    engine = play(reloaded(engine), f"amend back={back} {amendment.format(meant)} force")
    assert engine.fight.encounter == direct.fight.encounter
    assert members(engine) == members(direct)
    assert [text for text, _ in story(engine)] == [text for text, _ in story(direct)]
    engine = play(reloaded(engine), f"amend {amendment.format(was)} force")
    assert engine.fight.encounter == original


def _is_it(engine, place):
    return place == next(
        at for at, step in enumerate(engine.fight.history.steps) if step.recipe and step.title != "Rot passes"
    )


def test_the_gm_is_told_beforehand_whose_health_changes():
    engine = play("qags", FLARE + 'shoot Bo "Thug 1" rolls=2,20\nend-round')
    assert "Thug 1 has 10 HP instead of 4" in refusal(engine, "amend back=1 rolls=19").message


def test_the_blow_of_a_foe_who_has_fallen_by_a_ruling_can_still_be_amended():
    engine = play("qags", "add Ann hp=20\nadd Thug melee=15\ndamage Thug 3\nmelee Thug Ann rolls=7,20")
    play(engine, "amend back=1 damage=30 force\n? Thug status=dead\n? Ann hp=13")
    assert "Stays as it was played: Thug beats Ann for 7" in [line.text for line in engine.fight.history.to_undo.log]
    play(reloaded(engine), "amend back=1 damage=0 force\n? Thug status=dead\n? Ann hp=20")


def test_a_foe_who_dies_sooner_dies_once():
    engine = play("qags", "add Ann melee=15\nadd Thug\ndamage Thug 3\nmelee Ann Thug rolls=9,20")
    play(engine, "amend back=1 damage=30 force")
    assert len(members(engine)[2].falls) == 1 and members(engine)[1].tally.felled == 0


def test_changing_a_target_back_restores_another_ones_flinch():
    cast = "add Ann team=A\nadd Bo team=A\nadd Rot count=2 team=B hp=8\n"
    cards = 'card Ann 3\ncard Bo 7\ncard "Rot 1" 4\ncard "Rot 2" 9\nreveal\n'
    engine = play("sporebound", cast + cards + 'attack Ann "Rot 1"\nattack Bo "Rot 2"')
    original = engine.fight.encounter
    play(engine, 'amend back=1 target="Rot 2" force')
    assert engine.fight.encounter != original
    assert play(engine, 'amend target="Rot 1" force').fight.encounter == original


def test_a_changed_amount_goes_to_the_new_target():
    play("d20", "add Ann hp=40\nadd Bo hp=9\ndamage Ann 33\namend damage=3\namend target=Bo\n? Ann hp=40\n? Bo hp=6")


def test_an_order_follows_its_loser_and_returns_with_its_winner():
    engine = play("highcard", f"{CARDS}combat Bo Ann now\norder Kneel secret\namend target=Di")
    assert [each.sheet.order for each in engine.fight.scene()] == [None, None, None, "Kneel"]
    assert "Kneel" not in str(view_for_players(engine.fight)) + str(players_report(engine.fight))
    play(engine, "amend cards=?,A\n? Di order=none\namend cards=?,2\n? Di order=Kneel")
    assert "Kneel" not in str(view_for_players(engine.fight))


def test_a_folded_round_tells_of_no_fall_that_was_amended_away():
    engine = play("qags", "add Ann melee=15\nadd Thug\ndamage Thug 9\nmelee Ann Thug rolls=4,20")
    sections = LogSections(engine.fight.rules)
    summaries = []
    for line in ("", "amend back=1 damage=1 force"):
        sections.follow(play(engine, line).fight.history)
        summaries.append(sections.summary(sections.sections[-1], engine.fight))
    assert summaries == ["Round 1: Thug dies", "Round 1: 2 steps, 5 damage"]


@pytest.mark.parametrize("later", ["", "melee Ann Bo rolls=4,20", "end-round"])
def test_a_step_that_is_struck_out_never_happened(later):
    engine, direct = (play("qags", f"{FLARE}{shot}\n{later}") for shot in ('shoot Bo "Thug 1" rolls=2,20', ""))
    engine = reloaded(play(engine, f"amend back={int(bool(later))} strike force"))
    assert engine.fight.encounter == direct.fight.encounter
    assert "shoots" not in str(players_report(engine.fight)) + str(view_for_players(engine.fight))
    assert "struck out" in refusal(engine, "amend rolls=3").message


def test_the_end_of_a_round_cannot_be_struck_out():
    engine = play("qags", FLARE + 'shoot Bo "Thug 1" rolls=2,20\nend-round')
    assert "moved the fight on" in refusal(engine, "amend strike force").message


def test_a_hero_who_should_have_fallen_is_asked_for_the_death_save_of_their_turn():
    engine = play("d20", WOUNDS + "initiative\nnext\ndamage Wren 3\nnext\nnext\namend damage=17 force")
    assert engine.fight.pending.question.prompt.startswith('In the later "Next turn": ')
    engine = play(reloaded(engine), "answer 4\n? Wren death_failures=1")
    assert "[4]" in str(engine.fight.history.to_undo.log)


def test_players_are_not_told_an_old_result_that_later_ones_have_overtaken():
    engine = play("qags", "add Ann melee=15\nadd Thug\ndamage Thug 9\nmelee Ann Thug rolls=4,20")
    assert view_for_players(play(engine, "amend back=1 damage=1 force").fight).result == (
        "The GM corrects an earlier result",
    )


def test_the_gm_is_told_of_a_card_that_is_now_played_twice_and_of_a_fallen_foes_blow():
    cast = "add Ann team=A hand=3S,9H\nadd Rot team=B hp=8\nadd Mold team=B\n"
    rounds = "card Ann 3S\nreveal\nattack Ann Rot\nend-round force\ncard Ann 9H\ncard Rot 4\nreveal\nattack Rot Ann\n"
    engine = play("sporebound", cast + rounds)
    back = [engine.fight.history.steps[at].title for at in engine.fight.history.results()].index("Ann attacks Rot")
    stands = [
        line
        for line in play(engine, f"amend back={back} cards=9H force").fight.history.to_undo.log
        if "Stays" in line.text
    ]
    assert "9♥" in stands[0].detail and stands[-1].text.endswith("Rot attacks Ann for 4")


def test_a_later_entry_is_outdated_only_while_it_comes_out_differently():
    engine = play("qags", "add Ann melee=15\nadd Thug\ndamage Thug 9\nmelee Ann Thug rolls=4,20")
    sections = LogSections(engine.fight.rules)
    outdated = []
    for line in ("amend back=1 damage=1 force", "amend damage=9 force", "undo"):
        sections.follow(play(engine, line).fight.history)
        outdated.append(sections.outdated)
    assert outdated == [{3: (1,)}, {}, {3: (1,)}]


def test_a_hidden_ones_later_step_does_not_change_what_players_are_told():
    engine = play("qags", "add Imp hidden\nadd Thug\ndamage Thug 3\nmelee Imp Thug rolls=20,4")
    play(engine, "amend back=1 damage=30 force")
    assert engine.fight.history.to_undo.forced
    assert view_for_players(engine.fight).result == ("Thug is hurt", "Thug dies")


@pytest.mark.parametrize(("was", "meant"), [(2, 10), (10, 2), (2, 8), (8, 2), (10, 8)])
@pytest.mark.parametrize("die", [15, 20])
@pytest.mark.parametrize("between", ["", "temp Ann 3"])
def test_a_d20_blow_that_stays_as_played_costs_death_saves_and_temporary_hp_as_they_now_stand(was, meant, die, between):
    cast = 'team Heroes players\nadd Ann team=Heroes hp=10 ac=5\nadd Orc hp=9 actions="Axe (+5, 4 slashing)"\n'
    blow = f"{between}\nattack Orc Ann rolls={die},{die}"
    engine = play("d20", f"{cast}damage Ann {was}\ndamage Orc 1\n{blow}")
    play(engine, "amend back=1 damage=9 force\n? Orc status=dead")
    play(engine, f"amend back=2 damage={meant} force")
    critical = " critical" * (die == 20 or was == 10)
    direct = play("d20", f"{cast}damage Ann {meant}\n{between}\ndamage Ann 4{critical}")
    ours, theirs = (each.fight.encounter.combatants[0].sheet for each in (engine, direct))
    assert ours == theirs


def test_an_order_that_was_reworded_lapses_once():
    duel = (
        "add Ann card=K\nadd Bo card=2\ncombat Ann Bo\nresolve\norder Knel\nset Bo order=Kneel\namend cards=2,K force"
    )
    assert [line.text for line in play("highcard", duel).fight.history.to_undo.log].count("Ann's order lapses") == 1
