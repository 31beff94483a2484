import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import segno
from PySide6.QtCore import QAbstractAnimation, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tests.crowds import crowd
from tests.intrigue import RULES, random_fight, with_one_secret_changed
from tests.playing import play
from tracker.engine.engine import Engine
from tracker.players.view import player_view
from ui.context.session import Session
from ui.projector.link_card import Code, LinkCard
from ui.projector.screens import place_beside
from ui.projector.tiles import Mention, PortraitPiece, Tile
from ui.widgets import Button
from ui.window.command_bar import CommandBar

STEPS = "add Ann\nadd Bob\nadd Spy hidden\nadd Imp hidden\ncard Ann 2H\ncard Spy 5\ncard Bob 9S"


def motions(booth):
    moving = ((piece, booth.show.motion_of(piece)) for piece in booth.show.pieces)
    return {
        piece.portrait.name if hasattr(piece, "portrait") else type(piece).__name__: motion.kind
        for piece, motion in moving
        if motion
    }


def finish(booth):
    booth.show.animation.setCurrentTime(booth.show.animation.duration())


class Stopwatch:
    def __init__(self):
        self.ms = 0

    def elapsed(self):
        return self.ms

    def restart(self):
        self.ms = 0


def test_on_a_single_screen_it_is_an_ordinary_window_that_takes_no_keys(booth):
    screen = booth.projector.screen
    assert (screen.isVisible(), screen.isFullScreen(), screen.windowTitle()) == (True, False, "Fracas player screen")
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    booth.trigger("player-screen")
    assert not screen.isVisible()


def test_it_has_nothing_that_could_open_a_tooltip_or_a_menu(booth):
    booth.open(crowd("qags", 13, awkward=True))
    screen = booth.projector.screen
    assert (screen.findChildren(QWidget), screen.toolTip(), screen.actions(), screen.parent()) == ([], "", [], None)


def test_closing_the_window_turns_it_off(booth):
    booth.projector.screen.close()
    assert not booth.context.actions.get("player-screen").checked()
    booth.trigger("player-screen")
    assert booth.projector.screen.isVisible()


def test_it_rests_while_no_encounter_is_open(booth):
    resting = booth.pixels()
    booth.open("qags", "add Ann")
    assert "Ann" in booth.words()
    assert booth.pixels() != resting
    booth.context.set_session(None)
    assert booth.pixels() == resting


@pytest.mark.parametrize("rules", RULES)
def test_changing_any_secret_leaves_the_pixels_equal(booth, rules):
    pictures = []
    for seed in (5, 11):
        fight = random_fight(rules, seed)
        booth.open(Engine(fight))
        pictures.append(booth.pixels())
        for line, changed in with_one_secret_changed(fight, seed):
            booth.open(Engine(changed))
            assert booth.pixels() == pictures[-1], line
    assert pictures[0] != pictures[1]


def test_nothing_shows_through_the_curtain_in_either_window(booth, qtbot):
    qtbot.addWidget(preview := booth.projector.preview())
    preview.show()
    booth.open("sporebound", STEPS)
    booth.trigger("turn-clock")
    uncovered = preview.grab().toImage()
    booth.trigger("curtain")
    covered = booth.pixels(), preview.grab().toImage()
    assert covered[1] != uncovered
    booth.do("reveal\ndamage Ann 4")
    assert not booth.show.ticker.isActive()
    booth.do("title Later")
    assert [text for text in booth.words() if text] == ["Later"]
    booth.context.set_session(Session(play("qags", "add Cy\ntitle Ambush")))
    assert (booth.pixels(), preview.grab().toImage(), preview.tag) == (*covered, "Curtain")
    booth.trigger("curtain")
    assert "Cy" in booth.words()
    assert not motions(booth)


def test_the_preview_is_live_while_the_screen_is_off(new_booth, qtbot):
    booth = new_booth()
    booth.open("qags", "add Ann")
    qtbot.addWidget(preview := booth.projector.preview())
    preview.show()
    before = preview.grab().toImage()
    booth.do("add Bob")
    finish(booth)
    assert preview.grab().toImage() != before
    assert preview.tag == "Screen off"


