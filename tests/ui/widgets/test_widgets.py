import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tests.ui.tips import tip_as_shown
from ui.style import tokens
from ui.widgets import (
    Banner,
    Button,
    CardPicker,
    CardWidget,
    FlowLayout,
    Label,
    Surface,
    clear_layout,
    column,
    plain_tip,
    row,
)

PRESSES = {
    "mouse": lambda qtbot, button: qtbot.mouseClick(button, Qt.MouseButton.LeftButton),
    "enter": lambda qtbot, button: qtbot.keyClick(button, Qt.Key.Key_Return),
    "space": lambda qtbot, button: qtbot.keyClick(button, Qt.Key.Key_Space),
    "code": lambda qtbot, button: button.click(),
}


@pytest.fixture
def shown(qtbot):
    kept = []  # qtbot holds its widgets only weakly

    def show(widget):
        kept.append(widget)
        qtbot.addWidget(widget)
        widget.show()
        return widget

    return show


@pytest.mark.parametrize("press", PRESSES.values(), ids=PRESSES)
def test_a_button_with_a_reason_is_blocked_not_clicked(qtbot, shown, press):
    button = shown(Button("Shoot", "S", checkable=True))
    heard = []
    button.clicked.connect(lambda: heard.append("clicked"))
    button.blocked.connect(lambda: heard.append("blocked"))
    button.set_reason("Ann is dead.")
    press(qtbot, button)
    assert (heard, button.isChecked()) == (["blocked"], False)
    button.set_reason(None)
    press(qtbot, button)
    assert (heard, button.isChecked()) == (["blocked", "clicked"], True)


def test_a_reason_takes_the_tooltips_place_while_it_lasts(shown):
    button = shown(Button("Shoot"))
    button.setToolTip("At range")
    button.set_reason("<b>Bo is dead.", can_overrule=True)
    assert tip_as_shown(button.toolTip()) == button.accessibleDescription()
    assert button.accessibleDescription() == "<b>Bo is dead.\nPress to overrule this, as the GM."
    button.set_reason(None)
    assert (button.toolTip(), button.accessibleDescription()) == ("At range", "At range")


def test_an_ampersand_is_no_shortcut(shown):
    button = shown(Button("Undo: R&D"))
    assert button.text() == button.accessibleName() == "Undo: R&D"
    assert button.shortcut().isEmpty()


def test_a_tooltip_shows_markup_as_typed(qapp):
    assert tip_as_shown(plain_tip("<img src=x> &amp; co\nnext")) == "<img src=x> &amp; co\nnext"


def test_long_names_do_not_widen_a_layout(shown):
    label = Label("Thug " * 200)
    panel = shown(Surface(layout=row(label, Button("Undo " * 200), Label("W" * 200, wrap=True))))
    assert panel.minimumSizeHint().width() < 200
    assert label.is_elided()


@pytest.mark.parametrize("role", ["body", "caption", "big"])
def test_a_label_follows_its_text(qtbot, shown, role):
    label = Label("a", role)
    panel = shown(Surface(layout=row(label, None)))
    panel.resize(600, 50)
    label.setText("Odds before the roll")
    qtbot.waitUntil(lambda: label.width() == label.sizeHint().width() > 80)
    assert not label.is_elided()


def test_widgets_take_the_theme_they_are_painted_in(shown, each_theme):
    label = Label("Heroes")
    label.set_color(tokens.DARK.teams[2])
    panel = shown(Surface("raised", column(label, margin=20)))
    assert panel.grab().toImage().pixelColor(10, 10) == each_theme.raised
    assert label.color() == each_theme.teams[2]


def test_a_face_down_card_does_not_name_itself(shown):
    card = shown(CardWidget("Q", "H"))
    assert card.accessibleName() == "Queen of hearts"
    card.set_card("Q", "H", face_down=True)
    assert card.accessibleName() == "Face-down card"


def test_a_rank_is_picked_by_click_or_key(qtbot, shown):
    picker = shown(CardPicker())
    picked = []
    picker.picked.connect(picked.append)
    qtbot.mouseClick(picker.cards["K"], Qt.MouseButton.LeftButton)
    qtbot.keyClicks(picker.cards["2"], "7tax")
    assert picked == ["K", "7", "10", "A"]


def test_a_flow_wraps_and_can_be_cleared(qtbot, shown):
    host = QWidget()
    flow = FlowLayout(host, gap=4)
    buttons = [Button(icon="plus") for _ in range(3)]
    for button in buttons:
        flow.addWidget(button)
    host.setFixedWidth(70)
    shown(host)
    assert [button.pos().toTuple() for button in buttons] == [(0, 0), (36, 0), (0, 36)]
    assert flow.heightForWidth(70) == 68
    clear_layout(flow)
    qtbot.waitUntil(lambda: not host.findChildren(Button))


def test_a_banner_shows_only_while_it_has_something_to_say(qtbot, shown):
    banner, retry = Banner(), Button("Try again")
    shown(Surface(layout=column(banner)))
    assert not banner.isVisible()
    banner.show_message("bad", "Not saved.", [retry])
    banner.show_message("bad", "Still not saved.", [retry])
    qtbot.waitUntil(retry.isVisible)
    with qtbot.waitSignal(banner.dismissed):
        banner.close_button.click()
    assert not banner.isVisible()
