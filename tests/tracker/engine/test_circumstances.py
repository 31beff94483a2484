"""A flag or an answer that is amended gives what it would have given at first."""

import pytest
from msgspec.structs import replace

from tests import sporebound
from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Engine, Refusal, state_of
from tracker.commands.history import Amend
from tracker.engine.amendable import lasting_mend_to_offer
from tracker.engine.circumstances import amendable_arguments, flags_of, question_to_ask_again
from tracker.engine.earlier_cards import earlier_card
from tracker.games.d20.action_text import Action
from tracker.players.view import player_view
from tracker.reports.report import gm_report, players_report

D20 = """
add Orc hp=30 actions="Axe +5 1d12 slashing" multiattack=Axe
add Were hp=20 ac=14 resist=nonsilvered
"""


@pytest.mark.parametrize(
    ("rules", "cast", "played", "amendment", "meant"),
    [
        ("d20", D20, "attack Orc Were rolls=3", "was=advantage rolls=?,18,8", "attack Orc Were advantage rolls=3,18,8"),
        ("d20", D20, "attack Orc Were advantage rolls=3,18,8", "was_not=advantage", "attack Orc Were rolls=3"),
        ("d20", D20, "attack Orc Were rolls=18,8", "was=Silvered", "attack Orc Were silvered rolls=18,8"),
        ("d20", D20, "multiattack Orc Were rolls=18,8", "was=disadvantage rolls=?,?,2", "multiattack Orc Were rolls=2"),
        (
            "d20",
            D20,
            "attack Orc Were rolls=18 damage=50",
            "was=knock-out",
            "attack Orc Were rolls=18 damage=50 knock_out",
        ),
        ("d20", D20, "damage Were 8 type=slashing", "was=critical,half", "damage Were 8 type=slashing critical half"),
        ("qags", "add Ann", "damage Ann 4", "was=fire", "damage Ann 4 fire"),
    ],
)
def test_a_forgotten_flag(rules, cast, played, amendment, meant):
    engine, wanted = reloaded(play(rules, f"{cast}\n{played}")), state_of(play(rules, f"{cast}\n{meant}").fight)
    assert state_of(engine.fight)["combatants"] != wanted["combatants"]
    assert state_of(play(engine, f"amend {amendment}").fight)["combatants"] == wanted["combatants"]


def test_a_flag_that_does_not_fit_is_refused_by_name():
    engine = play("d20", f"{D20}attack Orc Were total=18 rolls=8")
    assert "advantage" not in flags_of(engine.fight)
    assert 'no flag "force". It has critical, ranged,' in refusal(engine, "amend was=force").message
    assert 'without "magical" already' in refusal(engine, "amend was_not=magical").message
    assert "nothing but dice and cards" in refusal(engine, "amend ask_again").message


@pytest.mark.parametrize(("first", "second"), [("yes", "no"), ("no", "yes")])
@pytest.mark.parametrize("later", ["", "damage Rot 1"])
def test_an_anchor_is_spent_or_kept_after_all(first, second, later):
    def fight(answer):
        cast = "add Ann team=A hp=3 anchors=2; add Bo team=A; add Rot team=B"
        return play(sporebound.play(cast), f"damage Ann 5\nanswer {answer}\n{later}")

    engine, back = reloaded(fight(first)), int(bool(later))
    assert "Anchor" in question_to_ask_again(engine.fight, back).prompt
    play(engine, f"amend ask_again back={back}\n? pending yes")
    engine = play(reloaded(engine), f"answer {second}\n? pending no")
    assert state_of(engine.fight)["combatants"] == state_of(fight(second).fight)["combatants"]
    assert (
        gm_report(engine.fight, "").costs
        == gm_report(fight(second).fight, "").costs
        != gm_report(fight(first).fight, "").costs
    )


DUELS = """
add Anna card=K
add Boris card=Q
add Cook card=3
add Maid card=4
combat Anna Cook now
order "Bake a pie" {}
combat Boris Cook now
order "Sweep up"
"""


