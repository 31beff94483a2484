import subprocess
import sys
from itertools import repeat

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.playing import play
from tests.tracker.reports.fights import AIRLOCK, DOCK, GROVE, SET_UP_STEPS, dock
from tests.ui.tips import tip_as_shown
from tracker.reports.timeline import TimelineCache
from ui.charts.curves import stretches
from ui.charts.drawing import picture
from ui.charts.items import Painted
from ui.charts.panels import PanelGrid
from ui.charts.plot import Plot
from ui.charts.tab import ChartsTab
from ui.context.session import Session
from ui.context.tasks import any_running
from ui.style import theme, tokens


@pytest.fixture
def show(qtbot):
    # qtbot holds widgets weakly, and a plot must not be left to the garbage collector.
    tabs = []

    def show(engine):
        session = Session(engine)
        tabs.append(tab := ChartsTab(session))
        qtbot.addWidget(tab)
        tab.resize(296, 400)
        tab.show()
        QApplication.processEvents()
        tab.grab()
        return tab, session

    yield show
    QToolTip.hideText()


def hover(board, x, y):
    point, none = QPointF(board.point_of(x, y)), Qt.MouseButton.NoButton
    move = QMouseEvent(
        QMouseEvent.Type.MouseMove, point, board.mapToGlobal(point), none, none, Qt.KeyboardModifier.NoModifier
    )
    QApplication.sendEvent(board, move)
    return QToolTip.text()


def colors(image):
    return {image.pixelColor(x, y).name() for x in range(0, image.width(), 2) for y in range(0, image.height(), 2)}


def test_it_explains_itself_until_there_is_a_fight_and_follows_undo(show, qtbot):
    tab, session = show(play("qags", "add Ann hp=9"))
    assert tab.empty.isVisible()
    assert tab.board is None
    for line, health in (("damage Ann 2", 7), ("damage Ann 3", 4), ("undo", 7)):
        session.do(line)
        qtbot.waitUntil(
            lambda health=health: tab.board is not None and tab.board.chart.curves[0].points[-1][1] == health
        )
    session.do("undo")
    qtbot.waitUntil(tab.empty.isVisible)
    assert not tab.board.isVisible()


def test_a_hidden_chart_costs_a_step_nothing_and_catches_up(show, monkeypatch):
    tab, session = show(dock())
    tab.choose("Health: Heroes")
    tab.hide()
    with monkeypatch.context() as patch:
        patch.setattr(TimelineCache, "timeline", lambda *_: pytest.fail("read while hidden"))
        session.do("damage Cy 5")
        assert not tab._soon.isActive()
    tab.show()
    assert tab.board.chart.in_words == "Health: Heroes: Ann 12 to 7 and Cy 12 to 7."


def test_series_differ_in_more_than_colour_and_events_are_marked(show):
    tab, _ = show(dock())
    tab.choose("Health by team")
    assert [(key.name, key.dash, key.symbol) for key in tab.board.keys] == [
        ("Heroes", 0, "circle"),
        ("Thugs", 1, "square"),
        ("Burns", None, "flame"),
        ("Falls", None, "cross"),
    ]
    assert [label for _, label in tab.board.axes["bottom"]._tickLevels[0]] == ["Round 1", "Round 2"]
    tab.choose("Damage dealt and taken")
    assert [(key.name, key.hatch) for key in tab.board.keys] == [("Dealt", 0), ("Taken", 1)]


def test_each_combatant_has_a_panel_in_which_a_click_finds_the_step(show, qtbot):
    tab, _ = show(dock())
    tab.choose("Health by combatant")
    tab.grab()
    grid, chosen = PanelGrid.of(tab.board.chart, tab.board.width()), []
    assert (grid.columns, grid.rows) == (2, 2)
    assert sum(isinstance(item, Painted) for item in tab.board.items) == 3
    tab.step_chosen.connect(chosen.append)
    for time, column, row in ((3, 0, 0), (4, 1, 0), (1, 0, 1)):
        qtbot.mouseClick(
            tab.board, Qt.MouseButton.LeftButton, pos=tab.board.point_of(grid.x_of(time, column), row + 0.5)
        )
    assert [index - SET_UP_STEPS for index in chosen] == [2, 3, 0]


def test_an_emergency_refresh_breaks_the_line_and_is_named(show):
    tab, _ = show(play("sporebound", GROVE))
    tab.choose("Health by combatant")
    assert "Emergency Refresh" in [key.name for key in tab.board.keys]
    before, after = stretches(tab.board.chart.curves[0])
    assert (before[-1][1], after[0][1], before[-1][0] - after[0][0]) == (0, 6, 0)


def test_hovering_names_the_step_in_plain_text(show):
    tab, _ = show(play("qags", DOCK.replace("Cy", "<b>Cy")))
    tip = tip_as_shown(hover(tab.board, 4, 10))
    assert "Round 2: <b>Cy shoots" in tip
    assert "Thugs: 7 → 3" in tip


