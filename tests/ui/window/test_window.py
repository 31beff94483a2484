import sys

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTextBrowser,
    QWidget,
)

from tests.playing import play
from tracker.library.examples import example_fight
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import create_encounter
from ui.style import theme
from ui.window.help import HelpWindow

GAMES = ["highcard", "qags", "sporebound", "d20"]
AWKWARD = ["<b>Bob</b>", "R&D", "W" * 200, "محمد بن سلمان", "🐉🔥", "[*]"]


@pytest.mark.parametrize(("rules", "title"), [(rules, rule_set(rules).title) for rules in GAMES])
def test_a_first_start_offers_an_example_and_the_next_resumes_it(gm, rules, title):
    gm.launch().click(gm.button(f"Try the {title} example"))
    gm.line("add Latecomer")
    gm.launch().check("Latecomer hidden=no")
    assert gm.session.rules.id == rules


def test_the_command_bar_completes_runs_and_recalls(gm):
    gm.start("qags", 'add "Big Sal"').key("Ctrl+K")
    bar = gm.window.command_bar
    gm.type("dama")
    gm.key("Tab")
    gm.type("sa")
    gm.key("Tab")
    assert bar.suggestions.note.startswith("damage NAME AMOUNT")
    gm.key("3", "Return", "Up", "Return")
    gm.check('"Big Sal" hp=5')
    gm.key("Ctrl+Z")
    gm.check('"Big Sal" hp=8')
    gm.launch().key("Ctrl+K", "Up")
    assert gm.window.command_bar.entry.text() == 'damage "Big Sal" 3'


def test_a_refused_line_stays_with_its_reason(gm):
    gm.start("qags", "add Ann").line("damage Zed 3")
    bar = gm.window.command_bar
    assert (bar.entry.text(), bar.suggestions.note) == ("damage Zed 3", 'Nobody is called "Zed".')
    assert bar.suggestions.isVisible()


def test_the_command_bar_finds_every_menu_action_by_name(gm):
    gm.open(example_fight(rule_set("qags"))).click_row("Heroes")
    bar = gm.window.command_bar
    for action in (each for each in gm.window.context.actions if each.enabled()):
        bar.entry.setText(action.label)
        bar.entry.textEdited.emit(action.label)
        assert action.id in [item.action for item in bar.suggestions.items]
    gm.line("theme light")
    try:
        assert not theme.tokens().dark
        assert gm.launch().window.context.settings.get("theme", str, "") == "light"
    finally:
        theme.apply(QApplication.instance(), "dark")


@pytest.mark.parametrize("rules", GAMES)
def test_no_two_actions_share_an_id_or_a_key_and_every_menu_opens(gm, rules):
    actions = list(gm.start(rules).window.context.actions)
    for names in ([each.id for each in actions], [key for each in actions for key in each.keys]):
        assert sorted(names) == sorted(set(names))
    for entry in gm.window.menuBar().actions():
        entry.menu().aboutToShow.emit()
        assert entry.menu().actions(), entry.text()


def test_typing_in_a_field_fires_no_shortcut(gm):
    gm.start("highcard", "add Ann\nadd Bob\ncombat Ann Bob").click_row("Ann")
    before = gm.session.fight
    gm.key("Ctrl+K")
    gm.type("c t 1")
    gm.key("Home", "Del", "Ctrl+Z")
    assert gm.session.fight is before


def test_undo_and_redo_are_named_for_their_step_and_the_log_follows(gm):
    gm.start("qags", "add Ann melee_weapon=broadsword\nadd Bob armor=2 hp=20\nmelee Ann Bob rolls=11,7")
    log = gm.workspace.side.log
    assert "ROUND 1" in log.toPlainText()
    assert "11 − 7 + 4" in log.toPlainText()
    title = gm.session.fight.history.to_undo.title
    gm.click(gm.button(f"Undo: {title}"))
    assert "11 − 7" not in log.toPlainText()
    gm.click(gm.button(f"Redo: {title}"))
    assert "11 − 7" in log.toPlainText()


