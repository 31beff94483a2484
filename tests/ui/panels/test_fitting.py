"""What holds for every game's panel."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

import resources

KEYS = {
    "qags": [*"HSAFFLKUGORRTN0199", "Enter", "Enter", "Esc", "Ctrl+Return"],
    "highcard": [*"12PCMW", "Enter", "Enter", "Esc"],
    "sporebound": [*"AADDGIEC12", "Enter", "Enter", "Enter", "Esc", "Ctrl+Return"],
}
TROUBLE = {
    "qags": 'set Ann,Bo,Cyrus,Dee,Eli hp=2\nset Ann,Cyrus,"Thug 2" ofn=3\nset Dee in_fire=9\nadd Fay team=Heroes',
    "highcard": 'set Captain,Cook,Duchess card=none order="Sit down" notes=Sly',
    "sporebound": "set Juniper,Moss,Wren,Alder,Sorrel hp=2 notes=Tired",
}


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
