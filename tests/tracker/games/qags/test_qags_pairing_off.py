"""`pair-off`: who gets an opponent, and which."""

import pytest

from tests.playing import play
from tracker.games.qags.pairings import bouts
from tracker.players.view import player_view
from tracker.text.refusal import Refusal

PARTY = "team Us players; add Ann team=Us hp=90; add Bo team=Us hp=90; "


def engine_after(script):
    return play("qags", script.replace("; ", "\n"))


def waiting(engine):
    scene = engine.fight.scene()
    return ", ".join("-".join(map(scene.name, (bout.actor, *bout.pairing.targets))) for bout in bouts(scene))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("add G count=2 team=Them", "Ann-G 1, Bo-G 2"),
        ("add G count=5 team=Them", "Ann-G 1, G 3-Ann, G 5-Ann, Bo-G 2, G 4-Bo"),
        ("add Ogre team=Them", "Ann-Ogre, Bo-Ogre"),
        ("add G count=2 team=Them; pair Bo 'G 1'", "Ann-G 2, Bo-G 1"),
        ("add G count=2 team=Them; kill 'G 1'", "Ann-G 2, Bo-G 2"),
        ("add G count=2 team=Them; set 'G 1' hidden=yes", "Ann-G 2, Bo-G 2"),
        ("add G count=2 team=Them; acted Ann", "G 2-Ann, Bo-G 1"),
        ("add G team=Them; declare Ann Run", "Bo-G"),
        ("add G team=Them hp=90; melee Ann G rolls=5,5", "Bo-G"),
        ("add G team=Them; pair G Ann close", "G-Ann, Bo-G"),
        ("add G team=Them; add Rat team=Rats; add Cat", "Ann-G, Cat-Ann, Bo-Rat"),
    ],
)
def test_everyone_without_a_plan_gets_the_least_engaged_foe(script, expected):
    assert waiting(engine_after(f"{PARTY}{script}; pair-off".replace("'", '"'))) == expected


def test_names_keep_the_bystanders_out():
    assert waiting(engine_after(PARTY + "add Kid team=Folk; add G team=Them; pair-off Us,Them")) == "Ann-G, Bo-G"


def test_without_players_each_team_faces_the_rest():
    assert waiting(engine_after("add A count=2 team=X; add B team=Y; add C team=Z; pair-off")) == "A 1-B, A 2-C"


@pytest.mark.parametrize(("huge", "melees"), [("no", 4), ("yes", 6)])
def test_only_the_huge_get_more_than_four(huge, melees):
    engine = engine_after(f"team Us players; add Ann team=Us huge={huge}; add G count=6 team=Them; pair-off")
    assert len(list(bouts(engine.fight.scene()))) == melees


def test_it_is_one_step_and_refuses_when_nothing_is_left_to_do():
    engine = engine_after(PARTY + "add G count=3 team=Them; pair-off")
    with pytest.raises(Refusal, match="Nobody can be paired off"):
        engine.do("pair-off")
    engine.do("undo")
    assert waiting(engine) == ""


def test_a_hidden_foe_changes_nothing_that_players_see():
    seen = "add G count=3 team=Them; pair-off"
    with_secret = engine_after(f"{PARTY}add Ghost team=Them hidden=yes; {seen}")
    assert player_view(with_secret.fight) == player_view(engine_after(PARTY + seen).fight)
