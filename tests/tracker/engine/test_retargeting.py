import pytest

from tests.playing import play, refusal, who
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden, Refusal, view_for_players
from tracker.engine.retargeting import other_targets
from tracker.reports.report import gm_report
from tracker.scene.name_lookup import find_all

QAGS = """team Heroes players
add Ann team=Heroes melee=15 ranged=15 hp=20
add Bo team=Heroes hp=20
add Thug team=Foes hp=20 words=Brawler:14
add Ogre team=Foes hp=30 armor=2 body=5
add Imp team=Foes hp=9
"""
D20 = """add Ann team=A initiative=3
add Ghoul team=B initiative=2 hp=20 ac=12
add Bones team=B initiative=1 hp=20 ac=15 vulnerable=bludgeoning
initiative
"""
SPORES = "add Ann team=A\nadd Rot team=B\nadd Mold team=B\ncard Ann 4\ncard Rot 9\ncard Mold K\nreveal\n"
CARDS = "add Ann card=9\nadd Bo card=K\nadd Cy card=2\n"


def story(engine):
    return gm_report(engine.fight, "").story


@pytest.mark.parametrize(
    ("rules", "script", "wrong", "right"),
    [
        ("qags", QAGS + "melee Ann {} rolls=12,7", "Thug", "Ogre"),
        ("qags", QAGS + "melee {} Ann rolls=7,12", "Thug", "Ogre"),
        ("qags", QAGS + "melee Ann {} rolls=12,20", "Imp", "Thug"),
        ("qags", QAGS + "melee Ann {} rolls=12,20", "Thug", "Imp"),
        ("qags", QAGS + "shoot Ann {} rolls=12,7", "Thug", "Ogre"),
        ("qags", QAGS + "shoot {} Ann rolls=9,20", "Thug", "Imp"),
        ("qags", QAGS + "damage {} 4", "Thug", "Ann"),
        ("qags", QAGS + "damage Ann,Bo 9\nheal {} 4", "Ann", "Bo"),
        ("d20", D20 + 'attack Ann {} total=16 damage="5 bludgeoning"', "Ghoul", "Bones"),
        ("d20", D20 + "attack Ann {} total=13 damage=5", "Bones", "Ghoul"),
        ("sporebound", SPORES + "attack Ann {}", "Rot", "Mold"),
        ("highcard", CARDS + "combat Ann {} now", "Bo", "Cy"),
    ],
)
def test_another_target_ends_as_if_that_one_had_been_chosen(rules, script, wrong, right):
    engine, direct = play(rules, script.format(wrong)), play(rules, script.format(right))
    before = engine.fight.encounter
    name = engine.fight.scene().name
    assert (wrong, right) in {
        (name(each.wrong), name(who)) for each in other_targets(engine.fight) for who in each.others
    }
    engine = play(reloaded(engine), f"amend target={right} instead_of={wrong}")
    assert engine.fight.encounter == direct.fight.encounter
    assert story(engine) == story(direct)
    assert view_for_players(engine.fight) == view_for_players(direct.fight)
    assert engine.fight.history.to_undo.log[0].detail.startswith(f"{right} instead of {wrong}")
    assert play(reloaded(engine), f"amend target={wrong} instead_of={right}").fight.encounter == before


@pytest.mark.parametrize("later", ["melee Bo Imp rolls=3,20", "melee Bo Imp rolls=3,20\nend-round", "damage Ogre 3"])
def test_later_results_are_kept(later):
    script = f"{QAGS}melee Ann {{}} rolls=12,7\n{later}"
    engine, direct = play("qags", script.format("Thug")), play("qags", script.format("Ogre"))
    play(engine, f"amend back={later.count(chr(10)) + 1} target=Ogre force")
    sheets = [[(c.sheet.hp, c.sheet.acted, c.sheet.melees) for c in e.fight.scene()] for e in (engine, direct)]
    assert sheets[0] == sheets[1]


def test_each_target_of_an_area_keeps_its_own_die():
    script = QAGS + "area Ann Thug,{0} focus={0} rolls=12,4,3"
    engine = play("qags", script.format("Imp") + "\namend target=Ogre instead_of=Imp")
    assert engine.fight.encounter == play("qags", script.format("Ogre")).fight.encounter


def test_the_new_one_does_not_fight_with_the_others_word():
    engine = play("qags", QAGS + "melee Ann Thug target_word=Brawler target_weapon=5 rolls=3,4\namend target=Ogre")
    play(engine, "? Ann hp=19")


def test_a_player_is_asked_for_a_die_of_their_own():
    engine = play("qags", QAGS + "melee Thug Ann rolls=9,20\namend target=Bo")
    assert engine.fight.pending.question.who == find_all(engine.fight.scene(), "Bo")[0]
    play(reloaded(engine), "answer 4\n? Ann hp=20\n? Bo hp=15")


