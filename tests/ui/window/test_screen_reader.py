import re
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTextBrowser

from tests.ui import sweep
from ui.window.help import HelpWindow

PLAY = {
    "highcard": ("add Ann card=K\nadd Bo\ncombat Ann Bo", "resolve", "answer 4", "Ann beats Bo"),
    "qags": ("team A players\nadd Ann team=A\nadd Bo", "melee Ann Bo rolls=?,20", "answer 5", "Ann beats Bo"),
    "sporebound": ("add Ann anchors=2\nadd Bo", "damage Ann 99", "answer no", "incapacitated"),
    "d20": ("team A players\nadd Ann team=A\nadd Bo initiative=3", "initiative", "answer 12", "Ann's turn"),
}


def said_after(gm, heard, *gestures):
    """The lines that the last gesture brings. A gesture is a key, or a function."""
    for gesture in gestures:
        gm.settle()
        heard.clear()
        gm.key(gesture) if isinstance(gesture, str) else gesture()
    gm.settle()
    return "\n".join(heard).splitlines()


@pytest.mark.parametrize("game", PLAY)
def test_a_question_its_result_an_undo_and_a_refusal_are_announced(gm, heard, game):
    script, asking, answer, result = PLAY[game]
    session = gm.start(game, script).session

    def after(line):
        heard.clear()
        session.do(line)
        gm.settle()
        return "\n".join(heard)

    assert after(asking).count(session.fight.pending.question.prompt) >= 1
    assert result in after(answer)
    assert "Undone: " in after("undo")
    assert 'Nobody is called "Zed"' in after("remove Zed")


def test_the_next_pair_is_announced(gm, heard):
    gm.start("qags", "add Ann\nadd Bo\nadd Cy\nadd Di\npair Ann Bo\npair Cy Di").session.do("melee Ann Bo rolls=20,20")
    gm.settle()
    assert heard[-1].splitlines() == ["Next: Cy fights Di", "Cy: Body 11", "Di: Body 11"]


def test_a_skip_announces_who_comes_instead(gm, heard):
    gm.start("qags", "add Ann\nadd Bo\nadd Cy\nadd Di\npair Ann Bo\npair Cy Di")
    assert "Next: Cy fights Di" in said_after(gm, heard, "N")


def test_whose_turn_it_is_is_said_once_and_after_an_undo_too(gm, heard):
    session = gm.start("d20", "add Ann initiative=9\nadd Bo initiative=3\ninitiative").session
    assert said_after(gm, heard, partial(session.do, "next")) == ["Bo's turn"]
    assert said_after(gm, heard, partial(session.do, "undo")) == ["Undone: Next turn", "Ann's turn"]


def test_a_result_is_announced_before_the_card_that_follows_it(gm, heard):
    sweep.open_example(gm, "sporebound")
    gm.settle()
    heard.clear()
    gm.key("D")
    gm.settle()
    assert [words.split("\n")[0] for words in heard] == ["5 cards are dealt", "The Gardener's card · 8 to set"]


@pytest.mark.parametrize("game", PLAY)
def test_no_name_or_description_holds_html_and_a_team_has_no_health(gm, game):
    sweep.open_example(gm, game)
    texts = [
        QAccessible.queryAccessibleInterface(widget).text(kind)
        for widget in sweep.each_once(gm, lambda each: True)
        for kind in (QAccessible.Text.Name, QAccessible.Text.Description)
    ]
    assert [text for text in texts if re.search(r"</?\w+[ >]|&\w+;", text)] == []
    model = gm.roster.roster
    team = next(node for node in model.nodes() if node.kind == "team")
    spoken = [
        model.index_of(team.key, at).data(Qt.ItemDataRole.AccessibleTextRole) for at in range(model.columnCount())
    ]
    assert spoken[0].startswith(model.row(team).name) and not any(text.endswith("none") for text in spoken)


@pytest.mark.parametrize("game", PLAY)
def test_all_that_tab_reaches_has_a_name(gm, game):
    def is_tab_stop(widget):
        return widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not widget.focusProxy()

    nameless = [
        f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        for widget in sweep.each_once(sweep.open_example(gm, game), is_tab_stop)
        if not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]
    assert nameless == []


TWO = "team A players\nadd Ann team=A\nadd Bo team=B"


