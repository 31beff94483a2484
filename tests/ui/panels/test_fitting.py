"""What holds for every game's panel."""

from random import Random

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QScrollArea

import resources
from ui.widgets import Label

KEYS = {
    "d20": [*"AASKRLIVO19N", "Enter", "Enter", "Enter", "Esc", "Down"],
    "qags": [*"HSAFFLKUGORRTN0199", "Enter", "Enter", "Esc", "Ctrl+Return"],
    "highcard": [*"12PCMW", "Enter", "Enter", "Esc"],
    "sporebound": [*"AADDGIEC12", "Enter", "Enter", "Enter", "Esc", "Ctrl+Return"],
}
TROUBLE = {
    "d20": "set Mara,Odo hp=0\nset Keeper,Drake legendary=3 notes=Sly\nadd Imp count=30 initiative=3\nadd Late",
    "qags": 'set Ann,Bo,Cyrus,Dee,Eli hp=2\nset Ann,Cyrus,"Thug 2" ofn=3\nset Dee in_fire=9\nadd Fay team=Heroes',
    "highcard": 'set Captain,Cook,Duchess card=none order="Sit down" notes=Sly',
    "sporebound": "set Juniper,Moss,Wren,Alder,Sorrel hp=2 notes=Tired",
}


def clipped_labels(widget):
    labels = [label for label in widget.findChildren(Label) if label.isVisible()]
    return [each.text() for each in labels if each.is_elided() or each.heightForWidth(each.width()) > each.height()]


def example(rules):
    return resources.path("examples", f"{rules}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", KEYS)
def test_the_middle_pane_never_scrolls_at_1280_by_720(gm, rules):
    gm.start(rules, f"{example(rules)}\n{TROUBLE[rules]}")
    gm.session.engine._random.seed(2)
    random, exchange = Random(2), gm.workspace.exchange
    bar = exchange.findChild(QScrollArea).verticalScrollBar()
    for _ in range(110):
        if gm.session.fight.pending and random.random() < 0.7:
            gm.key("Esc")
        elif random.random() < 0.25:
            gm.session.picked.emit(tuple(random.sample(gm.session.scene.ids(), random.choice([1, 1, 1, 8]))))
        else:
            gm.key(random.choice(KEYS[rules]))
        if popup := QApplication.activePopupWidget():
            popup.close()
        exchange.odds.refresh()
        gm.settle()
        assert (gm.window.size().toTuple(), bar.maximum()) == ((1280, 720), 0)


@pytest.mark.parametrize("rules", KEYS)
def test_a_double_click_to_rename_picks_nobody(gm, rules):
    gm.start(rules, "add Ann team=A\nadd Bob team=B\nadd Cy team=B")
    gm.click_row("Ann")
    before = (tuple(gm.panel.involved()), gm.session.fight.encounter)
    gm.double_click_row("Cy")
    assert (tuple(gm.panel.involved()), gm.session.fight.encounter) == before


@pytest.mark.parametrize("rules", KEYS)
def test_no_label_of_the_sheet_is_clipped(gm, rules):
    gm.start(rules, "add Ann")
    gm.click_row("Ann")
    gm.act("tab-Sheet")
    side = gm.workspace.side
    for fold in side.findChildren(QAbstractButton):
        if fold.isVisible() and fold.text().startswith("More"):
            gm.click(fold)
    boxes = [box for box in side.findChildren(QCheckBox) if box.isVisible()]
    assert rules != "sporebound" or "Lost the Head" in [box.text() for box in boxes]
    assert [box.text() for box in boxes if box.sizeHint().width() > box.width()] == []
    assert clipped_labels(side) == []


@pytest.mark.parametrize("verb", ["melee", "put-out"])
def test_no_label_of_a_form_is_clipped(gm, verb):
    gm.start("qags", "add Ann").act(f"form-{verb}")
    assert any(label.wordWrap() and label.width() < 80 for label in gm.workspace.side.findChildren(Label))
    assert clipped_labels(gm.workspace.side) == []


def test_the_forms_that_open_in_the_middle_pane_need_no_scrolling(gm):
    def scrolls():
        areas = gm.workspace.exchange.findChildren(QScrollArea)
        return any(area.verticalScrollBar().maximum() for area in areas if area.isVisible())

    gm.start("sporebound", example("sporebound"))
    for action in [each.id for each in gm.window.context.actions if each.id.startswith(("arbitrate", "sporebound-"))]:
        gm.act(action)
        assert gm.panel.pages.form and not scrolls(), action
    gm.start("qags", example("qags"))
    for verb in ("afflict", "damage", "yum-yums", "unpair"):
        gm.panel.open_form(verb)
        gm.key("Enter")
        assert not scrolls(), verb
