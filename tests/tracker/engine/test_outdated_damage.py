from random import Random

import pytest
from msgspec.structs import replace

from tests.playing import play
from tests.tracker.engine.test_amending import reloaded
from tracker.commands.history import Amend
from tracker.engine.accepting import as_accepted
from tracker.engine.outdated_damage import damage_mend_to_offer
from tracker.reports.report import gm_report
from tracker.reports.state_json import state_of
from tracker.text.refusal import Forbidden, Refusal

BLOW = "add Ann body=15\nadd Ogre hp=30\nadd Cy\nmelee Ann Ogre rolls=9,20\n"
SHOT = "add Ann body=12 ranged_weapon=2\nadd Ogre hp=30\nshoot Ann Ogre rolls=11,20\n"
CLAW = 'add Ann actions="Flame (+5, 1d8 fire)"\nadd Ogre hp=30 ac=10\ninitiative\nattack Ann Ogre rolls=10,8 force\n'
MISS = "add Ann\nadd Ogre hp=30 ac=10\ninitiative\nattack Ann Ogre total=9 damage=6 force\n"


@pytest.mark.parametrize(
    ("rules", "lines", "told", "hp"),
    [
        (
            "qags",
            f"{BLOW}set Ogre armor=2",
            "Had Ogre's Armor been 2, the last result would deal 7 to Ogre instead of 9.",
            23,
        ),
        ("qags", f"{BLOW}set Ogre armor=2\nset Ogre armor=3", "6 to Ogre instead of 9", 24),
        ("qags", f"{BLOW}amend damage=5\namend rolls=14", "By the new dice, the last result would deal 14 to Ogre", 16),
        ("qags", f"{BLOW}set Ogre armor=2\namend damage=7\namend rolls=14", "12 to Ogre instead of 7", 18),
        ("qags", f"{BLOW}set Ogre armor=2\namend rolls=14", "12 to Ogre instead of 14", 18),
        ("qags", f"{SHOT}set Ogre cover=3", "10 to Ogre instead of 13", 20),
        ("d20", f"{CLAW}set Ogre resist=fire", "4 to Ogre instead of 8", 26),
        ("d20", f"{MISS}set Ogre ac=8", "6 to Ogre instead of 0", 24),
        ("d20", f"{MISS}set Ogre ac=17\namend called=14", "would miss Ogre.", 30),
        ("d20", f"{CLAW}set Ogre ac=16", "would miss Ogre.", 30),
        ("d20", f"{CLAW}set Ogre immune=fire", "0 to Ogre instead of 8", 30),
        ("qags", f"{BLOW}set Ogre armor=12", "0 to Ogre instead of 9", 30),
    ],
)
def test_the_damage_is_offered_as_it_would_now_be(rules, lines, told, hp):
    engine = play(rules, lines)
    mend = damage_mend_to_offer(engine.fight)
    assert told in mend.message
    engine.do(mend.command)
    assert damage_mend_to_offer(play(engine, f"? Ogre hp={hp}").fight) is None


@pytest.mark.parametrize(
    "since",
    [
        "",
        "set Cy armor=2",
        "set Ann melee_weapon=4",
        "set Ogre hp=25",
        "set Ogre body=20",
        "amend damage=5",
        "amend rolls=14",
        "amend damage=7\nset Ogre armor=2",
        "set Ogre armor=2\ncondition Cy Bored",
        "end-round\nset Ogre cover=2",
        "finish\nset Ogre armor=2",
        "end-round\nrestart\nset Ogre armor=2",
    ],
)
def test_nothing_else_brings_the_offer(since):
    assert damage_mend_to_offer(play("qags", BLOW + since).fight) is None


def take_the_offer(engine):
    engine.do(damage_mend_to_offer(engine.fight).command)
    return reloaded(engine)


def test_forgotten_armor_enters_the_working_and_counts_against_a_mended_die():
    engine = take_the_offer(play("qags", f"{BLOW}set Ogre armor=2"))
    amended, blow = engine.fight.history.to_undo.log
    assert "Ogre's Armor counts as 2" in amended.detail
    assert blow == play("qags", BLOW.replace("hp=30", "hp=30 armor=2")).fight.history.to_undo.log[0]
    assert damage_mend_to_offer(play(engine, "amend rolls=14\n? Ogre hp=18 armor=2").fight) is None
    play(take_the_offer(play(engine, "set Ogre armor=0")), "? Ogre hp=16 armor=0")


