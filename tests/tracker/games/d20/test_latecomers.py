from tests.playing import play
from tracker import view_for_players


def test_players_do_not_see_a_latecomer_without_a_total_as_done():
    engine = play(
        "d20", "add Ann initiative=9\nadd Bo initiative=5\nadd Rat initiative=1\ninitiative\ndamage Rat 99\nadd Wolf"
    )
    marks = {each.name: band.mark for band in view_for_players(engine.fight).stage.bands for each in band.portraits}
    assert (marks["Wolf"], marks["Rat"]) == (None, "done")