@pytest.mark.parametrize(
    ("game", "script", "keys", "words"),
    [
        ("qags", TWO, "Ctrl+1 End Space", "Next: Ann fights Bo"),
        ("highcard", TWO, "Ctrl+1 End Space", "Left: Bo"),
        ("d20", f"{TWO}\nset Ann initiative=9\nset Bo initiative=3\ninitiative", "Down", "Target: Bo"),
        ("sporebound", f"{TWO}\ncard Ann 2\ncard Bo 5", "Enter", "Enter: Attack Bo"),
        ("sporebound", f"{TWO}\ncard Ann 2", "5", "Enter: Reveal"),
        ("qags", f"{TWO}\npair Ann Bo", "2 5 Enter", "A d20 shows 1 to 20, not 25."),
        ("qags", f"{TWO}\nmelee Ann Bo", "3 3 Enter", "A d20 shows 1 to 20, not 33."),
        ("qags", f"{TWO}\nmelee Ann Bo", "3 3 Enter Enter", "A d20 shows 1 to 20, not 33."),
        ("qags", TWO, "F4 Z Tab X Tab", "Not saved: Body of z."),
        ("qags", TWO, "F4 Z Tab X Tab F4 F4", "take it back with Esc"),
        ("qags", TWO, "Ctrl+K Z Z Z Enter", "has no verb"),
        ("qags", TWO, "Ctrl+1 End Ctrl+Shift+H", "Hidden no to yes"),
        ("qags", TWO, "Ctrl+1 End Ctrl+2 Ctrl+1", "Selected: Bo"),
        ("qags", TWO, "Ctrl+1 End Ctrl+D", "Bo"),
        ("sporebound", f"{TWO}\nzone Hall\nzone Yard", "Z", "Choices: 1 Hall, 2 Yard"),
        ("sporebound", f"{TWO}\nzone Hall\nzone Yard", "Z Right", "Marked: "),
        ("qags", f"{TWO}\npair Ann Bo", "I", "Ann: Body 11, Fire"),
        ("qags", f"{TWO}\npair Ann Bo", "D 3", "Ann: Body 11 + 3"),
        ("qags", TWO, "Ctrl+1 End Ctrl+4", "Sheet: Bo"),
        ("d20", TWO, "Ctrl+L W O L F", "Wolf: "),
        ("d20", TWO, "Ctrl+L W O L F Down", "Wolf: "),
        ("d20", TWO, "Ctrl+L Z Z Q", "Nothing in the library fits"),
        ("d20", f"{TWO}\nset Ann initiative=9\nset Bo initiative=3\ninitiative", "S 8 Down Space", "Target: Bo"),
        ("qags", TWO, "F4", "New row in B, Name: empty"),
        ("qags", TWO, "F6", "Curtain: on"),
        ("qags", TWO, "F6 F6", "Curtain: off"),
        ("qags", TWO, "Ctrl+Y", "There is nothing to redo."),
        ("qags", TWO, "Enter", "Space in the roster is a click"),
        ("sporebound", f"{TWO}\ncard Ann 2\ncard Bo 5\nreveal", "Ctrl+Return", "Ctrl+R overrules."),
        ("qags", f"{TWO}\npair Ann Bo\nteam B dice=typed", "9 Enter 2 0 Enter", "HP 11 to "),
        ("qags", f"{TWO}\nmelee Ann Bo rolls=5,20", "C Tab", "Bo’s d20: 20"),
        ("qags", f"{TWO}\nmelee Ann Bo rolls=5,20\namend rolls=6", "Ctrl+3 Tab Up Up", "Replaced by an amendment"),
    ],
)
def test_what_a_key_chooses_switches_or_refuses_is_announced(gm, heard, game, script, keys, words):
    said = said_after(gm.start(game, script), heard, *keys.split())
    assert any(words in line for line in said), said


def test_a_line_is_not_said_again_with_each_answer(gm, heard):
    session = gm.start("highcard", "add Ann\nadd Bo").session
    lines = [said_after(gm, heard, partial(session.do, line)) for line in ("combat Ann Bo now", "answer 7", "answer 3")]
    assert [said.count("Ann calls combat on Bo") for said in lines] == [1, 0, 0]


def test_a_choice_that_is_made_is_not_asked_again(gm, heard):
    said = said_after(gm.start("sporebound", f"{TWO}\ncard Ann 5\ncard Bo 5\nreveal"), heard, "D", "Enter")
    assert any(line.startswith("Bo plays 5") for line in said)
    assert not any("Whom" in line or "Next" in line for line in said)


def test_a_warning_that_the_log_and_a_notice_both_give_is_said_once(gm, heard):
    session = gm.start("qags", "add Goon count=3").session
    said = said_after(gm, heard, partial(session.do, 'set "Goon 2" hidden'))
    assert sum("gives away" in line for line in said) == 1


def test_tab_goes_from_the_tabs_into_the_one_that_is_open(gm):
    # The chips of a condition are made after the tabs, and before the sheet.
    gm.start("qags", f"{TWO}\npair Ann Bo").line("condition Ann,Bo Prone")
    gm.session.select(gm.session.scene.ids()[:1])
    gm.key("Ctrl+4", "Tab")
    assert gm.workspace.side.built["Sheet"].isAncestorOf(QApplication.focusWidget())


def test_the_gms_keys_work_in_help_which_has_a_caret_for_a_screen_reader(gm, heard):
    gm.start("qags", TWO).key("F1")
    page = gm.window.findChild(HelpWindow).tabs.currentWidget()
    page.window().activateWindow()
    page.setFocus()
    gm.settle()
    gm.key("Down", "F6", "Ctrl+Z")
    assert page.hasFocus() and page.textCursor().position() > 0
    assert gm.window.projector.show.curtain and len(gm.session.scene) == 1