def test_every_blow_of_the_round_on_them_is_offered_in_turn():
    more = "melee Cy Ogre rolls=5,20 force\nmelee Ann Cy rolls=3,20 force\nset Ogre armor=2\n? Ogre hp=16"
    engine = play("qags", f"{BLOW}end-round\nmelee Ann Ogre rolls=9,20\nheal Ogre 9")
    engine = play(engine, more)
    assert 'been 2, "Cy ' in damage_mend_to_offer(engine.fight).message
    assert damage_mend_to_offer(engine.fight).message.endswith(" 2 earlier blows to go.")
    engine = play(take_the_offer(engine), "? Ogre hp=18")
    engine = play(take_the_offer(engine), "? Ogre hp=20 armor=2")
    mend = damage_mend_to_offer(engine.fight)
    assert mend.message.endswith("of round 1 would deal 7 to Ogre instead of 9.")
    with pytest.raises(Forbidden, match="Round 1 has ended"):
        engine.do(mend.command)
    engine.do(replace(mend.command, force=True))
    assert damage_mend_to_offer(play(engine, "? Ogre hp=22").fight) is None


@pytest.mark.parametrize(
    ("rules", "lines", "hp"),
    [
        ("qags", f"{BLOW}end-round\nset Ogre armor=2", 23),
        ("qags", f"{BLOW}end-round\n{BLOW.splitlines()[-1]}\nend-round\nend-round\nset Ogre armor=2", 16),
        ("d20", f"{CLAW}next\nnext\nset Ogre resist=fire", 26),
    ],
)
def test_a_lasting_guard_is_offered_for_rounds_that_have_ended(rules, lines, hp):
    engine = play(rules, lines)
    while mend := damage_mend_to_offer(engine.fight):
        assert " of round " in mend.message
        engine.do(replace(mend.command, force=True))
    play(engine, f"? Ogre hp={hp}")


@pytest.mark.parametrize(("had", "has"), [(0, 2), (0, 9), (9, 0)])
def test_defense_is_not_counted_afterwards_since_the_blow_would_have_used_it_up(had, has):
    lines = f"add Ann\nadd Bo defense={had}\ncard Ann 5\ncard Bo 9\nreveal\nattack Ann Bo\nset Bo defense={has}"
    assert damage_mend_to_offer(play("sporebound", f"{lines}\n! amend as_now=Bo").fight) is None


@pytest.mark.parametrize(
    "blows", ["area Ann Bo,Cy rolls=9,20,20", "melee Ann Bo rolls=9,20\nmelee Ann Cy rolls=9,20 force"]
)
def test_sheets_can_all_be_corrected_before_any_offer_is_taken(blows):
    cast, armor = "add Ann body=15\nadd Bo hp=30\nadd Cy hp=30\n", "set Bo armor=2\nset Cy armor=3\n"
    engine = play("qags", f"{cast}{blows}\n{armor}")
    while damage_mend_to_offer(engine.fight):
        engine = take_the_offer(engine)
    assert state_of(engine.fight)["combatants"] == state_of(play("qags", cast + armor + blows).fight)["combatants"]


@pytest.mark.parametrize(
    "since", ["", "set Ogre hp=25", "set Ogre notes=Big brain=3", "set Ogre armor=2\namend as_now=Ogre"]
)
def test_a_sheet_without_a_correction_that_matters_is_refused(since):
    play("qags", f"{BLOW}{since}\n! amend as_now=Ogre")


@pytest.mark.parametrize("seed", range(25))
def test_taking_every_offer_gives_the_fight_in_which_the_armor_was_never_forgotten(seed):
    random = Random(seed)
    cast = "add Ann body=15 hp=90\nadd Bo body=13 hp=90\nadd Ogre body=12 hp=90 armor=3\n"
    pairs = (" ".join(random.sample(("Ann", "Bo", "Ogre"), 2)) for _ in range(6))
    blows = "".join(f"melee {pair} rolls={random.randint(4, 19)},{random.randint(4, 19)} force\n" for pair in pairs)
    armor = f"set Ogre armor={random.choice((0, 1, 5, 20))}\n"
    engine = play("qags", cast + blows + armor)
    while damage_mend_to_offer(engine.fight):
        engine = take_the_offer(engine)
    assert state_of(engine.fight)["combatants"] == state_of(play("qags", cast + armor + blows).fight)["combatants"]


def with_all_offers(engine):
    while mend := damage_mend_to_offer(engine.fight):
        engine.do(replace(mend.command, force=True))
    return engine


def test_a_shield_that_was_picked_up_does_not_count_for_the_blows_before_it():
    again = "melee Ann Ogre rolls=9,20"
    engine = play("qags", f"{BLOW}end-round\nset Ogre armor=3\n{again}\nend-round\n? Ogre hp=15\nset Ogre armor=4")
    play(with_all_offers(engine), "? Ogre hp=17 armor=4")


def test_armor_that_is_remembered_twice_counts_whole():
    engine = with_all_offers(play("qags", f"{BLOW}set Ogre armor=1"))
    play(with_all_offers(play(engine, "end-round\nset Ogre armor=3")), "? Ogre hp=24")