def test_a_long_log_holds_only_its_end_until_an_early_step_is_wanted(gm):
    gm.start("highcard", "\n".join(f"add N{n}x" for n in range(200)))
    log = gm.workspace.side.log
    assert "N3x" not in log.toPlainText()
    log.find_step(3)
    assert log.extraSelections()[0].cursor.selectedText() == "N3x joins the fight"


def test_the_sheet_edits_fields_and_keeps_what_was_refused(gm):
    gm.start("qags", "add Ann").click_row("Ann")
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    gm.click(sheet.editors["important"].box)
    for typed in ("14", "many"):
        sheet.editors["brain"].setFocus()
        gm.key("Ctrl+A")
        gm.type(typed)
        gm.key("Return")
    gm.check("Ann important=yes brain=14")
    assert "whole number" in sheet.grid.error.text()
    gm.session.do("damage Ann 1")
    assert (sheet.editors["brain"].entry.text(), sheet.editors["hp"].entry.text()) == ("many", "10")


def test_the_settings_page_changes_house_rules_and_teams(gm):
    gm.start("qags", "add Ann team=Heroes").key("Ctrl+,")
    page = gm.workspace.side.page
    page.rulings["tie"].setFocus()
    gm.key("Down")
    page.teams["Heroes"].players.setFocus()
    gm.key("Space")
    assert gm.session.scene.house.tie == "higher-number"
    assert page.teams["Heroes"].dice.currentData() == "typed"
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert page.rulings["tie"].value() == "nobody"


def test_a_die_is_asked_for_in_place_and_survives_a_restart(gm):
    gm.start("qags", "add Ann important").line("team none dice=typed")
    gm.line("damage Ann 20")
    gm.launch().type("23")
    gm.key("Return")
    question = gm.workspace.question
    assert (question.entry.text(), question.error.text()) == ("23", "A d20 shows 1 to 20, not 23.")
    gm.key("4", "Return")
    gm.check("Ann status=dying")
    assert not question.isVisible()


@pytest.mark.parametrize("rules", GAMES)
def test_f1_gives_the_rules_and_the_keys(gm, rules):
    gm.start(rules).key("F1")
    window = gm.window.findChild(HelpWindow)
    assert window.tabs.widget(0).document().size().width() <= window.width()
    rulings, verbs, keys = (window.tabs.widget(place).toPlainText() for place in range(3))
    assert "ruling" in rulings.lower()
    assert all(verb in verbs for verb in gm.session.rules.verbs)
    command_bar = "⌘K" if sys.platform == "darwin" else "Ctrl+K"
    assert all(key in keys for key in (command_bar, "F5", gm.panel.keys[0][0]))


def test_a_dropped_encounter_opens(gm, tmp_path):
    create_encounter(path := tmp_path / "other.fracas", play("highcard", "add Dropped").fight)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    gm.start("qags").drop(mime, gm.window)
    gm.check("Dropped card=none")


def test_the_layout_is_remembered(gm):
    gm.start("qags").workspace.splitter.setSizes([360, 560, 320])
    sizes = gm.workspace.splitter.sizes()
    assert gm.launch().window.context.settings.get("pane_widths", list[int], []) == sizes


CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView, QAbstractSpinBox, QTextBrowser)


def controls(window):
    for each in window.findChildren(QWidget):
        inner = isinstance(each.parent(), (*CONTROLS, QHeaderView)) or each.objectName().startswith(("qt_", "Scroll"))
        if isinstance(each, CONTROLS) and each.isVisible() and not inner:
            yield each


@pytest.mark.parametrize("rules", GAMES)
def test_every_control_has_a_name_and_takes_the_keyboard(gm, rules):
    gm.open(example_fight(rule_set(rules))).session.select(gm.session.scene.ids()[:1])
    for action in ("tab-Log", "tab-Sheet", "tab-Charts", "tab-Forecast", "settings", "library", "add"):
        gm.act(action)
        for each in controls(gm.window):
            assert each.accessibleName() or each.text(), (action, each)
            display_only = each.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            assert display_only or each.focusPolicy() & Qt.FocusPolicy.TabFocus, (action, each.accessibleName())