def test_no_view_is_made_while_nobody_can_see_it(new_booth):
    booth = new_booth()
    booth.open("qags", "add Ann")
    booth.trigger("turn-clock")
    booth.do("add Bob")
    assert (booth.show.view, booth.show.ticker.isActive()) == (None, False)
    booth.trigger("player-screen")
    assert "Bob" in booth.words()


@pytest.mark.parametrize("scene", ["highcard-count", "qags", "sporebound"])
def test_repainting_only_what_changed_gives_the_whole_picture(booth, qapp, scene):
    booth.open(crowd(scene, 13, awkward=True))
    screen = booth.projector.screen
    screen.resize(777, 500)
    for line in ("condition R&D Dazed", "title Short", "undo", 'remove "Husk 2"', "set Gardener alias=X", "restart"):
        qapp.processEvents()
        booth.do(line)
        qapp.processEvents()
        finish(booth)
        qapp.processEvents()
        shown, whole = QGuiApplication.primaryScreen().grabWindow(screen.winId()).toImage(), booth.pixels()
        assert shown.convertToFormat(whole.format()) == whole, line


def test_a_step_repaints_only_its_own_tiles_and_a_secret_one_nothing(booth):
    booth.open(crowd("qags", 40), "add Spy hidden")
    damaged = []
    booth.show.damaged.connect(damaged.extend)
    booth.do("damage Spy 3\nset Bo armor=4")
    assert damaged == []
    booth.do("condition Bo Dazed")
    assert set(damaged) == {p.box for p in booth.show.pieces if isinstance(p, Tile) and p.portrait.name == "Bo"}


def test_a_reveal_a_hit_an_arrival_a_fall_and_a_win_are_animated_and_then_still(booth):
    booth.open("sporebound", STEPS)
    for line, expected in (
        ("reveal", {"Ann": "flip", "Bob": "flip"}),
        ("damage Bob 6", {"Bob": "hit"}),
        ("set Imp hidden=no", {"Imp": "enter"}),
        ("damage Bob 6", {"Bob": "fall", "LastResult": "fall"}),
        ('finish "Ann prevails"', {"Plate": "win", "Headline": "win"}),
    ):
        booth.do(line)
        assert motions(booth) == expected
        booth.show.animation.setCurrentTime(200)
        midway = booth.pixels()
        finish(booth)
        assert booth.pixels() != midway
        assert (motions(booth), booth.show.animation.state()) == ({}, QAbstractAnimation.State.Stopped)


def test_a_hit_that_the_words_do_not_show_is_not_animated(booth):
    booth.open("qags", "add Bob\ndamage Bob 1")
    booth.do("damage Bob 1")
    assert not motions(booth)


def test_animations_and_the_clock_are_remembered_settings(booth, new_booth):
    booth.open("sporebound", STEPS)
    assert not booth.show.ticker.isActive()
    booth.trigger("animations")
    booth.trigger("turn-clock")
    booth.do("reveal")
    assert not motions(booth)
    assert booth.show.ticker.isActive()
    again = new_booth()
    assert (again.show.animated, again.show.clock) == (False, True)
    booth.trigger("turn-clock")
    assert not booth.show.ticker.isActive()
    assert "0:00" not in booth.words()


@pytest.mark.parametrize(
    ("rules", "opening", "same_turn", "next_turn"),
    [
        ("sporebound", f"{STEPS}\nreveal\npass Ann", "defend Spy\ncondition Ann Dazed", "pass Bob"),
        ("qags", "add Ann\nadd Spy hidden\nadd Imp hidden", "melee Spy Imp\ndamage Ann 1", "acted Ann"),
        ("highcard", "add Ann\nadd Bob\nadd Spy hidden\nadd Imp hidden", "combat Spy Imp\ncall-off", "combat Ann Bob"),
    ],
)
def test_the_clock_restarts_with_each_turn_that_players_can_see(booth, rules, opening, same_turn, next_turn):
    booth.open(rules, opening)
    booth.trigger("turn-clock")
    booth.show.turn = Stopwatch()
    booth.show.turn.ms = 84_200
    booth.do(same_turn)
    booth.show.ticker.timeout.emit()
    assert "1:24" in booth.words()
    booth.do(next_turn)
    assert "0:00" in booth.words()


