"""The end of a round: the card that offers it, and working it out ahead."""

from random import Random

import pytest

from tests.playing import play, who
from tests.ui.panels.qags.test_qags_panel import cards
from tracker.engine.engine import Engine
from tracker.games.qags.rounds import EndRound
from tracker.saves import document, history_json
from tracker.saves.encounter_file import open_encounter, read_fight
from ui.projector import stamps


def pairs(count):
    return (
        "team Heroes players dice=app\n"
        f"add Hero count={count} team=Heroes hp=90\nadd Thug count={count} team=Gang hp=90\n"
        + "".join(f'pair "Hero {n}" "Thug {n}"\n' for n in range(1, count + 1))
    )


def play_round(gm, count=2, extra=""):
    gm.start("qags", pairs(count) + extra)
    gm.key(*["Enter"] * count)


def offers_the_end(gm):
    shown = gm.panel.round_over.card.isVisible()
    assert gm.panel.board.isVisible() != shown
    return shown


def test_the_last_exchange_gives_way_to_a_button_that_ends_the_round(gm):
    gm.start("qags", pairs(2))
    gm.key("Enter")
    before = gm.panel.main.mapTo(gm.window, gm.panel.main.rect().center())
    assert not offers_the_end(gm)
    gm.key("Enter")
    assert offers_the_end(gm) and gm.panel.main.mapTo(gm.window, gm.panel.main.rect().center()) == before
    gm.click(gm.panel.round_over.card.end)
    assert gm.session.scene.table.round == 2 and not offers_the_end(gm) and cards(gm) == ("Hero 1", "Thug 1")
    gm.key("Enter")
    assert gm.session.fight.history.to_undo.title == "Hero 1 fights Thug 1"


def test_one_key_too_many_changes_nothing(gm):
    play_round(gm)
    fight = gm.session.fight
    gm.key("7", "w", "i", "j", "Enter")
    assert gm.session.fight is fight and offers_the_end(gm) and gm.window.focusWidget() is gm.panel
    assert "ends the round" in gm.refusal
    gm.key("Ctrl+Return")
    assert (gm.panel.board.left.die.text(), gm.panel.board.right.die.text()) == ("", "")


@pytest.mark.parametrize(
    "gesture",
    [
        lambda gm: gm.click_row("Hero 1"),
        lambda gm: gm.drag(["Hero 1"], gm.panel.round_over.card),
        lambda gm: gm.key("h"),
        lambda gm: gm.key("s"),
        lambda gm: gm.key("Ctrl+Z"),
        lambda gm: gm.line("add Wolf team=Gang"),
    ],
)
def test_the_cards_come_back_for_one_more_exchange(gm, gesture):
    play_round(gm)
    gesture(gm)
    assert not offers_the_end(gm)


def test_someone_without_an_opponent_still_has_a_turn(gm):
    play_round(gm, extra="add Wolf team=Gang")
    assert not offers_the_end(gm) and "Wolf" in cards(gm)


def test_an_empty_encounter_has_no_round_to_end(gm):
    assert not gm.start("qags").panel.board.isHidden()


def test_a_long_list_stays_on_its_last_page(gm):
    play_round(gm, 20)
    assert [line.row.who for line in gm.panel.round.lines if line.isVisible()][-1] == who(gm.session.engine, "Hero 20")


def test_the_end_that_was_worked_out_ahead_is_the_same_and_is_saved(gm, monkeypatch):
    play_round(gm, extra='set "Thug 1" ofn=4\ncondition "Hero 1" Dazed rounds=1')
    plain = Engine(gm.session.fight)
    assert read_fight(gm.window.files.path).encounter == plain.fight.encounter
    plain.do("end-round")
    monkeypatch.setattr(EndRound, "run", lambda *_: pytest.fail("worked out twice"))
    gm.key("Ctrl+Return")
    assert gm.session.fight.history.to_undo == plain.fight.history.to_undo
    assert read_fight(gm.window.files.path).encounter == plain.fight.encounter


def test_an_end_that_never_came_leaves_no_trace_in_the_file(gm, monkeypatch):
    encoded, encode = [], history_json._encode_step
    monkeypatch.setattr(history_json, "_encode_step", lambda step: (encoded.append(step.title), encode(step))[1])
    play_round(gm)
    assert encoded[-1] == "End round 1"
    gm.line('set "Hero 1" hp=3')
    assert gm.window.files.path.read_bytes() == document.encode(gm.session.fight)


