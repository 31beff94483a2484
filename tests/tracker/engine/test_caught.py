import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker.engine.caught import spreads

CAST = "add Ann hp=20\nadd Bo hp=20\nadd Cy hp=20\nadd Dee hp=20\n"
GERM = 'set Ann germs="Spines (Hearts, attack)"\ncard Ann 5H\nreveal\ngerm Ann Spines {}'
BLASTS = {
    "qags": "area Ann {} focus={focus} rolls=9,{dice}",
    "d20": "initiative rolls=20,1,1,1\narea Ann {} damage=1d10 save=dex dc=12 half rolls=8,{dice}",
    "sporebound": GERM,
}
DICE = {"Bo": "20", "Cy": "3", "Dee": "15"}


def blast(rules, *names):
    line = BLASTS[rules].format(",".join(names), dice=",".join(map(DICE.get, names)), focus="Bo")
    return play(rules, CAST + (line if "Bo" in names else line.replace(" focus=Bo", "")))


@pytest.mark.parametrize("rules", BLASTS)
@pytest.mark.parametrize(("left_out", "rest"), [("Bo", ("Cy", "Dee")), ("Cy,Dee", ("Bo",))])
def test_a_target_is_left_out_as_if_never_chosen(rules, left_out, rest):
    engine = play(reloaded(blast(rules, "Bo", "Cy", "Dee")), f"amend without={left_out}")
    assert engine.fight.encounter == blast(rules, *rest).fight.encounter


@pytest.mark.parametrize(("rules", "dice"), [("qags", "?,?,?,15"), ("d20", "?,?,?,15"), ("sporebound", "")])
def test_a_target_is_added_and_the_others_keep_their_dice(rules, dice):
    engine = blast(rules, "Bo", "Cy")
    assert spreads(engine.fight) == [(None, [2, 3], [1, 4])]
    play(engine, "amend also=Dee" + f" rolls={dice}" * bool(dice))
    assert engine.fight.encounter == blast(rules, "Bo", "Cy", "Dee").fight.encounter


def test_a_target_that_is_left_out_and_added_again_has_its_old_die():
    engine = play(blast("d20", "Bo", "Cy"), "amend without=Cy\namend also=Cy")
    assert [each.value for each in engine.fight.history.to_undo.recipe.dice] == [8, 20, 3]


@pytest.mark.parametrize(
    ("since", "line", "told"),
    [
        ("", "amend also=Bo", "among its targets already"),
        ("", "amend without=Dee", "not among its targets"),
        ("", "amend without=Bo,Cy", "no target"),
        ("add Eve", "amend also=Eve", "joined only after"),
        ("melee Bo Dee rolls=5,20", "amend also=Cy", "such as a blast"),
    ],
)
def test_nonsense_is_refused(since, line, told):
    assert told in refusal(play(blast("qags", "Bo", "Cy"), since), line).message


def tied(first, second="Dee"):
    germs = 'set Ann,Bo germs="Spines (Hearts, attack)"\ncard Ann 5H\ncard Bo 5H\nreveal\n'
    return play("sporebound", f"{CAST}{germs}germ Ann Spines {first}\ngerm Bo Spines {second}")


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("also=Bo by=Ann", "Cy,Dee,Bo", "Dee"),
        ("without=Dee by=Ann", "Cy", "Dee"),
        ("also=Cy by=Bo", "Cy,Dee", "Dee,Cy"),
        ("target=Bo instead_of=Cy by=Ann", "Bo,Dee", "Dee"),
        ("without=Dee by=Ann\namend target=Bo by=Ann", "Bo", "Dee"),
    ],
)
def test_each_germ_of_a_shared_step_has_its_own_targets(line, first, second):
    engine = play(reloaded(tied("Cy,Dee")), f"amend {line}")
    assert engine.fight.encounter == tied(first, second).fight.encounter


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("also=Bo", "with by=: Ann and Bo"),
        ("target=Bo by=Ann", "instead_of=: Cy and Dee"),
        ("target=Dee instead_of=Cy", "already"),
    ],
)
def test_a_shared_step_asks_which_is_meant(line, told):
    engine = tied("Cy,Dee")
    assert [each.by for each in spreads(engine.fight)] == [1, 2]
    assert told in refusal(engine, f"amend {line}").message


def test_a_second_amendment_repeats_what_the_first_made_of_a_later_step():
    engine = play("qags", f"{CAST}area Ann Bo,Cy weapon=0+fire rolls=9,20,20\nend-round")
    play(engine, "amend back=1 also=Dee rolls=?,?,?,20 force\namend without=Cy force\namend without=Bo force")
    assert "Dee burns" in "".join(map(str, engine.fight.history.to_undo.log))