def test_the_menu_toggles_whether_the_hidden_appear_on_acting(booth):
    action = booth.context.actions.get("unhide-on-action")
    assert not action.enabled()
    booth.open("qags", "add Ann\nadd Spy hidden")
    booth.trigger("unhide-on-action")
    booth.do("shoot Spy Ann")
    assert action.checked()
    assert "Spy" in booth.words()


def test_the_keys_work_in_the_real_window_and_it_closes_with_that(gm):
    gm.start("highcard", "add Ann\nadd Bob\ncombat Ann Bob")
    projector = gm.window.projector
    gm.key("F5")
    assert projector.screen.isVisible()
    assert projector.show.view.stage.layout == "sides"
    gm.key("F6")
    assert projector.show.curtain
    gm.quit()
    assert not [each for each in QGuiApplication.topLevelWindows() if each.title() == "Fracas player screen"]


@pytest.fixture
def press_on_screen(gm, qtbot):
    """As on Wayland, the player screen has the keyboard and the GM's window cannot take it back."""
    gm.start("highcard", "add Ann card=K\nadd Bob card=2\ncombat Ann Bob")
    gm.key("F5")
    gm.window.windowHandle().setFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
    screen = gm.window.projector.screen
    screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, False)
    screen.show()
    screen.activateWindow()
    qtbot.waitUntil(lambda: QGuiApplication.focusWindow() is screen.windowHandle())
    gm.settle()

    def press(*keys):
        for key in keys:
            QTest.keySequence(screen.windowHandle(), QKeySequence(key))
            gm.settle()
        assert QGuiApplication.focusWindow() is screen.windowHandle()

    return press


@pytest.mark.qt_log_ignore("requestActivate", extend=True)
def test_the_gms_keys_work_while_the_player_screen_has_the_keyboard(gm, press_on_screen):
    session = gm.window.context.session
    press_on_screen("F6")
    assert gm.window.projector.show.curtain
    press_on_screen("C")
    assert session.scene.table.count == 1
    press_on_screen("Ctrl+Z")
    assert session.scene.table.count == 0


@pytest.mark.qt_log_ignore("requestActivate", extend=True)
def test_a_box_is_entered_and_left_while_the_player_screen_has_the_keyboard(gm, press_on_screen):
    bar = gm.window.findChild(CommandBar)
    press_on_screen("Ctrl+K", "C", "O")
    assert bar.entry.hasFocus() and bar.suggestions.isVisible()
    press_on_screen("Ctrl+Z")
    assert bar.entry.text() == "" and gm.window.context.session.fight.history.to_redo is None
    press_on_screen("C", "Esc")
    assert not bar.entry.hasFocus() and not bar.suggestions.isVisible()


def test_opening_another_encounter_draws_the_curtain_before_anything_of_it_shows(booth):
    booth.open("qags", "add Ann")
    assert not booth.show.curtain
    seen = []
    booth.show.damaged.connect(lambda _: seen.extend(booth.words()))
    booth.context.set_session(Session(play("qags", "add Dragon")))
    assert booth.show.curtain
    assert seen
    assert "Dragon" not in seen
    booth.trigger("curtain")
    assert "Dragon" in seen
    assert booth.context.notices.banner("curtain") is None


def test_on_one_screen_it_opens_beside_the_gms_window_or_else_behind_it(new_booth):
    booth = new_booth()
    booth.window.setGeometry(10, 10, 300, 300)
    booth.window.show()
    booth.trigger("player-screen")
    assert not booth.projector.screen.frameGeometry().intersects(booth.window.frameGeometry())
    assert booth.context.notices.messages() == []
    booth.trigger("player-screen")
    booth.window.setGeometry(booth.window.screen().availableGeometry())
    assert place_beside(booth.window) is None
    booth.trigger("player-screen")
    assert "behind this window" in booth.context.notices.messages()[0]
    [button] = [each for each in booth.context.notices.findChildren(Button) if each.text() == "Bring it forward"]
    button.click()
    assert booth.context.notices.messages() == []


