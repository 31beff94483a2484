import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from tests.ui.tips import tip_as_shown
from tests.xserver import ROOT
from tracker.library.examples import example_fight
from tracker.ruleset.registry import rule_set
from tracker.syntax import parser
from ui.odds import strip as strip_module
from ui.odds.strip import OddsStrip
from ui.panels.base import Panel
from ui.widgets import column

DUEL = "add Ann team=A body=13 melee_weapon=4\nadd Bob team=B body=10\nadd Cy team=A"


class TypedPanel(Panel):
    line = None

    def propose(self, line):
        self.line = line
        self.proposal_changed.emit()

    def proposal(self):
        return self.line and parser.parse(self.line, self.session.rules, self.session.scene)


@pytest.fixture
def shown(qtbot, session_of):
    # qtbot holds widgets weakly, and one that is collected while it paints crashes Qt.
    holders = []

    def show(rules, script, line=None, fills=False):
        panel = TypedPanel(session_of(rules, script))
        panel.fills, panel.line = fills, line
        panel.setFixedHeight(20)
        strip, holder = OddsStrip(panel.session, panel), QWidget()
        holder.setLayout(column(panel, strip, None))
        holder.setFixedSize(450, 200)
        qtbot.addWidget(holder)
        holder.show()
        qtbot.waitExposed(holder)
        strip.refresh()
        holders.append(holder)
        return panel, strip

    return show


def words(strip):
    return [label.text() for label in (*strip.captions, *strip.notes) if label.isVisible() and label.text()]


def test_it_follows_the_proposal_and_every_step(qtbot, shown):
    panel, strip = shown("qags", DUEL)
    assert strip.isHidden()
    panel.propose("melee Ann Bob")
    qtbot.waitUntil(lambda: words(strip)[:2] == ["Ann is hurt 29%", "Bob is hurt 51%, drops 27%"])
    panel.session.do("melee Cy Bob rolls=20,20")
    qtbot.waitUntil(lambda: words(strip)[0] == "Ann is hurt 21%")
    panel.session.do("house-rule outnumbered-hits first")
    qtbot.waitUntil(lambda: words(strip)[0] == "Ann cannot be hurt")
    panel.propose(None)
    qtbot.waitUntil(strip.isHidden)


def test_a_burst_of_changes_is_worked_out_once_and_typing_a_die_not_at_all(qtbot, shown, monkeypatch):
    panel, strip = shown("qags", DUEL)
    asked = []
    monkeypatch.setattr("tracker.odds.outlook", lambda fight, proposal: asked.append(proposal.mod))
    for mod in range(4):
        panel.propose(f"melee Ann Bob mod={mod}")
    assert asked == []
    qtbot.waitUntil(lambda: bool(asked))
    panel.propose("melee Ann Bob mod=3 rolls=7")
    strip.refresh()
    assert asked == [3]


def test_the_bars_stand_back_to_back_and_say_what_they_are(qtbot, shown, each_theme):
    _, strip = shown("qags", DUEL, "melee Ann Bob")
    qtbot.waitUntil(lambda: strip.plot is not None and strip.plot.height() > 100)
    assert (strip.plot.tip(-2, 0), strip.plot.tip(12, 0)) == ("1 damage: 4%", "17 damage: 3%, drops")
    picture = strip.plot.grab().toImage()
    for place, team in ((-2, 0), (0, 1)):
        assert picture.pixelColor(strip.plot.point_of(place, 0.02)) == each_theme.teams[team]


def test_the_words_do_not_wait_for_the_chart_and_the_chart_is_of_the_latest_odds(qtbot, shown, monkeypatch):
    loaded = []
    monkeypatch.setattr(strip_module, "plots_loaded", lambda: (None for _ in iter(lambda: bool(loaded), True)))
    panel, strip = shown("qags", DUEL, "melee Ann Bob")
    assert (words(strip)[0], strip.plot) == ("Ann is hurt 29%", None)
    panel.propose("shoot Ann Bob")
    strip.refresh()
    loaded.append(True)
    qtbot.waitUntil(lambda: strip.plot is not None and strip.plot.isVisible())
    assert (strip.plot.tip(-2, 0), strip.plot.tip(12, 0)) == ("", "13 damage: 3%, drops")


def test_under_a_panel_that_fills_it_is_two_lines(shown):
    script = "add Ann team=A\nadd Bob team=B\ncard Ann 5\ncard Bob 9\nreveal"
    panel, strip = shown("sporebound", script, "attack Ann Bob", fills=True)
    assert words(strip) == ["As declared: Bob HP 10 → 5, Flinches."]
    panel.propose("interact Ann test")
    strip.refresh()
    assert words(strip) == ["Ann's Simple Test: 38% alone; 1 helper: 54%"]
    assert strip.plot is None
    assert strip.sizeHint().height() <= 40


def test_without_a_chart_it_takes_no_spare_height(qtbot, shown):
    panel, strip = shown("qags", f"{DUEL}\nset Bob ofn=2", "melee Ann Bob")
    panel.propose(None)
    qtbot.waitUntil(lambda: words(strip) == ["Left alone, Bob burns for 2."] and strip.height() < 50)


def test_a_long_name_leaves_room_for_the_figures(qtbot, shown):
    _, strip = shown("qags", f'{DUEL}\nadd "<b>{"Long" * 45}</b>"', "melee Ann <b>")
    qtbot.waitUntil(lambda: strip.plot is not None)
    assert strip.captions[1].text().startswith("<b>Long")
    qtbot.waitUntil(lambda: not any(label.is_elided() for label in strip.captions))
    assert "<b>" + "Long" * 45 in tip_as_shown(strip.toolTip()).replace("\n", "")


def test_in_the_window_high_card_has_odds_during_the_count_only(qtbot, gm):
    gm.start("highcard", "add Jeff\nadd Mike card=9\nadd Cy\ncombat Jeff Mike")
    strip = gm.window.findChild(OddsStrip)
    qtbot.waitUntil(lambda: words(strip)[:1] == ["Jeff wins 38%, draw 8%, Mike wins 54%"])
    qtbot.waitUntil(lambda: strip.plot is not None)
    assert [strip.plot.tip(x, 0) for x in (-1, 0.4, 2)] == ["Jeff wins 38%", "draw 8%", "Mike wins 54%"]
    gm.line("call-off")
    qtbot.waitUntil(strip.isHidden)


def test_the_entry_points_load_nothing_heavy():
    code = "import sys, ui.odds.strip, ui.odds.forecast_tab; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert {"numpy", "pyqtgraph", "multiprocessing"} & set(done.stdout.split()) == set()


def test_in_the_smallest_window_two_names_give_way_to_the_chances_of_dropping(qtbot, gm):
    cast = 'add "Zoë Müller" team=A hp=4\nadd "Señor Cuchillo" team=B hp=4\npair Zoë Señor'
    gm.start("qags", cast).window.resize(1280, 720)
    gm.settle()
    gm.line("damage Zoë 1")
    strip = gm.window.findChild(OddsStrip)
    qtbot.waitUntil(lambda: all("drops" in label.text() for label in strip.captions))
    gm.settle()
    assert not any(label.is_elided() for label in strip.captions)


def test_the_bars_come_back_after_an_exchange_that_had_none(gm):
    gm.open(example_fight(rule_set("qags")))
    strip, shown = gm.workspace.exchange.odds, []
    for key in ("S", "A", "Esc"):
        gm.key(key)
        strip.refresh()
        gm.settle()
        shown.append(strip.plot.isVisible())
    assert shown == [True, False, True]
