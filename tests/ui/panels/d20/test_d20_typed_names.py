"""A target's name, typed with a total or in place of a click."""

import pytest

from tests.playing import play, who
from tracker.games.d20.called_target import named_target
from tracker.text.refusal import Refusal

CAST = """team Us players dice=app
add Gwen team=Us hp=30 initiative=5
add Orla team=Us hp=30 initiative=4
add Tom team=Us hp=30 initiative=3
add Goblin count=3 team=Foes hp=20 ac=12 initiative=9 actions="Scimitar: +40, 3 slashing"
add Ogre team=Foes hp=50 ac=11 initiative=2 alias=Brute
add "Fire Giant" team=Foes hp=90 initiative=1
add "Ice Mephit" team=Foes hp=9 initiative=1
initiative"""


@pytest.mark.parametrize(
    ("typed", "name", "rest"),
    [
        ("18 9 ogre", "Ogre", "18 9"),
        ("9 fire to Ogre", "Ogre", "9 fire"),
        ("goblin 3 4", "Goblin 3", "4"),
        ("gob 2 18 9 slashing", "Goblin 2", "18 9 slashing"),
        ("18, 9 goblin 2", "Goblin 2", "18 9"),
        ("brute +7", "Ogre", "+7"),
        ("ogre crit 14", "Ogre", "crit 14"),
        ("fire giant 9 fire", "Fire Giant", "9 fire"),
        ("goblin 9", "Goblin 1", "9"),
        ("tom", "Tom", ""),
        *(
            (each, "Goblin 1", each)
            for each in ("9 fire", "9 fi", "fire 9", "ice storm 2d8 cold dex 15", "18 to hit", "")
        ),
    ],
)
def test_a_name_is_told_from_the_words_of_a_call(typed, name, rest):
    engine = play("d20", CAST)
    assert named_target(engine.fight.scene(), typed, (who(engine, "Goblin 1"),)) == ((who(engine, name),), rest)


def test_a_name_that_several_have_is_refused():
    engine = play("d20", CAST)
    with pytest.raises(Refusal, match="could be Goblin 1, Goblin 2 or Goblin 3"):
        named_target(engine.fight.scene(), "9 goblin", (who(engine, "Ogre"),))


def test_a_total_goes_to_the_one_who_is_named(gm):
    gm.start("d20", f"{CAST}\nturn Gwen").click_row("Goblin 1")
    gm.type("18 9 ogre")
    gm.key("Return")
    gm.check("Ogre hp=41")
    gm.check('"Goblin 1" hp=20')
    assert gm.panel.play.box.text() == ""


def test_a_name_alone_selects(gm):
    before = gm.start("d20", f"{CAST}\nturn Gwen").session.fight
    gm.type("goblin 2")
    gm.key("Return")
    assert gm.session.fight is before and gm.session.selection == (who(gm.session.engine, "Goblin 2"),)


@pytest.mark.parametrize("name", ["Gwen", "Orla", "Tom"])
def test_an_action_takes_its_target_by_name(gm, monkeypatch, name):
    now = [100.0]
    monkeypatch.setattr("ui.window.stray_commands.monotonic", lambda: now[0])
    done = gm.start("d20", CAST).session.fight.history.done
    gm.type("a")
    now[0] += 2
    gm.type(name.lower())
    gm.key("Return")
    history = gm.session.fight.history
    assert history.done == done + 1 and history.to_undo.recipe.verb == "attack"
    assert name in history.to_undo.title and not any("cover" in line.detail for line in history.to_undo.log)