@pytest.mark.parametrize("secret", ["", "secret"])
@pytest.mark.parametrize("amendment", ["target=Maid instead_of=Cook", "cards=2,?"])
def test_whoever_is_freed_of_an_order_has_their_earlier_one_back_as_secret_as_it_was(secret, amendment):
    engine = play("highcard", f'{DUELS.format(secret)}amend {amendment}\n? Cook order="Bake a pie"\nfinish')
    assert ("Bake a pie" in repr(player_view(engine.fight))) == (not secret)


def test_the_order_of_a_fight_that_is_struck_out_leaves_the_player_screen():
    engine = play("highcard", DUELS.format(""))
    assert "Sweep up" in repr(player_view(engine.fight))
    assert "Sweep up" not in repr(player_view(play(engine, "amend strike").fight))


def test_a_card_that_is_changed_is_offered_for_the_earlier_fights_that_had_it():
    duels = "combat Cook Boris now\nset Cook card=J\ncombat Anna Cook now\ncombat Maid Boris now\ncombat Cook Boris now"
    engine = play("highcard", f"{DUELS.format('')}{duels}\ncombat Maid Cook now")
    assert earlier_card(engine.fight) is None
    found = earlier_card(play(engine, "amend cards=?,A").fight)
    assert (found.face, found.mend.back, found.mend.cards) == ("J", 3, ("?", "A"))
    play(engine, "amend back=3 cards=?,A force")
    assert earlier_card(engine.fight).face == "3"
    cook = next(row for row in gm_report(engine.fight, "").tables[0].rows if row[0] == "Cook")
    assert cook[-4:-1] == ("3", "0", "3")


def test_a_report_says_why_its_columns_do_not_add_up():
    def remarks(report):
        return " ".join(report.remarks)

    engine = play("highcard", DUELS.format(""))
    assert "supporters" not in remarks(gm_report(engine.fight, ""))
    assert "supporters" in remarks(gm_report(play(engine, "combat Anna Cook backers=Maid now").fight, ""))
    engine = play("d20", f"{D20}team Heroes players\nadd Ann team=Heroes hp=30\nattack Orc Ann rolls=18,4")
    assert "without a dealer" not in remarks(players_report(engine.fight))
    assert "without a dealer" in remarks(players_report(play(engine, "damage Ann 4 by=Orc").fight))


def test_a_card_that_is_changed_on_the_sheet_is_offered_for_the_earlier_fights_too():
    engine = play("highcard", f"{DUELS.format('')}set Maid card=9")
    assert earlier_card(engine.fight) is None
    found = earlier_card(play(engine, "set Cook card=A").fight)
    engine.do(replace(found.mend, force=True))
    assert [row[-4:-1] for row in gm_report(engine.fight, "").tables[0].rows if row[0] == "Cook"] == [("2", "0", "0")]


@pytest.mark.parametrize("secret", ["", "secret"])
def test_an_order_that_lapses_is_outdated_in_the_log(secret):
    engine = play("highcard", f"{DUELS.format(secret)}amend back=1 cards=2 force")
    history = engine.fight.history
    outdated = [history.steps[history.done - 1 - back].log[at].text for back, at in history.to_undo.recipe.outdates]
    assert "Anna orders: “Bake a pie”" in outdated


def test_a_late_answer_is_taken_before_the_ruling_which_then_says_what_changes():
    engine = sporebound.play("add Ann team=A hp=3 anchors=2; add Bo team=A; add Rot team=B")
    play(engine, "damage Ann 5\nanswer yes\nreveal force\nend-round force")
    play(engine, f"amend ask_again back={len(list(engine.fight.history.results())) - 1}\n? pending yes")
    assert "If you overrule, Ann is incapacitated" in refusal(engine, "answer no").message
    heading = play(engine, "answer no force\n? Ann anchors=2").fight.history.to_undo.log[0]
    assert heading.text.startswith("Amended: Ann is at 0 HP") and heading.detail == "yes → no; in round 1"


