"""Editing keys belong to the text box, and play keys to the exchange, wherever the last click was."""

import sys

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from tests.ui import sweep
from tests.ui.gm import PLAIN
from tests.ui.panels.menus import choose
from tests.ui.real_app import RealApp
from tests.xserver import need
from ui.widgets.keys import KeyPositions, is_text_box

DUEL = "add Ann hp=30\nadd Bob hp=30\npair Ann Bob"
EDITING = (
    *("Ctrl+Backspace", "Shift+Backspace", "Backspace", "Del", "Ctrl+Del", "Shift+Del", "Ctrl+A", "Ctrl+C", "Ctrl+X"),
    *("Ctrl+V", "Shift+Ins", "Ctrl+Left", "Ctrl+Shift+Right", "Home", "Shift+End"),
)


def native(scan_code):
    """The tests give X11's scan codes, which are 8 more than Windows'. A key without a position has 0."""
    return scan_code - 8 if scan_code and sys.platform == "win32" else scan_code


def press(gm, text, scan_code):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), PLAIN, native(scan_code), 0, 0, text)
    QApplication.sendEvent(QApplication.focusWidget() or gm.window, event)
    gm.settle()


class Listener(QObject):
    """Notes the keys that reach a widget, and keeps the Latin ones from it."""

    def __init__(self, widget):
        super().__init__(widget)
        self.heard = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.KeyPress:
            self.heard.append(event.text())
        return event.type() == QEvent.Type.KeyPress and event.text().isascii()


@pytest.mark.parametrize("game", sweep.GAMES)
def test_no_shortcut_takes_an_editing_key_from_any_text_box(gm, game):
    sweep.open_example(gm, game)
    QGuiApplication.clipboard().setText("word")
    for box in sweep.text_boxes(gm):
        box.setFocus()
        for chord in EDITING:
            keys = QKeySequence(chord)[0]
            asking = QKeyEvent(QEvent.Type.ShortcutOverride, keys.key(), keys.keyboardModifiers())
            asking.ignore()
            QApplication.sendEvent(box, asking)
            assert asking.isAccepted(), f"{sweep.name_of(box)} lets a shortcut have {chord}"


def test_ctrl_backspace_erases_words_and_removes_nobody_even_once_the_box_is_empty(gm):
    gm.start("qags", DUEL).click_row("Ann")
    gm.key("Ctrl+K")
    gm.type("two words")
    gm.key("Ctrl+Backspace")
    assert gm.window.command_bar.entry.text() == "two "
    gm.key("Ctrl+Backspace", "Ctrl+Backspace")
    assert len(gm.session.scene) == 2
    gm.key("Ctrl+1", "Ctrl+Backspace")
    assert len(gm.session.scene) == 1


def test_undo_brings_back_erased_text_before_it_takes_a_step_back(gm):
    before = gm.start("qags", DUEL).session.fight
    gm.key("Ctrl+K")
    gm.type("two words")
    gm.key("Ctrl+A", "Del", "Ctrl+Z")
    assert (gm.window.command_bar.entry.text(), gm.session.fight) == ("two words", before)


@pytest.mark.parametrize("game", sweep.GAMES)
def test_play_keys_reach_the_panel_after_a_click_on_any_control(gm, game):
    sweep.open_example(gm, game)
    listener, deaf = Listener(gm.panel), []

    def takes_clicks(widget):
        return widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.ClickFocus and not widget.focusProxy()

    for widget in sweep.each_once(gm, takes_clicks):
        # Letters are typed in the grid, which covers the panel, and they search the library's list.
        if is_text_box(widget) or gm.workspace.grid.is_open or widget.accessibleName() == "Library items":
            continue
        widget.setFocus(Qt.FocusReason.MouseFocusReason)
        listener.heard.clear()
        press(gm, "я", 52)
        if "z" not in listener.heard:
            deaf.append(sweep.name_of(widget))
    assert not deaf


def test_a_letter_plays_after_a_click_in_the_log_and_enter_does_not_press_a_clicked_button_again(gm):
    gm.start("qags", f"{DUEL}\nteam Heroes players\nset Ann team=Heroes\nset Ann notes=x")
    gm.click(gm.workspace.side.log.viewport())
    gm.workspace.side.log.setFocus(Qt.FocusReason.MouseFocusReason)
    gm.key("S")
    assert gm.panel.proposal().verb == "shoot"
    gm.click(gm.button("Undo"))
    gm.key("Enter")
    gm.check("Ann team=Heroes")


def test_closing_a_notice_leaves_the_keyboard_with_the_exchange(gm):
    gm.start("qags", DUEL).window.context.notices.post("x", "warn", "Something happened.")
    gm.click(gm.button("Dismiss", gm.window.context.notices))
    gm.key("S")
    assert (gm.panel.proposal().verb, gm.window.command_bar.entry.text()) == ("shoot", "")


def test_a_click_on_nothing_ends_the_typing(gm):
    gm.start("qags", DUEL).key("Ctrl+K")
    gm.click(gm.workspace.toolbar.state)
    gm.key("S")
    assert gm.panel.proposal().verb == "shoot"


