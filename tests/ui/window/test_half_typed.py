"""What is half typed when the GM does something else."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLineEdit

from tests.playing import who
from tracker.players.view import player_view

DUEL = "team P players\nadd Ann team=P hp=8\nadd Dracula team=Foes\n"


def sheet_box(gm, name, field):
    gm.session.select([who(gm.session.engine, name)])
    gm.act("tab-Sheet")
    boxes = gm.workspace.side.findChildren(QLineEdit)
    box = next(each for each in boxes if each.accessibleName() == field)
    if not box.isVisible():
        gm.click(gm.button("More fields"))
    box.setFocus()
    box.selectAll()
    return box


def test_finishing_takes_what_is_typed_on_the_sheet(gm):
    sheet_box(gm.start("qags", DUEL), "Ann", "HP")
    gm.type("3")
    gm.key("Ctrl+Shift+E")
    gm.check("Ann hp=3")
    assert gm.session.fight.encounter.ending


def test_finishing_waits_for_a_typed_amendment_and_for_a_question(gm):
    gm.start("qags", f"{DUEL}damage Ann 2").key("C", "5", "Ctrl+Shift+E")
    assert "amendment that you typed" in gm.refusal
    gm.key("Escape")
    gm.line("melee Ann Dracula")
    gm.key("Ctrl+Shift+E")
    assert gm.refusal.startswith("Answer") and not gm.session.fight.encounter.ending


def test_lifting_the_curtain_takes_the_alias_that_is_typed_on_the_sheet(gm):
    gm.start("qags", DUEL).key("F6")
    sheet_box(gm, "Dracula", "Alias")
    gm.type("Old man")
    gm.key("F6")
    assert not gm.window.projector.show.curtain and "Dracula" not in repr(player_view(gm.session.fight))


def test_the_sheets_secret_tick_leaves_enter_to_the_condition_and_stays(gm):
    conditions = sheet_box(gm.start("qags", DUEL), "Ann", "New condition").parentWidget()
    gm.type("Bribed")
    gm.click(conditions.secret, QPoint(8, conditions.secret.height() // 2))
    gm.key("Enter")
    gm.type("Doomed")
    gm.key("Enter")
    ann = next(iter(gm.session.scene))
    assert [(each.text, each.secret) for each in ann.conditions] == [("Bribed", True), ("Doomed", True)]


def test_a_reopened_question_of_high_card_has_its_sides(gm):
    gm.start("highcard", "add Ann\nadd Bo\ncombat Ann Bo now")
    assert gm.session.fight.pending and len(gm.panel.involved()) == 2