@pytest.mark.parametrize("using", ["", "using=axe", "using=ax"])
@pytest.mark.parametrize("material", ["silvered", "magical"])
def test_a_blade_that_was_amended_can_stay_so(using, material):
    engine = play("d20", f"{D20}attack Orc Were {using} rolls=18,8\namend rolls=17\n? Were hp=16")
    assert lasting_mend_to_offer(engine.fight) is None
    engine.do(lasting_mend_to_offer(play(engine, f"amend was={material}\n? Were hp=12").fight).command)
    engine = play(reloaded(engine), "multiattack Orc Were rolls=18,8\n? Were hp=4\nattack Orc Were rolls=2")
    assert lasting_mend_to_offer(play(engine, f"amend was={material}").fight) is None


def test_a_material_belongs_to_an_attack_and_is_otherwise_part_of_a_name():
    assert Action.parse("Sword (silvered)").parts.name == "Sword (silvered)"
    assert Action.parse("Sword +5 1d8 slashing, Silvered") == "Sword (+5, 1d8 slashing, silvered)"
    for text in ("Breath (DC 12 dex, 2d6, magical)", "Sword (+5, 1d8, silvered, adamantine)"):
        with pytest.raises(Refusal, match=r"[Oo]nly"):
            Action.parse(text)


def test_a_card_that_is_corrected_twice_is_offered_wherever_it_still_differs():
    engine = play("highcard", f"{DUELS.format('')}set Cook card=5\nset Cook card=6")
    assert earlier_card(engine.fight).face == "3"
    engine.do(replace(earlier_card(engine.fight).mend, force=True))
    assert earlier_card(engine.fight) is None
    assert earlier_card(play(engine, "amend cards=?,9 force").fight).face == "6"
    engine.do(earlier_card(engine.fight).mend)
    assert earlier_card(play(engine, "? Cook card=9").fight) is None


def test_a_players_second_die_is_asked_for_by_itself():
    engine = play("d20", f"{D20}team none players\nattack Orc Were rolls=3\namend was=advantage")
    assert engine.fight.pending.question.prompt == "Orc's Axe against Were: d20 number 2, without the +5"


def test_a_deal_is_no_earlier_fight():
    engine = play("highcard", "add Ann\nadd Bo card=2\ndeal\ncombat Ann Bo now")
    other = "3" if next(iter(engine.fight.scene())).sheet.card != "3" else "4"
    assert earlier_card(play(engine, f"amend cards={other},?").fight) is None


def test_a_restart_names_those_whom_it_takes_out():
    engine = play("qags", "add Ann\nadd Bo\nmelee Ann Bo rolls=20,20\nadd Cy\nrestart")
    assert engine.fight.history.to_undo.log[0].detail == "without Cy, who joined later"


def test_a_restart_names_the_corrections_that_it_takes_back():
    engine = play("qags", "add Ann\nadd Borrin\ndamage Ann 1\nset Borrin name=Borin notes=Owes\ntitle Cellar\nrestart")
    told = "Borin is Borrin again; with the earlier notes of Borrin; with the earlier title"
    assert engine.fight.history.to_undo.log[0].detail == told


@pytest.mark.parametrize(
    ("verb", "modifier"),
    [("melee", "mod=-3"), ("melee", "target-mod=4"), ("shoot", "mod=-3"), ("shoot", "target-mod=4")],
)
def test_a_forgotten_modifier_comes_out_as_if_it_had_been_given(verb, modifier):
    cast, exchange = "add Ann hp=30\nadd Bob hp=30\n", f"{verb} Ann Bob rolls=10,14"
    engine = play("qags", cast + exchange)
    without = engine.fight.encounter
    play(engine, f"amend {modifier}")
    assert without != engine.fight.encounter == play("qags", f"{cast}{exchange} {modifier}").fight.encounter
    assert play(engine, f"amend {modifier.partition('=')[0]}=0").fight.encounter == without


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (("damage Ann 1", "amend mod=2"), "That result has no mod= to change."),
        (("shoot Ann Bob rolls=3,4", "amend target-weapon=2"), "That result has no target-weapon= to change."),
        (("melee Ann Bob rolls=3,4", "amend word=body"), "Ann's Word is Body 11 already."),
        (("melee Ann Bob rolls=3,4", "amend target-word=Ninja"), 'no Word or Skill "Ninja"'),
        (("melee Ann Bob rolls=3,4", "amend weapon=brodsword"), "did you mean broadsword"),
        (("melee Ann Bob rolls=3,4 mod=-2", "amend mod=-2"), "Ann's modifier is −2 already."),
        (("melee Ann Bob rolls=3,4", "amend mod=99999999"), "Modifier"),
    ],
)
def test_an_argument_that_cannot_be_amended_is_refused(lines, words):
    engine = play("qags", f"add Ann\nadd Bob\n{lines[0]}")
    with pytest.raises(Refusal, match=words):
        engine.do(lines[1])


