import multiprocessing

import pytest
from PySide6.QtWidgets import QLabel

from tracker.forecast.plan import plan_for
from tracker.forecast.playing import play_fights
from ui.context.tasks import any_running
from ui.odds.forecast_tab import ForecastTab

BRAWL = "add Thug count=3 team=Thugs\nadd Ann team=Heroes hp=45\nadd Bo team=Heroes\nteam Heroes players"
PATIENCE = 60_000


@pytest.fixture
def opened(qtbot, session_of):
    tabs = []

    def open_tab(rules, script, fights="30"):
        session = session_of(rules, script)
        tabs.append(tab := ForecastTab(session))
        qtbot.addWidget(tab)
        tab.resize(300, 400)
        tab.show()
        qtbot.waitUntil(lambda: not any_running())
        if tab.view:
            tab.view.fights.setText(fights)
            tab.view.seed.setText("7")
        return session, tab

    yield open_tab
    for tab in tabs:
        tab.shut_down()


def run(qtbot, view):
    view.run_button.click()
    assert view.run_button.text() == "Cancel"
    qtbot.waitUntil(lambda: not (view.page.runner.running or any_running()), timeout=PATIENCE)


def test_a_forecast_is_that_of_its_seed_and_says_when_the_fight_has_moved_on(qtbot, opened):
    session, tab = opened("qags", BRAWL)
    view, before = tab.view, session.fight
    view.aim.setCurrentIndex(1)
    assert "least health" in view.habits.text()
    run(qtbot, view)
    expected = play_fights(plan_for(before, "focus", 7), 30)
    assert [(rate.name, rate.figure) for rate in view.as_it_is.wins.rates] == [
        (name, expected.with_margin(expected.wins[place])) for place, name in enumerate(("Thugs", "Heroes"))
    ]
    assert [rate.share for rate in view.as_it_is.falls.rates] == [
        expected.falls[who] / 30 for who in session.scene.ids()
    ]
    assert view.status.text() == "An estimate from 30 fights, seed 7."
    assert session.fight is before
    assert view.warning.isHidden()
    session.do("damage Ann 3")
    assert "has changed" in view.warning.text()
    session.do("undo")
    assert view.warning.isHidden()


def test_those_who_have_fallen_already_are_given_no_chance_to_fall(qtbot, opened):
    _, tab = opened("qags", f'{BRAWL}\ndamage "Thug 2" 99')
    run(qtbot, tab.view)
    assert [rate.name for rate in tab.view.as_it_is.falls.rates] == ["Thug 1", "Thug 3", "Ann", "Bo"]


def test_what_if_plots_the_players_chances(qtbot, opened):
    session, tab = opened("sporebound", BRAWL)
    view, page = tab.view, tab.view.what_if
    view.page_buttons[1].click()
    page.reach.setValue(2)
    assert page.crowd.currentText() == "Thug (3 up)"
    run(qtbot, view)
    assert [rate.name for rate in page.wins.rates] == ["2 fewer", "1 fewer", "As it is", "1 more", "2 more"]
    fewest, _, same, _, most = (rate.share for rate in page.wins.rates)
    assert fewest > same > most
    assert same == play_fights(plan_for(session.fight, seed=7), 30).wins[1] / 30
    assert page.plot.tip(2, 0) == f"2 more: {page.wins.rates[-1].figure}"
    assert "Heroes" in page.heading.text()


def test_it_fills_in_as_it_goes_and_cancelling_keeps_what_there_is(qtbot, opened):
    _, tab = opened("qags", BRAWL, "999999")
    view = tab.view
    view.run_button.click()
    qtbot.waitUntil(lambda: view.progress.value() > 0, timeout=PATIENCE)
    assert view.as_it_is.isVisible()
    assert view.status.text().startswith("An estimate so far")
    view.run_button.click()
    assert view.status.text().startswith("Stopped short")
    assert view.as_it_is.isVisible()
    assert not multiprocessing.active_children()


def test_fights_that_are_cut_off_are_shown_as_such(qtbot, opened):
    _, tab = opened("qags", "add Ann team=A armor=50\nadd Bob team=B armor=50", "1")
    run(qtbot, tab.view)
    assert tab.view.as_it_is.wins.rates[-1][:2] == ("Cut off", 1)
    assert "1 of 1 were cut off" in tab.view.as_it_is.length.text()


@pytest.mark.parametrize("page", [0, 1])
@pytest.mark.parametrize("script", ["", "add Ann team=A"])
def test_it_says_why_there_is_nothing_to_forecast(opened, page, script):
    _, tab = opened("qags", script)
    tab.view.page_buttons[page].click()
    tab.view.run_button.click()
    assert tab.view.warning.text() == "A forecast needs combatants on two or more teams."


def test_high_card_has_none(opened):
    _, tab = opened("highcard", "")
    assert [label.text() for label in tab.findChildren(QLabel)] == ["High card has no forecast."]


def test_closing_the_window_ends_the_workers(qtbot, gm):
    gm.start("qags", BRAWL)
    gm.workspace.side.show_tab("Forecast")
    gm.settle()
    view = gm.window.findChild(ForecastTab).view
    view.fights.setText("999999")
    gm.click(view.run_button)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    gm.quit()
    assert not multiprocessing.active_children()


def test_a_d20_forecast_gives_the_xp_and_names_the_stand_in(qtbot, opened):
    foes = 'add Orc count=2 team=Foes cr=1/2 actions="Axe +5 1d12"'
    _, tab = opened("d20", f"team Heroes players\nadd Ann team=Heroes level=5 hp=40\n{foes}", fights="10")
    run(qtbot, tab.view)
    shown = " ".join(label.text() for label in tab.findChildren(QLabel) if label.isVisible())
    assert "200 XP" in shown and "Stand-in attack for Ann (level 5" in shown


def test_a_screen_reader_is_told_the_result_once_it_is_whole(qtbot, opened, heard):
    view = opened("qags", BRAWL)[1].view
    run(qtbot, view)
    qtbot.waitUntil(lambda: bool(heard))
    heroes = view.as_it_is.wins.rates[1]
    assert len(heard) == 1 and view.as_it_is.verdict.text() in heard[0] and f"Heroes: {heroes.figure}" in heard[0]
