import pytest

from tests.ui import sweep


@pytest.mark.parametrize("game", sweep.GAMES)
def test_a_new_encounter_keeps_its_history_and_its_teams_through_a_restart(gm, game):
    gm.launch().window.files.new(game)
    assert gm.session.do("add Ann team=Players")
    before = gm.session.fight
    assert gm.launch().session.fight.history == before.history
    assert gm.session.do("undo")
    assert [team.name for team in gm.session.fight.encounter.teams] == ["Players", "Foes"]
