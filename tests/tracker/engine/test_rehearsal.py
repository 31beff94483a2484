import pytest

from tests.playing import play
from tracker.commands.enlist import Enlist, Recruit
from tracker.text.refusal import Refusal

TWO = Enlist((Recruit({"name": "Ann"}), Recruit({"name": "Bob"})), "Two join")


@pytest.mark.parametrize(("between", "names"), [("help", ["Ann", "Bob"]), ("add Ann", ["Ann", "Ann 2", "Bob"])])
def test_a_rehearsal_changes_nothing_and_loses_no_step_made_since(between, names):
    engine = play("qags", "")
    rehearsal = engine.rehearse(TWO)
    assert engine.fight.encounter.combatants == ()
    engine.do(between)
    engine.do_rehearsed(rehearsal)
    assert [each.name for each in engine.fight.scene()] == names
    assert engine.fight.history.to_undo.title == "Two join"


def test_it_is_refused_if_a_question_has_been_opened_since():
    engine = play("qags", "team A players dice=typed\nadd Cy team=A\nadd Di")
    rehearsal = engine.rehearse(TWO)
    engine.do("melee Cy Di")
    with pytest.raises(Refusal, match="Answer or undo first"):
        engine.do_rehearsed(rehearsal)
