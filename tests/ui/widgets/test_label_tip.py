from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent

from ui.widgets import Label, plain_tip


def test_only_a_label_that_is_cut_short_offers_its_whole_text(qtbot):
    label = Label("<b>A name that is far too long</b>")
    qtbot.addWidget(label)
    for width, tip in ((40, plain_tip(label.text())), (900, "")):
        label.resize(width, 20)
        label.enterEvent(QEnterEvent(QPointF(), QPointF(), QPointF()))
        assert label.toolTip() == tip