@pytest.mark.parametrize("rules", GAMES)
def test_awkward_names_never_widen_the_window(gm, rules):
    gm.start(rules, "\n".join(f'add "{name}" team="{name}"\ncondition "{name}" "{name}"' for name in AWKWARD))
    gm.window.resize(1280, 720)
    gm.session.do(f'title "{AWKWARD[2]}"')
    sizes = gm.workspace.splitter.sizes()
    for name in (AWKWARD[2], AWKWARD[0]):
        gm.click_row(name)
        for action in ("tab-Sheet", "tab-Charts", "settings", "move"):
            gm.act(action)
            assert gm.window.minimumSizeHint().width() <= 1280
            assert gm.workspace.splitter.sizes() == sizes
    assert [team[1] for team in gm.rows()] == AWKWARD


def test_r_leaves_an_open_die_to_the_app(gm):
    gm.start("qags", "add Ann important\nteam none dice=typed\ndamage Ann 20").key("R")
    gm.check("pending no")
    gm.check("Ann hp=0")


def test_enter_in_a_form_does_not_also_resolve_the_waiting_exchange(gm):
    gm.start("qags", "add Ann\nadd Bob\npair Ann Bob").panel.open_form("yum-yums")
    gm.settle()
    gm.key("2", "Return")
    assert gm.session.fight.history.to_undo.title == "Yum Yums of Ann"


def test_the_command_bar_finds_an_action_by_the_word_that_a_gm_would_try(gm):
    gm.start("qags", "add Ann").click_row("Ann")
    gm.line("hide")
    gm.check("Ann hidden=yes")
    gm.key("Ctrl+K")
    gm.type("pdf")
    assert [item.action for item in gm.window.command_bar.suggestions.items] == ["report-gm", "report-players"]


@pytest.mark.parametrize(
    ("rules", "script", "text"),
    [
        ("qags", "melee Ann Bo", "End round"),
        ("highcard", "combat Ann Bo now", "Three! Resolve"),
        ("sporebound", "set Ann anchors=1\ndamage Ann 99", "Reveal"),
        ("d20", "initiative", "Begin the fight"),
    ],
)
def test_the_toolbars_main_button_says_that_a_question_comes_first(gm, rules, script, text):
    gm.start(rules, f"team Heroes players\nadd Ann team=Heroes\nadd Bo team=Foes\n{script}")
    button, asked = gm.button(text, gm.workspace.toolbar), gm.session.fight
    assert asked.pending.question.prompt in button.reason
    gm.click(button)
    assert gm.session.fight is asked
    gm.act("undo")
    assert "Answer" not in (button.reason or "")


def test_nobody_is_ringed_once_the_fight_is_finished(gm):
    gm.start("qags", "add Ann team=Red\nadd Bo team=Blue\npair Ann Bo")
    ringed = gm.roster._ringed
    gm.line("finish")
    assert len(ringed) == 2 and not gm.roster._ringed
    gm.act("undo")
    assert gm.roster._ringed == ringed


def test_a_new_encounter_is_first_offered_in_the_game_that_is_open(gm):
    gm.start("sporebound", "add Ann").act("new")
    menu = QApplication.activePopupWidget()
    offered = menu.activeAction().text()
    menu.close()
    assert "Sporebound" in offered


def test_the_help_scrolls_from_its_tabs_and_has_no_stray_backslash(gm):
    gm.start("qags", "add Ann").key("F1")
    (window,) = gm.window.findChildren(HelpWindow)
    pages = window.findChildren(QTextBrowser)
    gm.settle()
    QTest.keyClick(window.tabs.tabBar(), Qt.Key.Key_PageDown)
    assert window.tabs.currentWidget().verticalScrollBar().value() > 0
    text = "".join(each.toPlainText() for each in pages)
    assert "word=…" in text and "\\…" not in text


def test_a_refused_line_does_not_wait_in_the_next_encounter(gm):
    gm.start("qags", "add Ann").line("damage Nobody 3")
    assert gm.window.command_bar.entry.text()
    gm.window.files.new("qags")
    assert not gm.window.command_bar.entry.text()
