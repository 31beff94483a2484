"""Notices float: they move nothing, and cover neither the fight nor each other."""

from functools import partial
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect

from tests.ui import sweep

NEWS = {
    "short": ("good", "The players' recap is on the clipboard, ready for a chat.", []),
    "saving": (
        "bad",
        "Ambush was not saved: it is read-only. The fight goes on: Fracas keeps a recovery copy, and keeps trying.",
        [("Try again", print), ("Save as…", print)],
    ),
    "long": ("warn", "The file could not be read in full, and so on. " * 6, [("Earlier versions", print)]),
}


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.mark.parametrize("game", sweep.GAMES)
def test_notices_move_nothing_and_leave_the_fight_in_sight(gm, game):
    sweep.open_example(gm, game)
    notices, workspace = gm.window.context.notices, gm.workspace
    before = {each: box_of(each) for each in sweep.shown(gm.window)}
    for key, news in NEWS.items():
        notices.post(key, *news)
    gm.settle()
    assert {each: box_of(each) for each in before} == before
    banners = [notices.banner(key) for key in NEWS]
    for banner in banners:
        assert gm.window.rect().contains(box_of(banner))
        assert banner.label.heightForWidth(banner.label.width()) <= banner.label.height()
        for vital in (workspace.toolbar, workspace.roster_pane, workspace.exchange, workspace.side.tabs.tabBar()):
            assert not box_of(vital).intersects(box_of(banner)), sweep.name_of(vital)
    assert not any(box_of(one).intersects(box_of(other)) for one, other in combinations(banners, 2))
    assert gm.window.childAt(box_of(gm.roster).center()) is gm.roster.viewport()


def test_a_notice_stays_in_its_corner_when_the_window_grows(gm):
    notices = gm.start("qags").window.context.notices
    notices.post("short", *NEWS["short"])
    gm.window.resize(1600, 900)
    gm.settle()
    assert (gm.window.rect().bottomRight() - box_of(notices.banner("short")).bottomRight()).manhattanLength() < 30


def test_a_notice_stays_in_its_place_when_another_goes_or_comes(gm):
    notices = gm.start("qags").window.context.notices
    for key in "abc":
        notices.post(key, "warn", f"Notice {key}", [("Do it", print)])

    def place():
        return notices.banner("c").mapTo(gm.window, notices.banner("c").rect().topLeft())

    before = place()
    for key in "ab":
        notices.clear(key)
        assert place() == before
    for key in "def":
        notices.post(key, "warn", f"Notice {key}", [("Do it", print)])
        assert place() == before
    boxes = [notices.banner(key).geometry() for key in "cdef"]
    assert all(one is other or not one.intersects(other) for one in boxes for other in boxes)


def post_two(gm):
    notices, pressed = gm.start("qags", "add Ann").window.context.notices, []
    for key, offers in (("two", "AB"), ("old", "D"), ("new", "C"), ("plain", "")):
        notices.post(key, "warn", key, [(text, partial(pressed.append, text)) for text in offers])
    gm.settle()
    return notices, pressed


def test_its_key_presses_the_one_button_that_shows_it(gm):
    notices, pressed = post_two(gm)
    place = box_of(gm.button("D", notices))
    assert [gm.button(text, notices).key for text in "ABDC"] == ["", "", "", "Ctrl+B"]
    gm.key("Ctrl+B")
    notices.clear("new")
    gm.key("Ctrl+B")
    assert pressed == ["C", "D"] and box_of(gm.button("D", notices)) == place


def test_every_notice_is_answered_or_dismissed_from_the_keyboard(gm):
    notices, pressed = post_two(gm)
    gm.key(*["Ctrl+Shift+B"] * 4, "Tab", "Enter", "Escape")
    assert pressed == ["B"] and notices.messages() == ["old", "new", "plain"]
    assert gm.workspace.exchange.isAncestorOf(gm.window.focusWidget())


def test_the_key_never_shows_the_players_a_secret(gm):
    gm.start("highcard", "add Duke alias=Stranger\nadd Ann").line("condition Ann Duke")
    assert gm.button("Show it")
    before = gm.session.fight
    gm.key("Ctrl+B")
    assert gm.session.fight is before


def test_notices_leave_the_players_preview_in_sight_while_there_is_room_above_it(gm):
    notices = gm.start("qags", "add Ann").window.context.notices
    for key in "abcd":
        notices.post(key, "warn", f"Notice {key}", [("Do it", print)])
    preview = box_of(gm.workspace.side.preview).adjusted(0, 6, 0, 0)
    assert not any(box_of(notices.banner(key)).intersects(preview) for key in "abcd")


def test_no_notice_of_a_slip_outlives_its_encounter(gm):
    gm.start("d20", "team Foes\nadd Ann team=Foes")
    for line in ("add Oger", "add Bo team=Fos", "set Ann immune=posion", "condition Ann pron"):
        gm.line(line)
    assert len(gm.window.context.notices.messages()) >= 4
    gm.act("close")
    assert [each for each in gm.window.context.notices.messages() if "untitled" not in each.lower()] == []


@pytest.mark.parametrize("tone", ["accent", "warn"])
@pytest.mark.parametrize("text", ["Bring the party up to date", "Open it without its history", "Put it right"])
def test_a_button_with_its_key_fits_a_card(gm, tone, text):
    notices = gm.start("qags", "add Ann").window.context.notices
    notices.post("strip", "warn", "First")
    notices.post("card", tone, "Second", [(text, print)])
    gm.settle()
    button, banner = gm.button(text, notices), notices.banner("card")
    assert button.width() >= button.sizeHint().width() and button.key
    assert box_of(banner).contains(box_of(button)) and not box_of(button).intersects(box_of(banner.close_button))


def test_the_logs_newest_line_stays_in_sight_above_a_notice(gm):
    def newest():
        box = log.box_of(len(log.rows) - 1)
        return box.translated(log.viewport().mapTo(gm.window, QPoint()))

    gm.start("qags", "add Ann hp=99\n" + "damage Ann 1\n" * 30).window.resize(1280, 720)
    gm.settle()
    notices, log = gm.window.context.notices, gm.workspace.side.log
    before = newest()
    for key in "ab":
        notices.post(key, "warn", "Something to put right")
    gm.settle()
    banner = notices.banner("b").geometry().translated(notices.pos())
    assert banner.intersects(before) and newest().bottom() < banner.top()
    gm.line("damage Ann 1")
    assert log.following and newest().bottom() < banner.top()
    notices.clear("b")
    gm.settle()
    assert newest().bottom() == before.bottom()


def test_a_notice_leaves_the_sheets_notes_free(gm):
    notices = gm.start("qags", "add Mara").window.context.notices
    gm.click_row("Mara")
    for key in ("first", "second"):
        notices.post(key, "warn", "The party has changed.", [("Bring it up to date", lambda: None)])
    above_the_preview = notices.banner("second").mapTo(gm.window, QPoint()).y()
    gm.workspace.side.show_tab("Sheet")
    gm.settle()
    assert notices.banner("second").mapTo(gm.window, QPoint()).y() > above_the_preview + 100


def test_good_news_takes_the_key_only_once_no_other_notice_has_it(gm):
    notices, pressed = gm.start("qags", "add Ann").window.context.notices, []
    notices.post("slip", "warn", "Something to put right", [("Mend", lambda: pressed.append("mend"))])
    notices.post("saved", "good", "Saved", [("Open it", lambda: pressed.append("open"))])
    gm.key("Ctrl+B")
    notices.clear("slip")
    gm.key("Ctrl+B")
    assert pressed == ["mend", "open"]