def test_hovering_a_bar_gives_its_numbers(show):
    tab, _ = show(play("highcard", AIRLOCK))
    assert "Mike: won 0, drawn 1, lost 1" in hover(tab.board, 0.5, 1)


def test_a_bar_names_and_finds_the_last_step_that_counted_for_it(show, qtbot):
    script = "add A card=3\nadd B card=5\nadd C card=9\ncombat A B\nresolve\ncombat B C\nresolve\nadd D"
    tab, _ = show(play("highcard", script))
    chosen = []
    tab.step_chosen.connect(chosen.append)
    assert "B beats A" in hover(tab.board, 0.5, 0)
    for row in (0, 1, 2, 5):
        qtbot.mouseClick(tab.board, Qt.MouseButton.LeftButton, pos=tab.board.point_of(0.5, row))
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(tab.board, key)
    assert chosen == [4, 6, 6, 4, 6]


def test_a_click_or_the_keys_choose_a_step(show, qtbot):
    tab, _ = show(dock())
    chosen = []
    tab.step_chosen.connect(chosen.append)
    qtbot.mouseClick(tab.board, Qt.MouseButton.LeftButton, pos=tab.board.point_of(3, 10))
    for key in (Qt.Key.Key_End, Qt.Key.Key_Left, Qt.Key.Key_Return, Qt.Key.Key_Home, Qt.Key.Key_Return):
        qtbot.keyClick(tab.board, key)
    assert [index - SET_UP_STEPS for index in chosen] == [2, 4, 0]


def test_it_follows_the_theme(show, qapp):
    tab, _ = show(dock())
    assert tokens.DARK.teams[0].name() in colors(tab.board.image())
    try:
        theme.apply(qapp, "light")
        image = tab.board.image()
    finally:
        theme.apply(qapp, "dark")
    assert tokens.LIGHT.teams[0].name() in colors(image)
    assert tokens.DARK.teams[0].name() not in colors(image)
    assert image.pixelColor(image.width() // 2, 26) == tokens.LIGHT.panel


def test_it_saves_a_png_or_says_why_not(show, tmp_path):
    tab, _ = show(dock())
    tab.save_as(tmp_path / "missing" / "a.png")
    assert tab.problem.isVisible()
    assert "a.png" in tab.problem.text()
    tab.save_as(tmp_path / "a.png")
    assert not tab.problem.isVisible()
    assert tokens.DARK.teams[1].name() in colors(QImage(str(tmp_path / "a.png")))


def test_no_plot_outlives_its_picture_or_its_encounter(gm):
    def plots():
        return {each for each in QApplication.allWidgets() if isinstance(each, Plot)}

    gm.launch()
    before = plots()
    tab = gm.start("qags", DOCK).workspace.side.show_tab("Charts")
    gm.settle()
    tab.enlarge()
    shown = plots()
    assert len(shown - before) >= 2
    picture(tab.board.chart, tokens.LIGHT)
    assert plots() == shown
    gm.start("highcard")
    assert plots() == before


def test_in_the_window_a_click_finds_the_step_in_the_log_and_the_large_view_stays(gm, qtbot):
    gm.start("qags", DOCK)
    side = gm.workspace.side
    tab = side.show_tab("Charts")
    gm.settle()
    tab.choose("Health: Thugs")
    gm.click(gm.button("Large view"))
    large = tab.large_view.findChild(ChartsTab)
    assert large.board.chart.title == "Health: Thugs"
    gm.click(large.board, large.board.point_of(1, 5))
    assert side.log.isVisible()
    gm.session.do("undo")
    qtbot.waitUntil(lambda: large.board.chart.length == 5)


def test_pyqtgraph_is_not_loaded_before_there_is_a_chart():
    program = "import sys, ui.charts.tab; from ui.reports import Reports; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_long_history_is_read_beside_the_window_and_the_chart_is_of_the_present(show, qtbot):
    tab, session = show(play("qags", "add Ann hp=500\n" + "damage Ann 1\n" * 120))
    assert (tab.empty.isVisible(), tab.save_button.isVisible()) == (False, False)
    session.do("damage Ann 80")
    qtbot.waitUntil(lambda: bool(tab.board and tab.board.chart), timeout=60_000)
    assert tab.board.chart.curves[0].points[-1][1] == 300


@pytest.mark.parametrize("then", ["quit", "launch"])
def test_the_window_may_close_before_the_first_chart(gm, monkeypatch, then):
    monkeypatch.setattr("ui.charts.tab.plots_loaded", lambda: repeat(None))
    gm.start("qags", "add Ann hp=500\n" + "damage Ann 1\n" * 120)
    tab = gm.workspace.side.show_tab("Charts")
    getattr(gm, then)()
    assert (tab.board, any_running()) == (None, False)
