"""What a drag says and does, and what the roster does as people come, fall and go."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent
from PySide6.QtWidgets import QApplication

from tracker.library.file import starters
from ui.library.drag import to_mime
from ui.widgets.drag_label import DragLabel

CAST = "add Ann team=A\nadd Bob team=A\nadd Rat count=2 team=B\nadd Cy team=B"
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
GAMES = ["highcard", "qags", "sporebound", "d20"]


def picked_up(gm, name):
    gm.roster.select([gm.roster.roster.node(gm.index(name)).key])
    return gm.roster.dragged_mime()


def label_over(gm, mime, widget, point, modifier=PLAIN):
    for event in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(
            widget, event(QPointF(point), Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, modifier)
        )
    label = DragLabel.of(gm.window)
    assert label.isVisible()
    return label.text


@pytest.mark.parametrize(
    ("dragged", "target", "height", "modifier", "label"),
    [
        ("Bob", "Ann", 0.5, PLAIN, "Ann and Bob form a group"),
        ("Cy", "Rat 1", 0.5, PLAIN, "Cy joins the group Rat"),
        ("Bob", "Ann", 0.1, PLAIN, "Bob moves above Ann"),
        ("Rat", "A", 0.5, PLAIN, "Rat 1 and Rat 2 change sides to A"),
        ("Cy", "Ann", 0.9, SHIFT, "Cy moves below Ann on A"),
        ("Rat 1", "B", 0.5, PLAIN, "Rat 1 leaves the group"),
        ("B", "A", 0.1, PLAIN, "B moves above A"),
    ],
)
def test_the_label_says_what_a_drop_will_do(gm, dragged, target, height, modifier, label):
    mime = picked_up(gm.start("qags", CAST), dragged)
    assert label_over(gm, mime, gm.roster.viewport(), gm.row_point(target, height=height), modifier) == label


@pytest.mark.parametrize("rules", GAMES)
def test_nobody_changes_sides_anywhere_on_an_opponents_row(gm, rules):
    before = gm.start(rules, CAST).rows()
    for height in (0.1, 0.5, 0.9):
        point = gm.row_point("Ann", height=height)
        assert label_over(gm, picked_up(gm, "Cy"), gm.roster.viewport(), point)
        assert DragLabel.of(gm.window).hint == "Shift: joins A"
        gm.drag_to_row(["Cy"], "Ann", height)
        assert gm.rows() == before
        assert not DragLabel.of(gm.window).isVisible()


def test_a_team_that_gains_a_member_during_the_drag_is_dropped_whole(gm):
    mime = picked_up(gm.start("qags", CAST), "B")
    gm.session.do("add Late team=B")
    gm.drop(mime, gm.roster.viewport(), gm.row_point("A"))
    assert {each.team for each in gm.session.scene} == {"A"}


def test_a_library_entry_says_where_it_will_go_in_the_roster_and_in_the_grid(gm):
    entry = next(each for each in starters().entries if (each.rules, each.kind) == ("qags", "combatant"))
    mime = to_mime(entry, 2)
    gm.start("qags", CAST)
    assert label_over(gm, mime, gm.roster.viewport(), gm.row_point("Bob")) == f"Add 2 × {entry.name} to A"
    gm.key("F4")
    pane = gm.workspace.grid.pane
    first_row = pane.table.viewport().mapTo(pane, QPoint(50, 10))
    assert label_over(gm, mime, pane, first_row) == f"Add 2 × {entry.name} to A"
    gm.drop(mime, pane, first_row)
    assert [each.team for each in gm.session.scene].count("A") == 4


@pytest.mark.parametrize(("name", "line"), [("Bob", "remove Bob"), ("Cy", "undo"), ("Rat", "move Rat group=Mice")])
def test_cells_can_be_edited_after_an_open_row_has_gone(gm, name, line):
    gm.start("qags", CAST).click_row(name)
    gm.roster.setFocus()
    gm.key("F2")
    gm.session.do(line)
    gm.double_click_row("Ann", 2)
    gm.type("3")
    gm.key("Enter")
    gm.check("Ann armor=3")


@pytest.mark.parametrize("rules", GAMES)
def test_a_double_click_renames_and_picks_nobody(gm, rules):
    gm.start(rules, CAST)
    before = gm.session.fight.encounter, tuple(gm.panel.involved()), gm.panel.proposal()
    gm.double_click_row("Cy")
    assert (gm.session.fight.encounter, tuple(gm.panel.involved()), gm.panel.proposal()) == before
    gm.type("Di")
    gm.key("Enter")
    assert gm.rows()[1][-1] == "Di"


def test_text_that_a_cell_refused_stays_when_the_keyboard_leaves(gm):
    gm.start("qags", CAST).double_click_row("Ann", 1)
    gm.type("lots")
    gm.click_row("Bob")
    gm.session.do("damage Bob 1")
    gm.settle()
    assert gm.index("Ann", 1).data(Qt.ItemDataRole.EditRole) == "lots"
    assert "whole number" in gm.workspace.roster_pane.error.text()
    gm.roster.setFocus()
    gm.key("Esc")
    assert not gm.workspace.roster_pane.error.isVisible()


def test_the_dead_fold_away_and_the_dying_do_not(gm):
    gm.start("qags", CAST + '\nkill "Rat 1"\nset Ann status=dying')
    assert gm.rows() == [["A", "Ann", "Bob"], ["B", ["Rat", "Rat 2"], "Cy", ["1 dead", "Rat 1"]]]
    assert not gm.roster.isExpanded(gm.index("1 dead"))
    gm.click_row("1 dead")
    gm.session.do("kill Cy")
    assert gm.roster.isExpanded(gm.index("2 dead"))
    gm.session.do('set Cy,"Rat 1" status=up')
    assert gm.rows()[1] == ["B", ["Rat", "Rat 1", "Rat 2"], "Cy"]


def test_a_newcomer_scrolls_into_view(gm):
    gm.start("qags", CAST + "\nadd Orc count=40 team=B")
    for name, team in (("Late", "B"), ("Later", "A")):
        gm.session.do(f"add {name} team={team}")
        gm.settle()
        assert gm.roster.viewport().rect().contains(gm.roster.visualRect(gm.index(name)).center())