@pytest.mark.parametrize("broken", [False, True])
def test_the_display_stays_awake_while_the_screen_is_open_if_the_system_allows(new_booth, monkeypatch, qtbot, broken):
    calls = []

    @contextmanager
    def presenting(on_fail):
        calls.append(threading.current_thread())
        if broken:
            raise OSError("No desktop")
        yield
        calls.append("released")

    monkeypatch.setitem(sys.modules, "wakepy", SimpleNamespace(keep=SimpleNamespace(presenting=presenting)))
    booth = new_booth()
    assert calls == []
    booth.trigger("player-screen")
    qtbot.waitUntil(lambda: len(calls) == 1)
    assert calls[0] is not threading.current_thread()
    assert booth.projector.screen.isVisible()
    booth.trigger("player-screen")
    calls[0].join(5)
    assert (calls[0].is_alive(), calls[1:]) == (False, [] if broken else ["released"])


def test_a_link_card_takes_the_screen_with_its_code_until_it_is_taken_away(booth):
    booth.open("qags", "add Ann")
    booth.projector.screen.resize(1280, 720)
    link = "http://127.0.0.1:8000/join"
    code = tuple(map(tuple, segno.make(link).matrix))
    booth.show.set_card(LinkCard("Join with your phone", link, code))
    assert [text for text in booth.words() if text] == ["Join with your phone", link]
    box, image = next(each.box for each in booth.show.pieces if isinstance(each, Code)), booth.pixels()
    middles = [box.width * (at + 4.5) / (len(code) + 8) for at in range(len(code))]
    read = [[image.pixelColor(QPoint(int(box.x + x), int(box.y + y))).value() == 0 for x in middles] for y in middles]
    assert read == [list(map(bool, row)) for row in code]
    booth.show.set_card(None)
    assert "Ann" in booth.words()


def paired_off(booth, pairs):
    lines = "".join(f'pair "Hero {n}" "Thug {n}"\n' for n in range(1, pairs + 1))
    teams = f"team Heroes players\nadd Hero count={pairs} team=Heroes\nadd Thug count={pairs} team=Thugs"
    booth.open("qags", f"{teams}\n{lines}")


def places(booth):
    return {piece.portrait.name: piece.box for piece in booth.show.pieces if isinstance(piece, PortraitPiece)}


def test_an_exchange_among_forty_repaints_only_the_two_who_fought_and_little_else(booth):
    paired_off(booth, 20)
    damaged = []
    booth.show.damaged.connect(damaged.extend)
    booth.do('melee "Hero 1" "Thug 1" rolls=20,20')
    changed = {name for name, box in places(booth).items() if any(box.rect().contains(d.rect()) for d in damaged)}
    assert changed == {"Hero 1", "Thug 1"}
    assert sum(box.width * box.height for box in set(damaged)) < 0.14 * 1280 * 720


@pytest.mark.parametrize(("pairs", "keeps_its_row"), [(4, False), (7, True), (20, True)])
def test_in_a_long_list_a_fall_moves_no_row_until_the_round_ends(booth, pairs, keeps_its_row):
    paired_off(booth, pairs)
    booth.do('set "Thug 3" hp=1')
    before = places(booth)
    booth.do('melee "Hero 3" "Thug 3" rolls=9,20')
    assert next(each for each in booth.show.view.stage.portraits if each.name == "Thug 3").status != "up"
    assert (places(booth) == before) == keeps_its_row
    booth.do("end-round")
    assert [piece.portrait.name for piece in booth.show.pieces if isinstance(piece, Mention)] == ["Thug 3"]


def test_the_backdrop_is_dimmed_behind_the_fight_and_bright_on_the_curtain(booth, qapp, tmp_path):
    def corner():
        qapp.processEvents()
        return QGuiApplication.primaryScreen().grabWindow(booth.projector.screen.winId()).toImage().pixelColor(2, 2)

    image = QImage(64, 48, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.save(str(file := tmp_path / "snow.png"))
    booth.open("qags", "add Ann\ntitle Glacier")
    plain = corner()
    booth.do(f'backdrop "{file.as_posix()}"')
    assert plain.value() < corner().value() < 64
    booth.trigger("curtain")
    assert corner().value() > 250
    assert "Glacier" in booth.words()
    booth.do("undo")
    assert corner() == plain


def test_a_crowd_reaches_the_players_a_moment_after_the_roster(gm, qtbot):
    show = gm.start("qags", "add Ann").window.projector.show
    before = show.view
    gm.session.do("add Rat count=300")
    assert show.view is before
    qtbot.waitUntil(lambda: show.view == player_view(gm.session.fight))