def test_a_step_from_outside_since_then_is_not_lost(gm):
    play_round(gm)
    open_encounter(gm.window.files.path).do('set "Hero 1" hp=3')
    gm.session.do(EndRound())
    scene = gm.session.scene
    assert (scene.sheet(who(gm.session.engine, "Hero 1")).hp, scene.table.round) == (3, 2)


def test_dice_at_the_end_of_a_round_are_rolled_only_when_it_ends(gm):
    fight = play(
        "qags", pairs(1) + 'expose "Thug 1" dn=9 rolls=1\nend-round\nmelee "Hero 1" "Thug 1" rolls=20,20'
    ).fight
    gm.open(fight)
    gm.line('set "Hero 1" hp=80')
    gm.session.engine._random, plain = Random(5), Engine(gm.session.fight, seed=5)
    plain.do("end-round")
    gm.key("Ctrl+Return")
    assert plain.fight.history.to_undo.recipe.dice
    assert gm.session.engine._random.getstate() == plain._random.getstate()


def test_the_players_next_layout_is_ready_and_not_yet_shown(gm, monkeypatch):
    gm.start("qags", pairs(12) + 'melee "Hero 1" "Thug 1" rolls=20,20\nset "Thug 1" status=dead hp=0')
    gm.act("player-screen")
    gm.key(*["Enter"] * 11)
    show = gm.window.projector.show
    before, made, stamp = set(show.pieces), [], stamps._stamp
    assert show.view.stage.heading == "Round 1"
    monkeypatch.setattr(stamps, "_stamp", lambda *given: (made.append(given[0]), stamp(*given))[1])
    gm.key("Ctrl+Return")
    assert sum(piece.slides for piece in set(show.pieces) - before) > 20 and made == []


def test_skipping_all_who_are_left_offers_the_end_and_skipping_that_goes_back(gm):
    play_round(gm, extra="add Wolf team=Gang\nadd Spy team=Gang hidden")
    seen = []
    for _ in range(5):
        gm.key("n")
        seen.append(gm.panel.up_next())
    assert seen == ["Next: Spy", "Only those you skipped are left", "Next: Wolf", *seen[:2]]
    gm.click(gm.panel.round_over.card.end)
    assert gm.session.scene.table.round == 2 and not offers_the_end(gm)


def test_a_refusal_goes_once_someone_is_clicked(gm):
    play_round(gm)
    gm.key("Enter")
    assert gm.refusal
    gm.click_row("Hero 1")
    assert not gm.refusal


def test_a_death_at_the_end_of_the_round_is_told_first(gm):
    play_round(gm, extra='set "Thug 1" ofn=2\nset "Thug 2" ofn=200')
    gm.key("Ctrl+Return")
    assert gm.workspace.exchange.result.words.lines[1].text().startswith("Thug 2 dies")


def test_its_button_says_why_it_must_wait_during_a_question(gm):
    play_round(gm, extra='set "Hero 1" ofn=200 important')
    gm.line("team Heroes dice=typed")
    end = gm.panel.round_over.card.end
    gm.click(end)
    assert gm.session.fight.pending and end.isVisible() and "Answer" in end.reason
    gm.key("Escape")
    assert end.reason is None


def test_each_undo_readies_the_exchange_that_it_took_back(gm):
    pairs = "\n".join(f'pair "Hero {n}" "Rat {n}"' for n in (1, 2, 3))
    gm.start("qags", f"add Hero count=3 team=Us hp=99\nadd Rat count=3 team=Foes hp=99\n{pairs}")
    gm.line("team Us players")
    gm.key("Esc")
    for n in (1, 2, 3):
        gm.click_row(f"Hero {n}")
        gm.click_row(f"Rat {n}")
        gm.type("9")
        gm.key("Enter")
    for key, ready in (("Ctrl+Z", 3), ("Ctrl+Z", 2), ("Ctrl+Z", 1), ("Ctrl+Shift+Z", 2)):
        gm.key(key)
        assert gm.session.scene.name(gm.panel.draft.actor) == f"Hero {ready}"