def test_players_are_not_asked_about_a_result_that_a_hidden_one_joins():
    engine = play("qags", QAGS + "set Ann hp=1\nset Ann important\nset Imp hidden melee=19\nmelee Ann Thug rolls=12,18")
    play(engine, "amend target=Imp")
    assert engine.fight.pending and not view_for_players(engine.fight).question


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("amend target=Ann instead_of=Thug", "Ann is in that result already"),
        ("amend target=Late instead_of=Thug", "Late joined only after"),
        ("amend target=Ogre instead_of=Imp", "with instead_of=: Ann and Thug"),
        ("amend instead_of=Thug", "with target="),
        ("amend called=3", "Called out for that result: nothing"),
    ],
)
def test_what_does_not_fit_is_named(line, words):
    assert words in refusal(play("qags", QAGS + "melee Ann Thug rolls=12,7\nadd Late"), line).message


def test_a_rule_against_the_new_target_can_be_overruled():
    engine = play("qags", QAGS + "melee Ann Ogre rolls=20,20\nmelee Ann Thug rolls=9,20")
    assert isinstance(refused := refusal(engine, "amend target=Ogre"), Forbidden) and "already" in refused.message
    play(engine, "amend target=Ogre force\n? Thug hp=20\n? Ogre hp=23")


@pytest.mark.parametrize(
    ("script", "was", "meant", "called"),
    [
        ("attack Ann Ghoul total={} damage=6", 8, 18, "18"),
        ("attack Ann Ghoul total={} damage=6", 18, 8, "8"),
        ('attack Ann Bones total=17 damage="{} bludgeoning"', 5, 6, "?,6"),
        ("damage Bones {} type=bludgeoning", 5, 6, "6"),
        ("area Ann Ghoul,Bones damage=9 save=dex dc={} rolls=12,14", 15, 13, "13"),
        ("damage Ann 9\nheal Ann {}", 7, 1, "1"),
    ],
)
def test_a_called_number_ends_as_if_it_had_been_typed(script, was, meant, called):
    engine, direct = play("d20", D20 + script.format(was)), play("d20", D20 + script.format(meant))
    assert engine.fight.encounter != direct.fight.encounter
    engine = play(reloaded(engine), f"amend called={called}")
    assert engine.fight.encounter == direct.fight.encounter and story(engine) == story(direct)


def test_each_attacker_of_a_shared_step_can_change_target():
    script = SPORES.replace("reveal", "add Bo team=A\ncard Bo 4\nreveal") + "attack Ann {}\nattack Bo {}"
    engine = play("sporebound", script.format("Rot", "Rot"))
    name = engine.fight.scene().name
    assert [(name(each.by), name(each.wrong)) for each in other_targets(engine.fight)] == [
        ("Ann", "Rot"),
        ("Bo", "Rot"),
    ]
    for line, targets in (
        ("Mold by=Ann", ("Mold", "Rot")),
        ("Mold by=Bo", ("Mold", "Mold")),
        ("Rot by=Ann", ("Rot", "Mold")),
    ):
        engine = play(reloaded(engine), f"amend target={line}")
        assert engine.fight.encounter == play("sporebound", script.format(*targets)).fight.encounter
    assert "Rot has no such target" in refusal(engine, "amend target=Ann by=Rot").message


HELPING = 'add Ann hp=5 max_hp=20 germs="Balm (Hearts, heal)"\nadd Bo hp=5 max_hp=20\nadd Cy\ncard Ann 4H\ncard Bo 9\n'


@pytest.mark.parametrize("turn", ["card Cy K\nreveal\n{}", "card Cy 4\nreveal\n{}\npass Cy"])
@pytest.mark.parametrize("action", ["defend Ann", "germ Ann Balm"])
@pytest.mark.parametrize(("wrong", "right"), [("", "Bo"), ("Ann", "Bo"), ("Bo", "Ann")])
def test_help_can_go_to_or_from_the_one_who_gives_it(turn, action, wrong, right):
    slip, meant = (play("sporebound", HELPING + turn.format(f"{action} {each}")) for each in (wrong, right))
    assert who(slip, right) in other_targets(slip.fight)[0].others
    assert play(slip, f"amend target={right}").fight.encounter == meant.fight.encounter


@pytest.mark.parametrize("turn", ["card Cy K\nreveal\n{}", "card Cy 4\nreveal\n{}\npass Cy"])
def test_an_attack_cannot_go_to_the_one_who_makes_it(turn):
    engine = play("sporebound", HELPING + turn.format("attack Ann Cy"))
    assert other_targets(engine.fight)[0].others == [who(engine, "Bo")]
    with pytest.raises(Refusal, match=r"own target|in that result already"):
        engine.do("amend target=Ann")


def test_a_target_who_acts_in_the_same_step_keeps_an_amended_card():
    engine = play("sporebound", f"{HELPING}card Cy 4\nreveal\ndefend Cy\nattack Ann Cy\namend cards=?,3")
    play(engine, "amend target=Bo by=Ann\n? Cy defense=3")


def test_a_caster_who_was_picked_as_a_target_by_mistake_stays_the_caster():
    cast = "add Ann hp=20\nadd Bo hp=20\ninitiative\n"
    engine = play(
        "d20", f"{cast}area Ann Ann damage=1d6 save=dex dc=30 rolls=6,2 force\namend target=Bo\n? Ann hp=20\n? Bo hp=14"
    )
    assert engine.fight.history.to_undo.recipe.arguments["who"] == who(engine, "Ann")
