"""A step repaints only what it changes, from pictures that are kept. What then stands there is never stale."""

from random import Random

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from tests.wandering import random_line
from ui.context.tasks import any_running
from ui.projector.stamps import Stamps
from ui.roster.model import RosterModel
from ui.style import theme
from ui.widgets import kept_pictures

PAIRS = "".join(f'pair "Hero {n}" "Thug {n}"\n' for n in range(1, 9))
PAIRED = f"team Heroes players dice=app\nadd Hero count=8 team=Heroes\nadd Thug count=8 team=Thugs hp=4\n{PAIRS}"
LINES = (
    'melee "Hero 1" "Thug 1" rolls=20,20',
    'melee "Hero 2" "Thug 2" rolls=9,20',
    "end-round",
    "add Ann team=Heroes",
    "add Anna team=Heroes",
    # This frees a monogram for Anna.
    "set Ann name=Zed",
    "team Thugs place=1",
    'damage "Hero 1" 3',
    "undo",
    "undo",
)


def differing_pixels(one, other):
    """Blending a kept picture may round a color by a little."""
    one, other = (bytes(each.convertToFormat(QImage.Format.Format_RGB32).constBits()) for each in (one, other))
    return 0 if one == other else sum(abs(a - b) > 8 for a, b in zip(one, other, strict=True))


def check(gm, monkeypatch):
    gm.window.projector.show.set_animated(False)
    # Each level of widgets is laid out in a round of its own.
    for _ in range(5):
        gm.settle()
    for widget in (gm.roster, gm.panel, gm.workspace.exchange.result, gm.window.projector.screen):
        top = widget.window()
        place = widget.rect().translated(widget.mapTo(top, widget.rect().topLeft()))
        place &= widget.visibleRegion().boundingRect().translated(place.topLeft())
        if place.isEmpty():
            continue
        standing = QGuiApplication.primaryScreen().grabWindow(top.winId()).toImage().copy(place)
        with monkeypatch.context() as patch:
            patch.setattr(kept_pictures, "_kept", kept_pictures._kept.__wrapped__)
            assert differing_pixels(standing, top.grab(place).toImage()) == 0, widget
    model, fresh = gm.roster.roster, RosterModel(gm.session)
    fresh.set_marks({} if gm.session.fight.encounter.ending else gm.panel.marks())
    for node in model.nodes():
        if node.kind == "combatant" and (same := fresh.node_for(node.key)):
            assert model.row(node) == fresh.row(same)
    gm.session.changed.disconnect(fresh._follow)


def show_players(gm):
    gm.act("player-screen")
    gm.window.context.notices.clear("player-screen")
    # Off screen, a grab shows whichever window lies at that place.
    gm.window.projector.screen.move(gm.window.geometry().right() + 50, 0)


def test_after_a_tick_a_fall_and_another_s_new_name(gm, monkeypatch):
    show_players(gm.start("qags", PAIRED))
    for line in LINES:
        assert gm.session.attempt(line) is None
        check(gm, monkeypatch)


def test_after_a_change_of_theme(gm, qapp, monkeypatch):
    show_players(gm.start("qags", f"{PAIRED}{LINES[0]}"))
    usual = theme.notifier.mode
    try:
        for mode in ("light", "dark"):
            theme.apply(qapp, mode)
            check(gm, monkeypatch)
    finally:
        theme.apply(qapp, usual)


@pytest.mark.parametrize("rules", ["qags", "highcard", "sporebound", "d20"])
def test_after_any_line(gm, monkeypatch, rules):
    show_players(gm.start(rules, PAIRED if rules == "qags" else "add Ann count=2 team=Red\nadd Rat count=3 team=Blue"))
    gm.session.engine._random = Random(3)
    random, taken = Random(3), 0
    while taken < 25:
        if gm.session.attempt(random_line(gm.session.fight, random)) is None:
            taken += 1
            check(gm, monkeypatch)


def test_a_new_player_screen_is_painted_in_turns_and_ends_up_whole(gm, monkeypatch):
    gm.start("qags", PAIRED)
    painted, paint = [], Stamps.paint
    monkeypatch.setattr(Stamps, "paint", lambda *given: (painted.append(given[2]), paint(*given)))
    gm.window.projector.toggle()
    counts = []
    while len(counts) < 3 or any_running():
        QApplication.processEvents()
        counts.append(len(set(painted)))
    assert len(set(counts)) > 3
    gm.window.context.notices.clear("player-screen")
    gm.settle()
    assert set(painted) == {piece for piece in gm.window.projector.show.pieces if piece.slides}