def test_behind_a_modal_dialog_only_the_curtain_and_the_player_screen_work(gm):
    dialog = QDialog(gm.start("qags", TWO).window, modal=True)
    box = QLineEdit(dialog)
    dialog.show()
    dialog.activateWindow()
    gm.settle()
    gm.key("F6", "Ctrl+Z")
    assert box.hasFocus() and gm.window.projector.show.curtain and len(gm.session.scene) == 2
    dialog.close()


def test_the_curtain_does_not_wait_for_an_open_menu(gm):
    menu = gm.start("qags", TWO).panel.open_more()
    QTest.keyClick(menu, Qt.Key.Key_F6)
    assert gm.window.projector.show.curtain
    menu.close()


def test_every_fall_of_a_long_result_is_announced(gm, heard):
    session = gm.start("d20", "add Ann\nadd Rat count=9 hp=1").session
    rats = ",".join(f'"Rat {n}"' for n in range(1, 10))
    said = said_after(gm, heard, partial(session.do, f"damage {rats} 5"))
    assert sum("dies" in line for line in said) == 9 and "The log has more" in said


def test_half_a_roll_is_not_called_a_mistake(gm, heard):
    gm.start("d20", f"{TWO}\nset Ann initiative=9\nset Bo initiative=3\ninitiative")
    assert not any("not a roll" in line for line in said_after(gm, heard, "Down", "8", "D"))


def test_an_encounter_is_introduced_with_its_first_turn(gm, heard, qtbot):
    gm.start("qags", f"{TWO}\npair Ann Bo\ntitle Docks")
    qtbot.waitUntil(lambda: {"Docks, QAGS", "Next: Ann fights Bo"} <= set("\n".join(heard).splitlines()))


def test_a_cell_of_the_grid_says_whose_and_what_it_is(gm):
    gm.start("qags", TWO).act("grid")
    cells = gm.workspace.grid.pane.cells
    spoken = [cells.index_of((row, "body")).data(Qt.ItemDataRole.AccessibleTextRole) for row in cells.rows[:2]]
    assert spoken == ["Body: 11", "Body: empty"]
    headers = [cells.headerData(row, Qt.Orientation.Vertical, Qt.ItemDataRole.AccessibleTextRole) for row in (0, 1)]
    assert headers == ["Ann", "New row in A"]


def test_the_boxes_of_a_card_are_named_after_its_combatant(gm):
    board = gm.start("qags", f"{TWO}\npair Bo Ann").panel.board
    boxes = (board.left.word, board.left.weapon, board.right.mod)
    assert [box.accessibleName() for box in boxes] == ["Word of Ann", "Weapon of Ann", "Modifier of Bo"]


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("qags", "Enter Answer\nR Roll for me"),
        ("highcard", "Type its rank\nR Deal one"),
        ("sporebound", "Y Yes\nN No"),
    ],
)
def test_a_question_says_which_keys_answer_it(gm, heard, game, keys):
    said = said_after(gm.start(game, PLAY[game][0]), heard, partial(gm.session.do, PLAY[game][1]))
    told = "\n".join((*said, gm.workspace.exchange.question.accessibleDescription())).strip()
    assert told.endswith(f"{gm.session.fight.pending.question.prompt}\n{keys}\nEsc Take back")


def test_what_is_next_is_not_repeated_after_an_edit_in_the_roster(gm, heard):
    gm.start("qags", f"{TWO}\nadd Cy team=B\npair Ann Bo").session.do("set Cy armor=1")
    said = said_after(gm, heard, "Ctrl+1", "End", "Ctrl+Shift+H")
    assert "Hidden no to yes" in said and not any("Next" in line for line in said)
    assert "Bo: Body 14" in said_after(gm, heard, partial(gm.session.do, "set Bo body=14"))


@pytest.mark.parametrize("game", PLAY)
def test_help_has_lists_in_place_of_tables_for_a_screen_reader(gm, heard, qtbot, game):
    gm.start(game, TWO).key("F1")
    pages = gm.window.findChild(HelpWindow).findChildren(QTextBrowser)
    qtbot.waitUntil(lambda: all(page.toPlainText() for page in pages))
    assert not any(page.document().rootFrame().childFrames() for page in pages)
    lines = {line for page in pages for line in page.toPlainText().splitlines()}
    assert "Tab: Complete the word" in lines and not any(line.startswith("|") for line in lines)
    assert game != "qags" or "yum_yums. Default: 0. Meaning: A counter; you decide what they buy" in lines


def test_the_roster_tells_its_row_again_when_it_gets_the_keyboard(gm, heard, monkeypatch):
    told = []
    gm.start("qags", TWO).key("Ctrl+1", "End", "Ctrl+2")
    monkeypatch.setattr(gm.roster, "currentChanged", lambda current, _: told.append(current), raising=False)
    gm.key("Ctrl+1")
    assert told == [gm.index("Bo")]


def test_the_end_card_tells_of_the_party(gm):
    gm.start("qags", f"{TWO}\ndamage Ann 3\nfinish")
    assert "Ann, 8/11" in QApplication.focusWidget().accessibleDescription()
