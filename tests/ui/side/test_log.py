import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm import PLAIN
from tracker.disk.backups import Backups
from tracker.saves.document import decode
from ui.side import log_text

ROUNDS = """
add Ann melee=19 hp=90
add Doc important=yes hp=2
add Goon count=3 hp=2
melee Ann "Goon 1" rolls=12,20
melee Ann "Goon 2" rolls=12,20
melee Ann Doc rolls=12,20,1
end-round
melee Ann "Goon 3" rolls=1,20
"""


def row_of(log, text):
    return next(n for n in range(len(log.rows)) if text in log.selecting(n).selectedText())


def point_of(log, text):
    return QPoint(20, log.box_of(row_of(log, text)).center().y())


def menu_at(log, text):
    point = point_of(log, text)
    QApplication.sendEvent(log.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    menu = QApplication.activePopupWidget()
    menu.close()
    return {each.text(): each for each in menu.actions() if each.text()}


def hover(log, text):
    move_to(log, point_of(log, text))


def move_to(log, place):
    point, none = QPointF(place), Qt.MouseButton.NoButton
    QApplication.sendEvent(log.viewport(), QMouseEvent(QMouseEvent.Type.MouseMove, point, point, none, none, PLAIN))


def test_setting_up_and_past_rounds_fold_to_a_summary_and_folds_survive_steps(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    assert [row.text for row in log.rows] == [
        *("Setting up: 3 changes", "Round 1: Doc falls, 2 Goons die", "Round 2", "")
    ]
    gm.click(log.viewport(), point_of(log, "Round 1"))
    for line in ("end-round", "damage Ann 1", "undo"):
        gm.session.do(line)
        assert "Ann beats Goon 1" in log.toPlainText() and "joins" not in log.toPlainText()
    gm.click(log.viewport(), point_of(log, "ROUND 1"))
    assert "Ann beats Goon 1" not in log.toPlainText()


def test_a_summary_counts_an_amended_result_once(gm):
    script = "add Ann\nadd Bob hp=9\nmelee Ann Bob rolls=10,20\namend rolls=4,?\nend-round\ndamage Ann 1"
    assert gm.start("qags", script).workspace.side.log.rows[1].text == "Round 1: 2 steps, 4 damage"


def test_an_amendment_counts_in_the_round_of_its_result_until_it_is_undone(gm):
    log = gm.start("qags", "add Ann\nadd Bob hp=30\nmelee Ann Bob rolls=4,20\nend-round").workspace.side.log

    def after(*lines):
        for line in lines:
            assert gm.session.do(line)
        return [row.text for row in log.rows if row.kind == "folded"][1:]

    assert after("set Ann armor=1") == ["Round 1: 2 steps, 4 damage"]
    assert after("amend rolls=9 force") == ["Round 1: 2 steps, 9 damage"]
    assert after("amend rolls=7", "end-round", "end-round") == ["Round 1: 2 steps, 7 damage", "Round 2: 2 steps"]
    assert after("undo 4") == ["Round 1: 2 steps, 4 damage"]


def test_a_summary_keeps_a_fall_that_an_amendment_leaves_as_it_was(gm):
    script = "add Ann\nadd Bob hp=3\nmelee Ann Bob rolls=10,20\namend rolls=10,19\nend-round\ndamage Ann 1"
    assert gm.start("qags", script).workspace.side.log.rows[1].text == "Round 1: Bob dies"


def test_undo_to_here_takes_back_the_entry_and_all_later_and_can_be_redone(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    before = gm.session.fight
    gm.click(log.viewport(), point_of(log, "Round 1"))
    hover(log, "Ann beats Goon 2")
    gm.click(gm.button("Undo to here"))
    gm.check('"Goon 1" status=dead')
    gm.check('"Goon 2" status=up')
    gm.click(log.viewport(), point_of(log, "Redo all 4 undone steps"))
    assert gm.session.fight == before


def test_the_menu_offers_only_what_makes_sense_and_drops_an_open_question(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    offered = [
        "Amend",
        "Instead of Ann",
        "Instead of Goon 3",
        "Ann’s Word",
        "Ann’s weapon",
        "Ann’s modifier",
        "Goon 3’s Word",
        "Goon 3’s weapon",
        "Goon 3’s modifier",
        "Strike out: it never happened",
        "Undo to here",
        "Copy",
        "Select all",
    ]
    assert list(menu_at(log, "Ann beats Goon 3")) == offered
    for line in ("team none dice=typed", "shoot Ann Doc"):
        assert gm.session.do(line)
    assert gm.session.fight.pending
    menu_at(log, "Round 1")["Undo to here"].trigger()
    assert (gm.session.fight.history.done, gm.session.fight.pending) == (3, None)


def test_an_entry_is_marked_only_while_its_menu_is_open(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    action = menu_at(log, "Ann beats Goon 3")["Copy"]
    action.parent().close()
    assert not log.extraSelections()


def test_amend_in_the_log_opens_the_last_result(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    hover(log, "Ann beats Goon 3")
    gm.click(gm.button("Amend", log))
    assert gm.workspace.exchange.result.box.entry.hasFocus()


@pytest.mark.parametrize(("key", "hp"), [("Return", 28), ("Esc", 31)])
def test_amend_in_the_log_changes_an_earlier_result_and_the_later_stands(gm, key, hp):
    cast = "add Hero count=2 melee=15\nadd Rat count=2 hp=40\n"
    gm.start("qags", f'{cast}melee "Hero 1" "Rat 1" rolls=9,20\nmelee "Hero 2" "Rat 2" rolls=4,20')
    log, result = gm.workspace.side.log, gm.workspace.exchange.result
    hover(log, "Hero 1 beats Rat 1")
    gm.click(gm.button("Amend", log))
    assert result.box.entry.text() == "9"
    gm.type("12")
    gm.key(key)
    gm.check(f'"Rat 1" hp={hp}')
    gm.check('"Rat 2" hp=36')
    assert result.words.headline.text().startswith("Hero 1" if key == "Return" else "Hero 2")


def test_the_keyboard_unfolds_and_reaches_the_menu(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    log.setFocus()
    gm.key("Up", "Up", "Up", "Return", "Down", "Return")
    assert "Ann beats Goon 1" in log.extraSelections()[0].cursor.selectedText()
    assert "Undo to here" in [each.text() for each in QApplication.activePopupWidget().actions()]
    QApplication.activePopupWidget().close()


def test_a_round_that_is_being_read_stays_open_and_in_place(gm):
    log = gm.start("qags", "add Ann hp=900\n" + "damage Ann 1\n" * 35).workspace.side.log
    bar = log.verticalScrollBar()
    bar.setValue(200)
    seen = log.cursorForPosition(QPoint(20, 20)).block().text()
    for line in ("end-round", "damage Ann 2", "undo", "damage Ann 3"):
        gm.session.do(line)
        gm.settle()
        assert (bar.value(), log.cursorForPosition(QPoint(20, 20)).block().text()) == (200, seen)


def test_a_step_writes_one_row_however_long_the_history(gm, monkeypatch):
    log = gm.start("qags", "add Ann hp=9000\n" + "damage Ann 1\nend-round\n" * 300 + "damage Ann 1").workspace.side.log
    written, write = [], log_text.write_row
    monkeypatch.setattr(log_text, "write_row", lambda *given: (written.append(given[1]), write(*given)))
    gm.session.do("damage Ann 2")
    assert len(written) == 1 and len(log.rows) < 50
    log.find_step(3)
    assert log.extraSelections()[0].cursor.selectedText().startswith("Ann is hurt for 1")


def test_an_amended_outcome_is_struck_out_until_the_amendment_is_undone(gm):
    log = gm.start("qags", f"{ROUNDS}amend rolls=20").workspace.side.log

    def struck():
        return log.document().find("Ann beats Goon 3").charFormat().fontStrikeOut()

    assert struck()
    gm.session.do("undo")
    assert not struck()


def test_a_hidden_miss_that_is_amended_again_is_struck_out_but_not_its_heading(gm):
    script = "add Ann\nadd Spy hidden\nshoot Spy Ann rolls=18,6\namend rolls=12\namend word=14"
    text = gm.start("qags", script).workspace.side.log.document()
    heading = text.find("Amended")
    assert text.find("Spy misses Ann", heading).charFormat().fontStrikeOut()
    assert not heading.charFormat().fontStrikeOut()


def test_a_folded_round_is_cut_to_the_log_s_width_and_comes_back_whole(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    for width, whole in ((280, True), (150, False), (280, True)):
        log.setFixedWidth(width)
        gm.settle()
        assert ("2 Goons die" in log.toPlainText()) == whole


def test_a_step_below_the_gm_s_place_in_the_log_is_pointed_to(gm):
    log = gm.start("qags", "add Ann hp=90\n" + "damage Ann 1\n" * 30).workspace.side.log
    bar = log.verticalScrollBar()
    gm.session.do("damage Ann 1")
    bar.setValue(5)
    assert not log.latest_button.isVisible()
    for go_to_the_end in (lambda: gm.click(log.latest_button), lambda: bar.setValue(bar.maximum())):
        bar.setValue(5)
        gm.session.do("damage Ann 1")
        gm.settle()
        assert bar.value() == 5 and log.latest_button.isVisible()
        go_to_the_end()
        assert bar.value() == bar.maximum() and not log.latest_button.isVisible()


def test_amend_opens_at_the_card_of_the_line_that_was_clicked(gm):
    cast = "add Ann team=A\nadd Bo team=A\nadd Rot team=B hp=30\ncard Ann 7\ncard Bo 7\ncard Rot K\nreveal"
    log = gm.start("sporebound", f"{cast}\nattack Ann Rot\nattack Bo Rot").workspace.side.log
    menu_at(log, "Bo attacks Rot")["Amend"].trigger()
    assert gm.workspace.exchange.result.box.label.text() == "Bo’s card"


def test_a_double_click_on_a_result_opens_it_for_amending(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    QTest.mouseDClick(log.viewport(), Qt.MouseButton.LeftButton, PLAIN, point_of(log, "Goon 3"))
    gm.type("9")
    gm.key("Enter")
    gm.check('"Goon 3" hp=0')


def test_steps_that_a_new_one_drops_are_kept_as_a_version(gm):
    gm.start("qags", "add Ann hp=20")
    for line in (*["damage Ann 1"] * 6, "undo 6", *["heal Ann 1"] * 7):
        gm.session.do(line)
    assert not gm.window.context.notices.messages()
    (kept,) = (each for each in Backups(gm.window.files.path).all() if each.occasion == "undone")
    assert decode(kept.path.read_bytes()).encounter.combatants[0].sheet.hp == 14


def test_steps_that_a_slip_has_dropped_come_back_with_their_log(gm):
    gm.start("qags", "add Ann hp=20" + "\ndamage Ann 1" * 6)
    played = gm.session.fight.history
    for line in ("undo 6", "damage Ann 9", "damage Ann 2"):
        gm.session.do(line)
    gm.click(gm.button("Bring them back"))
    assert gm.session.fight.history == played and not gm.window.context.notices.messages()


def test_a_fallen_foes_later_blow_is_offered_for_striking_out(gm):
    gm.start("qags", "add Ann hp=30\nadd Thug melee=15\ndamage Thug 1\nmelee Thug Ann rolls=7,20")
    gm.line("amend back=1 damage=20 force")
    gm.click(gm.button("Strike it out"))
    gm.check("Ann hp=30")
    assert not gm.window.context.notices.messages()


def test_the_buttons_never_come_up_under_the_pointer_and_stay_put_while_it_goes_to_them(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    box = log.box_of(row_of(log, "Ann beats Goon 3"))
    for point in (QPoint(x, y) for x in range(5, box.right(), 25) for y in range(box.top(), box.bottom(), 6)):
        hover(log, "Round 1")
        move_to(log, point)
        buttons = log.undo_button.parentWidget()
        place = buttons.geometry()
        assert buttons.isVisible() and not place.contains(point)
        move_to(log, place.center())
        assert buttons.geometry() == place


def test_a_later_entry_shows_its_arithmetic_as_amended_until_that_is_undone(gm):
    log = gm.start("d20", "add Ann hp=20\ndamage Ann 7\ndamage Ann 10").workspace.side.log
    gm.line("amend back=1 damage=2")
    assert "HP 18 → 8, as amended" in log.toPlainText() and "HP 13 → 3" not in log.toPlainText()
    gm.line("amend damage=3")
    assert log.toPlainText().count("Amended further down") == 1
    gm.line("undo 2")
    assert "HP 13 → 3" in log.toPlainText() and "as amended" not in log.toPlainText()


def test_a_card_is_amended_from_the_line_that_sets_it(gm):
    script = "add Ann team=A\nadd Rot team=B hp=20\ncard Ann 3\ncard Rot 9\nreveal\nattack Ann Rot"
    log = gm.start("sporebound", script).workspace.side.log
    assert "Amend the card" not in menu_at(log, "Rot sets 9")
    menu_at(log, "Ann sets 3")["Amend the card"].trigger()
    gm.type("6")
    gm.key("Enter")
    gm.check("Rot hp=14")


def test_the_buttons_keep_clear_of_the_way_to_the_latest_step(gm):
    log = gm.start("qags", "add Ann hp=99\n" + "damage Ann 1\n" * 30).workspace.side.log
    log.verticalScrollBar().setValue(50)
    gm.line("damage Ann 1")
    latest = log.latest_button.geometry()
    for y in range(latest.top() - 20, log.viewport().height(), 4):
        move_to(log, QPoint(5, y))
        assert log.latest_button.isVisible() and not log.undo_button.parentWidget().geometry().intersects(latest)


def test_up_from_the_tab_marks_an_entry_and_its_menu_gives_enter_back_to_the_fight(gm):
    log = gm.start("qags", "add Ann hp=9\ndamage Ann 1\ndamage Ann 2").workspace.side.log
    gm.key("Ctrl+3", "Up", "Up", "Enter")
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(each for each in menu.actions() if each.text().startswith("Strike")))
    QTest.keyClick(menu, Qt.Key.Key_Return)
    gm.settle()
    gm.check("Ann hp=7")
    assert not log.extraSelections()


def test_an_entry_that_was_amended_leads_to_its_latest_version(gm):
    gm.start("qags", "add Ann hp=30\nadd Bo hp=30\ndamage Ann 5\namend damage=6\ndamage Bo 1")
    offers = menu_at(gm.workspace.side.log, "Ann is hurt for 5")
    offers["Amend"].trigger()
    assert gm.workspace.exchange.result.box.entry.text() == "6"
    offers["Strike out: it never happened"].trigger()
    gm.check("Ann hp=30")
    assert "Amend" not in menu_at(gm.workspace.side.log, "Ann is hurt for 5")


def test_the_way_to_the_latest_step_stands_above_a_notice(gm):
    log = gm.start("qags", "add Ann hp=99\n" + "damage Ann 1\n" * 30).workspace.side.log
    log.verticalScrollBar().setValue(50)
    gm.line("damage Ann 1")
    notices = gm.window.context.notices
    for key in "ab":
        notices.post(key, "warn", "Something is amiss.")
    top = notices.banner("b").mapTo(gm.window, QPoint()).y()
    assert top < log.mapTo(gm.window, log.rect().bottomLeft()).y()
    assert log.latest_button.mapTo(gm.window, log.latest_button.rect().bottomLeft()).y() < top


def test_a_step_that_cannot_be_amended_keeps_undo_out_of_that_place(gm):
    log = gm.start("sporebound", "add Ann team=A\nadd Rot team=B\ncard Ann 3").workspace.side.log
    first = next(iter(menu_at(log, "Ann sets 3").values()))
    assert (first.text(), first.isEnabled()) == ("Amend: no result rests on this step", False)


def test_the_buttons_stay_at_their_entry_while_the_way_to_the_latest_step_is_offered(gm):
    log = gm.start("qags", ROUNDS).workspace.side.log
    log.latest_button.show()
    log.latest_button.move(20, log.height() - 30)
    box = log.box_of(row_of(log, "Ann beats Goon 3"))
    for x in range(5, box.right(), 25):
        hover(log, "Round 1")
        move_to(log, QPoint(x, box.bottom() - 2))
        assert log.undo_button.parentWidget().geometry().intersects(box)


@pytest.mark.parametrize(
    ("rules", "blast", "line"),
    [
        ("d20", "area Ann Rat,Ogre damage=9 save=dex dc=12 rolls=3,17", "Ogre makes"),
        ("qags", "area Ann Rat,Ogre rolls=7,2,3", "Ann hits Ogre"),
    ],
)
def test_amending_from_one_targets_line_opens_that_targets_die(gm, rules, blast, line):
    cast = "add Ann team=A hp=30\nadd Rat team=B hp=30\nadd Ogre team=B hp=30"
    menu_at(gm.start(rules, f"{cast}\n{blast}").workspace.side.log, line)["Amend"].trigger()
    assert gm.workspace.exchange.result.box.label.text().startswith("Ogre’s")


@pytest.mark.parametrize(
    ("lines", "told"),
    [("kill Ann", "Ann dies"), ("flee Bo", "Bo flees"), ("flee Bo\nflee Bo back", "3 steps")],
)
def test_a_folded_round_tells_of_a_flight_and_of_the_death_of_someone_who_was_down(gm, lines, told):
    gm.start("qags", f"add Ann important hp=3\nadd Bo\ndamage Ann 3 rolls=2\nend-round\n{lines}\nend-round\nheal Bo 1")
    assert f"Round 2: {told}" in [row.text for row in gm.workspace.side.log.rows]
