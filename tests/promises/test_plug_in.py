"""`skirmish.py` is the plug-in that the release's manual printed. It never changes, and must keep running."""

from tests.playing import play
from tests.promises.skirmish import RULES, Skirmish, Strike
from tracker import Engine, Fight, view_for_players

FIGHT = "add Ann\nadd Bob\ninitiative rolls=4,17\n! strike Ann Bob"


def test_the_released_plug_in_plays():
    engine = play(Engine(Fight.new(RULES)), FIGHT)
    assert str(engine.do("strike Bob Ann rolls=5").log[0]) == "Bob strikes Ann for 5 (8 HP − 5 rolled: 3 left)"
    view = view_for_players(engine.fight)
    assert [(band.portraits[0].name, band.mark) for band in view.stage.bands] == [("Bob", "done"), ("Ann", "now")]
    assert view.result == ("Bob strikes Ann",)
    play(engine, "undo\n? Ann hp=8")


def test_a_plug_in_keeps_its_own_roll():
    class OwnRoll(Strike, frozen=True):
        verb = "roll"

    class Rolling(Skirmish):
        commands = (*Skirmish.commands, OwnRoll)

    play(Engine(Fight.new(Rolling())), f"{FIGHT}\nroll Bob Ann rolls=5\n? Ann hp=3")
