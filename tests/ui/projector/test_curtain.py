"""The times when the curtain is drawn unasked."""

import subprocess
import sys

import pytest

from tests.playing import play
from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.commands.roster import Set
from tracker.commands.secrets import Alias
from tracker.model.records import Who
from ui.context.session import Session
from ui.system.window_list import WindowList
from ui.widgets import Button

CAST = "add Ann\nadd Ogre\n"


def press(booth, text):
    (button,) = (each for each in booth.context.notices.banner("curtain").findChildren(Button) if each.text() == text)
    button.click()


def test_another_encounter_s_title_waits_for_the_gm(booth):
    booth.open("qags", "add Ann")
    booth.context.set_session(Session(play("qags", "add Dragon\ntitle Ambush")))
    assert "Ambush" not in booth.words()
    press(booth, "Show its title")
    assert "Ambush" in booth.words() and "Dragon" not in booth.words()
    press(booth, "Lift the curtain")
    assert "Dragon" in booth.words()


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("set Ogre hidden", "Ogre"),
        ("set Ogre alias=Guard", "Ogre"),
        ("condition Ann Cursed\nsecret Cursed", "“Cursed”"),
    ],
)
@pytest.mark.parametrize("lines", ["undo 2", "undo\nundo"])
def test_an_undo_that_would_show_a_secret_draws_it(booth, script, named, lines):
    booth.open("qags", f"{CAST}{script}\ndamage Ann 1")
    booth.do(lines)
    assert booth.show.curtain and "Ogre" not in booth.words()
    assert f"would now see {named}." in booth.context.notices.banner("curtain").message()


def test_so_does_a_restart(booth):
    booth.open("qags", f"{CAST}melee Ann Ogre rolls=20,20\nset Ogre hidden")
    booth.do("restart")
    assert booth.show.curtain


@pytest.mark.parametrize(
    ("prepared", "played"),
    [("", "set Ogre hidden\nundo"), ("set Ogre hidden", "set Ogre hidden=no"), ("damage Ann 1", "undo")],
)
def test_it_stays_up_where_nothing_new_is_shown_by_accident(booth, prepared, played):
    booth.open("qags", CAST + prepared)
    booth.do(played)
    assert not booth.show.curtain and "Ogre" in booth.words()


def test_what_was_hidden_behind_the_curtain_counts_as_unseen(booth):
    booth.open("qags", "add Ann")
    booth.trigger("curtain")
    booth.do("add Ogre\nset Ogre hidden")
    booth.trigger("curtain")
    booth.do("undo")
    assert booth.show.curtain


def test_with_nobody_watching_it_stays_up(new_booth):
    booth = new_booth()
    booth.open("qags", CAST + "set Ogre hidden")
    booth.do("undo")
    assert not booth.show.curtain


def test_it_outlasts_a_restart(new_booth):
    new_booth().trigger("curtain")
    again = new_booth()
    assert again.show.curtain
    again.trigger("curtain")
    assert not new_booth().show.curtain


def test_a_second_window_warns_and_its_curtain_covers_the_first_ones_screen(booth, new_booth, qtbot):
    booth.open("qags", CAST)
    second = new_booth()
    qtbot.waitUntil(lambda: any("the one that the players watch" in each for each in second.context.notices.messages()))
    second.trigger("curtain")
    qtbot.waitUntil(lambda: booth.show.curtain)
    assert "Ogre" not in booth.words()
    second.trigger("curtain")
    qtbot.wait(50)
    assert booth.show.curtain and "lifted only there" in second.context.notices.banner("curtain").message()


def test_both_windows_are_told_of_two_audiences_for_as_long_as_it_is_true(booth, new_booth, qtbot):
    def says(window, words):
        return any(words in each for each in window.context.notices.messages())

    second = new_booth()
    second.trigger("player-screen")
    qtbot.waitUntil(lambda: all(says(each, "Close one of the two") for each in (booth, second)))
    booth.trigger("player-screen")
    qtbot.waitUntil(lambda: says(booth, "the one that the players watch") and not says(second, "Another Fracas"))
    second.trigger("player-screen")
    qtbot.waitUntil(lambda: not says(booth, "Another Fracas"))


def test_a_window_whose_screen_is_off_or_that_has_crashed_has_no_audience(booth):
    watched = WindowList("audience", booth.window)
    (lock,) = watched.others()
    left_behind = lock.read_text().splitlines()
    booth.trigger("player-screen")
    assert not watched.others()
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    lock.write_text("\n".join([str(ended.pid), *left_behind[1:], ""]))
    assert not watched.others() and not lock.exists()


def test_its_notice_says_when_the_secret_is_safe_again(booth):
    booth.open("qags", f"{CAST}set Ogre hidden\ndamage Ann 1")
    booth.do("undo 2\ndamage Ann 2")
    assert "would now see Ogre" in booth.context.notices.banner("curtain").message()
    standing = booth.context.notices.banner("curtain")
    booth.do("damage Ann 1")
    assert booth.context.notices.banner("curtain") is standing
    booth.do("set Ogre hidden")
    assert booth.show.curtain and "secret again" in booth.context.notices.banner("curtain").message()


@pytest.mark.parametrize(("since", "shown"), [("", True), ("\nadd Dragon", False)])
def test_only_the_very_fight_that_they_saw_comes_back_without_it(booth, since, shown):
    booth.open("qags", CAST)
    booth.context.set_session(None)
    booth.context.set_session(Session(play("qags", CAST + since)))
    assert ("Ogre" in booth.words()) == shown


@pytest.mark.parametrize(("since", "shown"), [(0, True), (2, False)])
def test_only_a_hiding_that_was_the_last_step_is_undone_in_the_open(booth, since, shown):
    booth.open("qags", CAST)
    for line in ["set Ogre hidden", *["damage Ann 1"] * since, *["undo"] * (since + 1)]:
        booth.context.session.do(line)
    assert ("Ogre" in booth.words()) == shown


@pytest.mark.parametrize("was_prepared_just_now", [False, True])
def test_a_fight_that_is_opened_after_the_screen_is_news(new_booth, was_prepared_just_now):
    booth = new_booth()
    if was_prepared_just_now:
        booth.open("qags", CAST)
        booth.context.set_session(None)
    booth.trigger("player-screen")
    booth.context.set_session(Session(play("qags", CAST)))
    assert booth.show.curtain and "Ogre" not in booth.words()


VAREK = (Who(2),)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (Set(VAREK, {"alias": None}), "Lord Varek"),
        (EditRows((RowEdit({"alias": None}, VAREK),), "Clear"), "Lord Varek"),
        (Alias(VAREK, None), ""),
        ('set "Lord Varek" alias=none', ""),
        ('set Ann name="Bride of Lord Varek"', "Bride of Lord Varek"),
        ("""set Ann alias="Varek's cook\"""", "Varek's cook"),
        ('set Ann name="Lord Byron"', ""),
        ('set "Son of Lord Varek" hidden=no', "Son of Lord Varek"),
        ('set "Guard 2" hidden=no', ""),
        ("add Guard count=2", "a gap for Guard 2"),
        ("add Rat", ""),
    ],
)
def test_an_edit_that_gives_a_secret_away_by_a_slip_draws_it(booth, command, named):
    cast = 'add Ann\nadd "Lord Varek" alias=Stranger\nadd "Son of Lord Varek" hidden\nadd Guard count=2'
    booth.open("qags", f'{cast}\nset "Guard 2" hidden')
    assert booth.context.session.do(command)
    assert booth.show.curtain == bool(named)
    if named:
        assert f"would now see {named}." in booth.context.notices.banner("curtain").message()
