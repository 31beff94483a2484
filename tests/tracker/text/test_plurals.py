import pytest

from tests.playing import play
from tracker.players.view import player_view


@pytest.mark.parametrize(
    "told", ["Heroes win", "Ratmen win", "THE LOST BOYS win", "Colony wins", "Moss wins", "Fungus wins", "Chaos wins"]
)
def test_the_verb_agrees_with_the_winning_team(told):
    team = told.rpartition(" ")[0]
    engine = play("sporebound", f'add Ann team="{team}"\nadd Rot team=Blight\ndamage Rot 99')
    assert engine.fight.history.to_undo.log[-1].text == player_view(engine.fight).stage.banner == told