ARMED = "add Ann hp=30 words=Ninja:15 ranged-weapon=9mm\nadd Bob hp=30 brain=16 melee-weapon=broadsword\nadd Cy hp=30\n"


@pytest.mark.parametrize(
    ("result", "argument", "told"),
    [
        ("melee Ann Bob rolls=14,3", "word=ninja", "Ann's Word: Body 11 → Ninja 15"),
        ("melee Ann Bob rolls=4,13 target-mod=-1", "target-word=Brain", "Bob's Word: Body 11 → Brain 16"),
        ("melee Ann Bob rolls=9,3", 'weapon="Cutlass +3"', "Ann's weapon: No weapon → Cutlass +3"),
        ("melee Ann Bob rolls=3,9", "target-weapon=unarmed", "Bob's weapon: Broadsword +4 → No weapon"),
        ("area Ann Bob,Cy rolls=9,3,4", "weapon=4", "Ann's weapon: 9mm +2 → Weapon +4"),
        ("area Ann Bob,Cy rolls=9,10,4", "target-mod=-3", "Target's modifier: 0 → −3"),
        ("cfu Bob rolls=12,14", "word=Brain", "Bob's Word: Body 11 → Brain 16"),
        ("close Ann Bob needs=2 rolls=14", "word=15", "Ann's Word: Body 11 → 15"),
    ],
)
def test_another_word_or_weapon_comes_out_as_if_it_had_been_given(result, argument, told):
    engine = play("qags", ARMED + result)
    without = engine.fight.encounter
    play(engine, f"amend {argument}")
    assert without != engine.fight.encounter == play("qags", f"{ARMED}{result} {argument}").fight.encounter
    assert engine.fight.history.to_undo.log[0].detail.split("; ")[0] == told


def test_every_argument_that_is_offered_can_be_chosen_under_later_results():
    fight = play("qags", f"{ARMED}melee Ann Bob rolls=9,3\nshoot Cy Bob rolls=8,2").fight
    offered = amendable_arguments(fight, back=1)
    assert len(offered) == 6
    for field, argument in offered.items():
        for words in argument.choices.keys() - {argument.now}:
            engine = Engine(fight)
            engine.do(Amend(back=1, **{field: argument.choices[words]}))
            assert engine.fight.history.to_undo.log[0].detail.split("; ")[0].endswith(f"{argument.now} → {words}")


def test_none_is_no_weapon():
    engine = play("qags", f"{ARMED}melee Ann Bob rolls=3,9\namend target-weapon=none")
    assert "Broadsword +4 → No weapon" in engine.fight.history.to_undo.log[0].detail


def test_a_weapon_that_a_later_exchange_has_dropped_is_offered_for_the_sheet():
    first = f"{ARMED}melee Ann Cy rolls=4,6\n"
    assert lasting_mend_to_offer(play("qags", f"{first}amend target-weapon=2").fight) is None
    engine = play("qags", f"{first}end-round force\nmelee Ann Cy rolls=3,5\namend back=2 target-weapon=2 force")
    mend = lasting_mend_to_offer(engine.fight)
    assert mend.message == "Cy has Weapon +2 for that exchange alone."
    engine.do(mend.command)
    assert [each.sheet.melee_weapon.bonus for each in engine.fight.scene()] == [0, 4, 2]


def test_a_rest_names_the_conditions_that_it_ends():
    engine = play("qags", "add Ann\ncondition Ann Poisoned rounds=2\ndamage Ann 2\nrest Ann")
    assert engine.fight.history.to_undo.log[0].detail == "9 → 11; no longer Poisoned"
