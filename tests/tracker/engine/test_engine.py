import pytest
from msgspec.structs import replace

from tests.playing import play, refusal, who
from tracker.commands.roster import Add, Remove
from tracker.engine.engine import MemoryStore
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal

TYPED = "team Heroes players\nadd Ann team=Heroes hp=50\nadd Bob team=Heroes hp=50\nadd Rat hp=50\n"


def test_an_open_question_holds_the_state_and_refuses_other_commands():
    engine = play("qags", TYPED)
    before = engine.fight.encounter
    play(engine, "melee Ann Bob\nanswer 9\n? pending yes\n! add Cy\n! redo\n! restart\n! answer 21\n! answer nine")
    assert engine.fight.encounter is before
    play(engine, "answer 4\n? Bob hp=45\nundo\n? pending no\n? Bob hp=50")


def test_undo_takes_back_the_last_answer_and_then_the_command():
    engine = play("qags", TYPED + "melee Ann Bob\nanswer 9\nundo")
    assert engine.fight.pending.question.who == who(engine, "Ann")
    play(engine, "undo\n? pending no\n? Rat hp=50")


def test_the_apps_dice_stay_through_answers_undo_and_redo():
    engine = play("qags", TYPED + "area Rat Ann,Bob")
    rolled = engine.fight.pending.answers
    assert [answer.by_app for answer in rolled] == [True]
    assert play(engine, "answer 20\nundo").fight.pending.answers == rolled
    after = play(engine, "answer 20\nanswer 20").fight.encounter
    assert play(engine, "undo\nredo").fight.encounter == after


def test_a_typed_die_may_stand_after_one_left_to_the_app():
    engine = play("qags", TYPED + "melee Rat Ann rolls=?,7\n? pending no")
    assert "7" in engine.fight.history.to_undo.log[0].detail


def test_force_overrules_a_rule_and_says_so_but_not_nonsense():
    engine = play("highcard", "add Pot object\nadd Ann")
    assert isinstance(refusal(engine, "combat Pot Ann"), Forbidden)
    assert not isinstance(refusal(engine, "combat Pot Pot force"), Forbidden)
    step = play(engine, "combat Pot Ann force").fight.history.to_undo
    assert step.forced
    assert step.log[-1].text == "The GM's ruling"
    assert not play(engine, "add Bob force").fight.history.to_undo.forced


def test_restart_goes_back_to_before_the_first_exchange_since_the_last_restart():
    play(
        "highcard",
        """
        add Ann card=9
        add Bob card=3
        ! restart
        combat Ann Bob
        resolve
        order Leave
        restart
        ? Bob order=none
        ? table winner=none
        undo
        ? Bob order=Leave
        redo
        set Bob card=K
        combat Ann Bob
        restart
        ? Bob card=K
        """,
    )


class Broken(Command, frozen=True):
    verb = "broken"

    def run(self, scene):
        scene.update(scene.ids()[0], object=True)
        raise ZeroDivisionError


class Unsound(Command, frozen=True):
    verb = "unsound"

    def run(self, scene):
        scene.put(replace(scene[scene.ids()[0]], name=""))


class FullDisk(MemoryStore):
    def save(self, fight):
        raise OSError("No space left on device")


def test_a_fault_in_a_rule_or_a_save_leaves_the_fight_as_it_was():
    engine = play("highcard", "add Ann")
    before = engine.fight
    for command, error in ((Broken(), ZeroDivisionError), (Unsound(), Refusal), (Add("Bob", 0), Refusal)):
        with pytest.raises(error):
            engine.do(command)
    assert "no longer" in refusal(engine, Remove((99,))).message
    engine.store = FullDisk()
    with pytest.raises(OSError, match="No space"):
        engine.do("add Bob")
    assert engine.fight is before


@pytest.mark.parametrize(("rules", "exchange"), [("qags", "end-round"), ("sporebound", "reveal")])
def test_wounds_from_before_the_first_exchange_outlast_a_restart(rules, exchange):
    play(rules, f"add Ann hp=9\ndamage Ann 2\n{exchange}\ndamage Ann 3\nrestart\n? Ann hp=7")
    play(rules, "add Ann hp=9\ndamage Ann 2\nrestart\n? Ann hp=9")
