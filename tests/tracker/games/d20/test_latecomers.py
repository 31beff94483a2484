from tests.playing import play, refusal
from tracker import view_for_players


def test_players_do_not_see_a_latecomer_without_a_total_as_done():
    engine = play(
        "d20", "add Ann initiative=9\nadd Bo initiative=5\nadd Rat initiative=1\ninitiative\ndamage Rat 99\nadd Wolf"
    )
    marks = {each.name: band.mark for band in view_for_players(engine.fight).stage.bands for each in band.portraits}
    assert (marks["Wolf"], marks["Rat"]) == (None, "done")


def test_a_correction_that_revives_someone_names_the_turn_that_they_missed():
    cast = "add Ann hp=20 initiative=12\nadd Goblin count=2 hp=7 initiative=19\ninitiative"
    engine = play("d20", f'{cast}\nnext\nnext\ndamage "Goblin 1" 8\nnext\namend damage=3 force')
    assert "It would have been Goblin 1's turn." in [line.detail for line in engine.fight.history.to_undo.log]


def test_someone_revived_behind_the_turn_is_not_shown_as_next():
    cast = "add Ann hp=20 initiative=12\nadd Wolf count=3 hp=7 initiative=19\ninitiative"
    engine = play("d20", f'{cast}\nnext\nnext\nnext\ndamage "Wolf 1" 8\nnext')
    assert "Wolf 1's turn" in refusal(engine, "amend damage=3").message
    play(engine, "amend damage=3 force")
    marks = {each.name: band.mark for band in view_for_players(engine.fight).stage.bands for each in band.portraits}
    assert (marks["Wolf 1"], marks["Wolf 3"]) == ("done", "next")
    scene = play(engine, "next").fight.scene()
    assert scene.name(scene.table.turn) == "Wolf 3"


def test_the_log_says_when_a_latecomer_must_wait_for_the_next_round():
    engine = play("d20", "add Ann initiative=9\ninitiative")
    early, late = (engine.do(f"add {line}").log[-1].text for line in ("Wolf initiative=20", "Rat initiative=2"))
    assert early.startswith("Wolf waits for round 2") and "waits" not in late
