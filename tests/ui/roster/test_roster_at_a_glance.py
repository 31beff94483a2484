"""The whole cast is in sight, in words, and stays where the pointer expects it."""

from itertools import combinations

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from tests.ui.panels.qags.test_qags_panel import FIVE_AND_EIGHT
from tracker.model.gm_summary import Chip
from ui.roster.painter import ROW_HEIGHT, chip_faces, fitted_chips
from ui.roster.tree import HIDDEN
from ui.widgets import chip_width


def top_of(gm, name):
    gm.settle()
    return gm.roster.visualRect(gm.index(name)).top()


def test_five_against_eight_fit_a_720p_window_and_a_small_cast_keeps_tall_rows(gm):
    gm.start("qags", FIVE_AND_EIGHT)
    assert gm.window.height() == 720 and gm.roster.verticalScrollBar().maximum() == 0
    gm.session.do("remove Thug")
    gm.settle()
    assert gm.roster.visualRect(gm.index("Ann")).height() == ROW_HEIGHT


def test_the_dead_keep_their_row_until_the_pointer_leaves_or_the_round_ends(gm):
    gm.start("qags", FIVE_AND_EIGHT)
    QApplication.sendEvent(gm.roster, QEnterEvent(QPointF(), QPointF(), QPointF()))
    for dying, release in (
        ("Thug 1", lambda: gm.session.do("end-round")),
        ("Thug 2", lambda: QApplication.sendEvent(gm.roster, QEvent(QEvent.Type.Leave))),
    ):
        before = top_of(gm, "Thug 8")
        gm.session.do(f'kill "{dying}"')
        assert top_of(gm, "Thug 8") == before
        release()
        assert top_of(gm, "Thug 8") < before
    assert gm.rows()[-1][-1] == ["2 dead", "Thug 1", "Thug 2"]


def test_a_chip_that_is_only_a_number_is_put_in_words_where_they_fit(gm):
    poison, candy = Chip("poison", "3", "bad", "Venom 3"), Chip("candy", "2", "muted", "2 Yum Yums")
    assert chip_faces([poison, candy], 300) == [(None, "Venom 3"), (None, "2 Yum Yums")]
    assert chip_faces([poison, candy], 115) == [(None, "Venom 3"), ("candy", "2")]


def test_a_chip_that_shrinks_to_its_icon_has_its_words_under_the_name(gm):
    chips = (HIDDEN, Chip("shield", "2", "guard", "Cover 2"))
    assert [fitted_chips(chips, room)[1] for room in (200, 97, 45)] == ["", "Cover 2", "Hidden, Cover 2"]


def test_in_the_narrowest_pane_the_names_keep_room_and_the_add_box_s_parts_do_not_overlap(gm):
    gm.start("qags", "add Thug count=3").act("add")
    usual = gm.roster.columnWidth(1)
    gm.workspace.splitter.setSizes([1, 600, 600])
    gm.settle()
    assert gm.roster.columnWidth(1) < usual and gm.roster.columnWidth(0) >= 120
    boxes = [each.geometry() for each in gm.workspace.roster_pane.adding.controls]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_an_alias_is_never_cut_down_to_a_letter_and_its_number(gm):
    alias = (Chip("eye", "Villager 1", "muted", "Players see: Villager 1"),)
    least = chip_width("eye", "Vil… 1", 11)
    assert [fitted_chips(alias, room)[1] for room in (least, least - 1)] == ["", "Villager 1"]


def test_a_chip_of_one_word_goes_under_the_name_rather_than_be_cut(gm):
    whole = chip_width(HIDDEN.icon, "Hidden", 11)
    assert [fitted_chips((HIDDEN,), room)[1] for room in (whole, whole - 1)] == ["", "Hidden"]