@pytest.mark.parametrize("real", ["set Ogre ac=16", "set Ogre ac=16\nnext", "set Ogre resist=cold\nnext"])
def test_a_remembered_resistance_does_not_bring_a_real_change_along(real):
    cold = "cold," * ("cold" in real)
    engine = with_all_offers(play("d20", f"{CLAW}next\nnext\n{real}\nset Ogre resist={cold}fire"))
    play(engine, "? Ogre hp=26")
    assert [each.value for each in engine.fight.history.to_undo.recipe.hindsight] == [["fire"]]


@pytest.mark.parametrize("line", ["only=armor", "as-now=Ogre only=armr", "as-now=Ogre only=cover"])
def test_only_needs_a_sheet_and_a_field_that_was_corrected(line):
    play("qags", f"{BLOW}set Ogre armor=2\n! amend {line}\namend as-now=Ogre only=Armor\n? Ogre hp=23")


def test_a_mistyped_change_that_is_mended_reaches_no_further_back_than_itself():
    blow = BLOW.replace("hp=30", "hp=30 armor=2")
    engine = play("qags", f"{blow}end-round\nset Ogre armor=33\nmelee Ann Ogre rolls=9,20\nset Ogre armor=3")
    play(with_all_offers(engine), "? Ogre hp=17")


def test_a_second_correction_starts_at_the_latest_blow_again():
    engine = with_all_offers(play("qags", f"{BLOW}end-round\nmelee Ann Ogre rolls=7,20\nend-round\nset Ogre armor=1"))
    mend = damage_mend_to_offer(play(engine, "set Ogre armor=2").fight)
    assert '"Ann beats Ogre for 6" of round 2' in mend.message


def test_the_gms_report_says_that_a_blow_counts_a_later_correction():
    story = gm_report(with_all_offers(play("qags", f"{BLOW}set Ogre armor=2")).fight, "").story
    assert story[0].lines[0] == ("Amended: Ann fights Ogre", "Ogre's Armor counts as 2; damage to Ogre: 9 → 7")


@pytest.mark.parametrize("seed", range(15))
def test_armor_that_is_remembered_last_adds_to_what_was_really_worn_in_each_round(seed):
    random = Random(seed)
    rounds = [(random.randint(0, 3), random.randint(9, 15)) for _ in range(4)]
    forgotten = random.randint(1, 3)

    def fought(more):
        blows = (f"set Ogre armor={worn + more}\nmelee Ann Ogre rolls={die},20\nend-round\n" for worn, die in rounds)
        return "add Ann body=15\nadd Ogre hp=90\n" + "".join(blows)

    engine = with_all_offers(play("qags", f"{fought(0)}set Ogre armor={rounds[-1][0] + forgotten}"))
    assert state_of(engine.fight)["combatants"] == state_of(play("qags", fought(forgotten)).fight)["combatants"]


@pytest.mark.parametrize("nonsense", [{"field": "armour-class"}, {"value": "thick"}])
def test_a_correction_that_was_spoilt_in_the_file_brings_no_error(nonsense):
    fight = play(take_the_offer(play("qags", f"{BLOW}set Ogre armor=2")), "set Ogre armor=3").fight
    *steps, amendment, edit = fight.history.steps
    recipe = replace(amendment.recipe, hindsight=(replace(amendment.recipe.hindsight[0], **nonsense),))
    history = replace(fight.history, steps=(*steps, replace(amendment, recipe=recipe), edit))
    mend = damage_mend_to_offer(replace(fight, history=history))
    assert (mend and mend.words) == ("Make it 6" if "field" in nonsense else None)


@pytest.mark.parametrize(
    ("since", "is_ruled"),
    [
        ("end-round", True),
        ("", False),
        ("end-round\nfinish", False),
        ("end-round\ndamage Ogre 22", False),
    ],
)
def test_accepting_an_offer_is_the_ruling_unless_a_later_step_would_differ(since, is_ruled):
    fight = play("qags", f"{BLOW}remove Cy\n{since}\nset Ogre armor=2").fight
    assert as_accepted(fight, Amend(as_now=(2,), back=int("damage" in since))).force == is_ruled


def test_a_second_ruling_names_the_round_of_the_result_and_not_that_of_the_first_ruling():
    engine = play("qags", f"{BLOW}end-round\namend back=1 rolls=8 force\nend-round")
    with pytest.raises(Forbidden, match="Round 1 has ended"):
        engine.do("amend back=1 rolls=7")


def test_amending_the_end_of_a_round_points_to_the_result_before_it():
    with pytest.raises(Refusal, match="Pick the one before it in the log, or add back=1"):
        play("qags", f"{BLOW}end-round\namend rolls=8")