def test_a_text_box_keeps_its_cyrillic_and_its_enter(gm):
    before = gm.start("qags", DUEL).session.fight
    gm.key("Ctrl+F")
    press(gm, "ы", 39)
    assert gm.workspace.roster_pane.filter.text() == "ы"
    gm.key("Enter")
    assert gm.session.fight is before


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ([("ы", 39)], "s"),
        ([("ы", 0)], "s"),
        ([("\u06f7", 16)], "7"),
        ([("\u03b1", 38), (";", 24)], "q"),
        ([("a", 24), (",", 58)], ","),
        ([("é", 11)], "é"),
        ([("ы", 39), (".", 61)], "."),
    ],
)
def test_only_a_layout_without_latin_letters_goes_by_position(qapp, typed, wanted):
    positions = KeyPositions()
    pressed = [QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, native(code), 0, 0, text) for text, code in typed]
    events = [positions.latin(event) for event in pressed]
    assert events[-1].text() == wanted


def test_rows_pasted_into_the_name_box_are_a_roster_and_one_cell_is_a_name(gm):
    gm.start("qags", DUEL).act("add")
    name = QApplication.focusWidget()
    assert isinstance(name, QLineEdit)
    QGuiApplication.clipboard().setText("Ann\r\n")
    gm.key("Ctrl+V")
    assert (name.text().strip(), sweep.shown(gm.window, QDialog)) == ("Ann", [])
    QGuiApplication.clipboard().setText("Name\tBody\nBo\t12\n")
    gm.key("Ctrl+V")
    (preview,) = sweep.shown(gm.window, QDialog)
    assert name.text().strip() == "Ann"
    preview.reject()


def test_rows_pasted_into_a_new_encounter_become_combatants(gm):
    gm.start("qags")
    QGuiApplication.clipboard().setText("Name\tBody\nBo\t12\nCy\t9\n")
    gm.key("Ctrl+V")
    for preview in sweep.shown(gm.window, QDialog):
        gm.click(gm.button("Add 2", preview))
    assert [(each.name, each.sheet.body) for each in gm.session.scene] == [("Bo", 12), ("Cy", 9)]


def test_a_real_russian_layout_plays_and_undoes(xserver, tmp_path):
    need("setxkbmap")
    xserver.start_window_manager()
    app = RealApp(xserver)
    app.ask("window.files.new('sporebound')")
    app.ask("[window.context.session.do(line) for line in ('add Ann', 'add Bob')]")
    assert xserver.spawn("setxkbmap", "ru").wait() == 0
    app.click("middle(window.workspace.side.log)")
    xserver.key("44")  # The key in J's place.
    app.wait_for("field('Ann', 'card') == 'J'")
    xserver.key("37+52")  # Ctrl, and the key in Z's place.
    app.wait_for("field('Ann', 'card') is None")
    app.click("middle(window.command_bar)")
    xserver.key("44")
    app.wait_for("window.command_bar.entry.text() == '\u043e'")


def test_tab_reaches_a_condition_where_it_stands_on_the_sheet(gm):
    gm.start("qags", "add Mara\ncondition Mara Cursed").click_row("Mara")
    gm.key("Ctrl+4")
    gm.settle()
    gm.key("Tab", "Tab", "Space")
    assert not any(each.conditions for each in gm.session.scene)


def test_a_rows_menu_ends_a_condition(gm):
    gm.start("qags", "add Mara\ncondition Mara Cursed").click_row("Mara")
    gm.roster.customContextMenuRequested.emit(gm.roster.visualRect(gm.index("Mara")).center())
    choose(gm, "End a condition", "Cursed")
    assert not any(each.conditions for each in gm.session.scene)


def test_a_rows_menu_makes_a_condition_secret(gm):
    gm.start("qags", "add Mara\nadd Bo\ncondition Mara Cursed secret\ncondition Bo Cursed")
    gm.session.select(gm.session.scene.ids())
    gm.roster.customContextMenuRequested.emit(gm.roster.visualRect(gm.index("Mara")).center())
    choose(gm, "Who sees a condition", "Keep “Cursed” from the players")
    assert [each.conditions[0].secret for each in gm.session.scene] == [True, True]


def test_the_command_bar_says_why_a_menu_action_cannot_be_used(gm):
    gm.start("qags", "add Mara").line("save sel")
    assert gm.window.command_bar.suggestions.note == "Save selection to library: Select someone in the roster first."


def test_delete_on_a_button_that_tab_has_reached_removes_nobody(gm):
    gm.start("qags", "add Mara\ncondition Mara Cursed").click_row("Mara")
    gm.key("Ctrl+4")
    gm.settle()
    gm.key("Tab", "Tab", "Del")
    assert len(gm.session.scene) == 1
    gm.key("Ctrl+1", "Del")
    assert len(gm.session.scene) == 0


@pytest.mark.parametrize("game", sweep.GAMES)
@pytest.mark.parametrize("place", ["the log", "the tabs"])
def test_escape_reaches_the_exchange_from_the_side_pane(gm, game, place, monkeypatch):
    sweep.open_example(gm, game)
    side, heard = gm.workspace.side, []
    (side.log if place == "the log" else side.tabs.tabBar()).setFocus(Qt.FocusReason.MouseFocusReason)
    assert side.isAncestorOf(QApplication.focusWidget())
    monkeypatch.setattr(gm.workspace.exchange, "take_key", lambda event: heard.append(event.key()))
    gm.key("Esc")
    assert heard == [Qt.Key.Key_Escape]
